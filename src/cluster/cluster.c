#include "cluster/cluster.h"

#include "base/clock.h"
#include "cluster/channel.h"
#include "cluster/checked.h"
#include "cluster/flavour.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// How long to wait for the next rank to say goodbye, and for MPI to wind up, in seconds.
static const double PATIENCE = 3, PATIENCE_PER_RANK = 0.1, MOST_PATIENCE = 60;

static bool start_mpi(struct link *link, struct error *error) {
    int threading;
    MPI_Comm node;
    // Under ULFM, the barrier that ends MPI_Finalize may wait for ever for a dead rank. The ranks
    // have said goodbye by then, and need none.
    if (getenv("OMPI_MCA_mpi_ft_enable") && setenv("OMPI_MCA_async_mpi_finalize", "1", false) != 0)
        return FAIL_MEMORY(error);
    return MPI_OK(error, MPI_Init_thread, NULL, NULL, MPI_THREAD_FUNNELED, &threading) &&
           MPI_OK(error, MPI_Comm_set_errhandler, MPI_COMM_WORLD, MPI_ERRORS_RETURN) &&
           MPI_OK(error, MPI_Comm_rank, MPI_COMM_WORLD, &link->rank) &&
           MPI_OK(error, MPI_Comm_size, MPI_COMM_WORLD, &link->ranks) &&
           MPI_OK(error, MPI_Comm_split_type, MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0,
                  MPI_INFO_NULL, &node) &&
           MPI_OK(error, MPI_Comm_size, node, &link->ranks_on_node) &&
           MPI_OK(error, MPI_Comm_free, &node);
}

bool cluster_join(const struct launcher *launcher, struct link *link, struct error *error) {
    *link = solitary_link();
    link->launched = launcher->name;
    if (!launcher->name || launcher->ranks == 1)
        return true;
    if (!start_mpi(link, error))
        return false;
    if (link->ranks >= launcher->ranks)
        return channel_open(link, error);
    const struct flavour mpi = mpi_flavour();
    set_error(
        error, EXIT_SYSTEM,
        "%s started %d processes, but MPI sees %d, so each would count everything by itself. ",
        launcher->name, launcher->ranks, link->ranks);
    advise_launcher(&mpi, launcher->name, error);
    return false;
}

static double patience(const struct link *link) {
    const double seconds = PATIENCE + PATIENCE_PER_RANK * link->ranks_on_node;
    return seconds < MOST_PATIENCE ? seconds : MOST_PATIENCE;
}

// A rank is gone once it has said goodbye or died, and it may do both.
static bool await_goodbyes(const struct link *link, bool *gone, struct error *error) {
    int staying = 0;
    for (int rank = 1; rank < link->ranks; rank++) {
        gone[rank] = channel_is_dead(link->channel, rank);
        staying += !gone[rank];
    }
    for (double give_up = wall_seconds() + patience(link); staying > 0;) {
        struct message message;
        if (!link->receive(link->channel, &message, error))
            return false;
        if (message.tag == TAG_BYE || message.tag == TAG_DEAD) {
            staying -= !gone[message.peer];
            gone[message.peer] = true;
        }
        if (message.tag != TAG_NONE)
            give_up = wall_seconds() + patience(link);
        else if (wall_seconds() < give_up)
            sleep_seconds(0.001);
        else
            return FAIL(error, EXIT_SYSTEM,
                        "%d of %d ranks did not answer; ending the job for them", staying,
                        link->ranks);
    }
    return true;
}

static bool dismiss_workers(const struct link *link, struct error *error) {
    for (int rank = 1; rank < link->ranks; rank++)
        if (!send_word(link, rank, TAG_QUIT, 0, 0, error))
            return false;
    bool *const gone = calloc((size_t)link->ranks, sizeof *gone);
    const bool ok = gone ? await_goodbyes(link, gone, error) : FAIL_MEMORY(error);
    free(gone);
    return ok;
}

// MPI_Finalize waits for ever for a rank that stalls after its goodbye. Every rank watches for
// that, since under ULFM no launcher ends the others when rank 0 has gone.
static void *end_if_stuck(void *exit_code) {
    for (const double until = wall_seconds() + 2 * MOST_PATIENCE; wall_seconds() < until;)
        sleep_seconds(1);
    _exit((int)(intptr_t)exit_code);
}

void cluster_leave(struct link *link, int exit_code) {
    if (!link->channel)
        return;
    struct error error;
    pthread_t watchdog;
    bool ok = link->rank > 0 || dismiss_workers(link, &error);
    void *const code = (void *)(intptr_t)exit_code; // NOLINT: the thread outlives every variable
    if (ok && pthread_create(&watchdog, NULL, end_if_stuck, code) == 0)
        pthread_detach(watchdog);
    ok = ok && channel_close(link->channel, &error);
    if (!ok) {
        report(link->reporter, WARNING, "%s", error.message);
        cluster_abort(link->rank == 0 ? exit_code : EXIT_SYSTEM);
    }
    if (MPI_Finalize() != MPI_SUCCESS)
        report(link->reporter, WARNING, "MPI_Finalize failed on rank %d", link->rank);
    link->channel = NULL;
}

void cluster_abort(int exit_code) {
    MPI_Abort(MPI_COMM_WORLD, exit_code);
    _exit(exit_code);
}
