// What this process may use of its machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The number that a variable starts with; zero if it has none.
int environment_number(const char *variable);

// What this process's control groups allow, in whole cores or in bytes; UINT64_MAX if they set no
// limit. `root` is the folder that holds proc and sys: "" on a real system.
uint64_t cgroup_cores(const char *root);
uint64_t cgroup_memory(const char *root);

// The cores that this process may run on, or fewer if a cgroup rations its time, as docker --cpus
// does.
int allowed_cores(void);

// Moves the calling thread, and those that it starts, to the cores that the parent process may use.
bool take_cores_of_parent(void);

// Bytes that all processes of this job may use here: the least of the RAM and any cgroup limit.
uint64_t node_memory(void);

// Bytes that this process may use: the least of its address space and data limits.
uint64_t process_memory(void);
