#include "run/threads.h"

#include "base/host.h"

#include <stdlib.h>

static int least(int a, int b) { return a < b ? a : b; }

// Open MPI binds each rank to a core or a socket, not knowing that it will start threads, and
// perhaps outside the cores that mpirun itself was given. Any other binding stays: Slurm's, since
// the other cores may be another job's, and a user's own under --bind-to none.
static bool is_bound_by_open_mpi(void) {
    const char *const policy = getenv("OMPI_MCA_hwloc_base_binding_policy");
    return getenv("OMPI_COMM_WORLD_SIZE") && !(policy && starts_with(policy, "none"));
}

// The cores that so many threads will have, after undoing a binding that is too narrow for them.
static int cores_for(int threads) {
    const int bound = allowed_cores();
    const bool freed = threads > bound && is_bound_by_open_mpi() && take_cores_of_parent();
    return freed ? allowed_cores() : bound;
}

// Alone, a process takes every core that it may run on. A launcher often lets each rank run on a
// whole socket that other ranks share, so there it takes only its share of what Slurm has granted.
static int default_threads(const struct link *link) {
    const int for_task = environment_number("SLURM_CPUS_PER_TASK");
    if (link->launched && for_task)
        return for_task;
    const int share = environment_number("SLURM_CPUS_ON_NODE") / link->ranks_on_node;
    if (share)
        return least(share, cores_for(share));
    return link->launched ? 1 : allowed_cores();
}

int choose_threads(const struct job *job, const struct link *link) {
    const int wanted = job->threads ? job->threads : least(default_threads(link), MAX_THREADS);
    const int threads = (uint32_t)wanted > job->plan.units ? (int)job->plan.units : wanted;
    const int cores = cores_for(threads);
    // One rank speaks for all, and only once.
    if (threads > cores && link->launched && link->rank == 0 && link->jobs_started <= 1)
        report(link->reporter, WARNING,
               "each rank starts %d threads, but rank 0 may use only %d core%s; ask the launcher "
               "for more, as with `srun --cpus-per-task=%d` or `mpirun --bind-to none`",
               threads, cores, cores == 1 ? "" : "s", threads);
    return threads;
}
