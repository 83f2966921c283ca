// What this process may use of its machine.
#pragma once

#include <stdint.h>

int allowed_cores(void);

// Bytes that all processes of this job may use here: the least of the RAM and any cgroup limit.
uint64_t node_memory(void);

// Bytes that this process may use: the least of its address space and data limits.
uint64_t process_memory(void);
