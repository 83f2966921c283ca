// What the environment says about the program that started this one.
#pragma once

#include <stdbool.h>

struct launcher {
    const char *name; // "mpirun", "mpiexec" or "srun"; NULL if there is none
    int ranks;        // zero if it does not say
    int rank;
};

struct launcher detect_launcher(void);

// Whether a standard stream ends at a terminal. A launcher's pipes hide that, so under one this
// looks at the launcher's own stream.
bool reaches_terminal(const struct launcher *launcher, int fd);
