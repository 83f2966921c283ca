#include "cluster/flavour.h"

#include "cluster/deaths.h"

#include <string.h>

struct flavour mpi_flavour(void) {
    // Cray's, Intel's and MVAPICH all define MPICH too.
#if defined(OPEN_MPI)
    const char *const name = "Open MPI", *const plugin = "pmix";
#elif defined(CRAY_MPICH_VERSION)
    const char *const name = "Cray MPICH", *const plugin = "cray_shasta";
#elif defined(I_MPI_VERSION)
    const char *const name = "Intel MPI", *const plugin = "pmi2";
#elif defined(MVAPICH_VERSION) || defined(MVAPICH2_VERSION)
    const char *const name = "MVAPICH", *const plugin = "pmi2";
#elif defined(MPICH)
    const char *const name = "MPICH", *const plugin = "pmi2";
#else
    const char *const name = "another MPI", *const plugin = "pmi2";
#endif
    const char *const needs = strcmp(name, "Intel MPI") == 0
                                  ? " with I_MPI_PMI_LIBRARY set to the path of Slurm's libpmi2.so"
                                  : "";
    return (struct flavour){name, plugin, needs, MPIRUN, HAS_ULFM};
}

void advise_launcher(const struct flavour *mpi, const char *failed, struct error *error) {
    APPEND(error->message, "sqmpi was built with %s: start it with %s, or `srun --mpi=%s`%s",
           mpi->name, mpi->mpirun, mpi->slurm_plugin, mpi->srun_needs);
    if (strcmp(failed, "srun") == 0 && !*mpi->srun_needs)
        APPEND(error->message, ". If that is what failed, the MPI was built without that plugin");
}
