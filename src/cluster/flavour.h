// Which MPI this program was built with, and how its jobs are started.
#pragma once

#include <stdbool.h>

struct flavour {
    const char *name;
    const char *slurm_plugin; // for srun --mpi=
    const char *mpirun;       // its own launcher: a path if the build found one, or else the name
    bool has_ulfm;            // so that under `mpirun --with-ft ulfm` a job outlives a worker
};

struct flavour mpi_flavour(void);
