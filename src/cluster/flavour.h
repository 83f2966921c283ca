// Which MPI this program was built with, and how its jobs are started.
#pragma once

#include "base/error.h"

struct flavour {
    const char *name;
    const char *slurm_plugin; // for srun --mpi=
    const char *srun_needs;   // what else srun must be given, as a phrase; or ""
    const char *mpirun;       // its own launcher: a path if the build found one, or else the name
    bool has_ulfm;            // so that under `mpirun --with-ft ulfm` a job outlives a worker
};

struct flavour mpi_flavour(void);

// Adds to an error how to start this MPI, given the launcher that has failed to.
void advise_launcher(const struct flavour *mpi, const char *failed, struct error *error);
