// Joins and leaves the MPI job. Both calls are collective.
#pragma once

#include "cluster/launcher.h"
#include "run/link.h"

// A process that is alone never initialises MPI.
bool cluster_join(const struct launcher *launcher, struct link *link, struct error *error);

// Rank 0 first dismisses the others. If one does not answer, it ends the job with `exit_code`
// and does not return.
void cluster_leave(struct link *link, int exit_code);

// Ends the whole job at once.
_Noreturn void cluster_abort(int exit_code);
