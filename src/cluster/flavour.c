#include "cluster/flavour.h"

#include "cluster/deaths.h"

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
    return (struct flavour){name, plugin, MPIRUN, HAS_ULFM};
}
