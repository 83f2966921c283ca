// The ranks that have died. Only Open MPI 5 can tell, under `mpirun --with-ft ulfm`; elsewhere a
// death ends the job, and none is ever noted here.
#pragma once

#include "base/error.h"

#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#ifdef OMPI_HAVE_MPIX_COMM_ACK_FAILED
#define HAS_ULFM 1
#else
#define HAS_ULFM 0
#endif

struct deaths {
    bool *is_dead; // by rank
    int *ranks;    // the dead, in the order in which they were noted
    int count;
};

bool deaths_create(struct deaths *deaths, int ranks, struct error *error);
void deaths_destroy(struct deaths *deaths);

// Whether an MPI call failed only because a rank has died.
bool means_death(int code);

// Whether that call was a receive from any rank, which had not begun to hear from the dead one.
bool means_anothers_death(int code);

// Notes every death that MPI knows of. Until then, a receive from any rank keeps failing.
bool note_deaths(struct deaths *deaths, struct error *error);
