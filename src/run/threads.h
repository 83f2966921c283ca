// How many worker threads a process starts.
#pragma once

#include "run/job.h"

// The threads that the job asks for, or else as many as this process has cores to itself. If mpirun
// has bound the calling thread to fewer cores than that, this unbinds it.
int choose_threads(const struct job *job, const struct link *link);
