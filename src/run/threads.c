#include "run/threads.h"

#include "base/host.h"

#include <stdlib.h>

// Alone, a process takes every core that it may run on. A launcher often lets each rank run on a
// whole socket that other ranks share, so there it takes only what Slurm has granted.
static int default_threads(const struct link *link) {
    const char *granted = getenv("SLURM_CPUS_PER_TASK");
    u128 threads = 1;
    if (!link->launched)
        threads = (u128)allowed_cores();
    else if (granted && !scan_decimal(&granted, &threads))
        threads = 1;
    return threads < 1 ? 1 : threads > MAX_THREADS ? MAX_THREADS : (int)threads;
}

int choose_threads(const struct job *job, const struct link *link) {
    const int threads = job->threads ? job->threads : default_threads(link);
    return (uint32_t)threads > job->plan.units ? (int)job->plan.units : threads;
}
