#include "cluster/cluster.h"

#include "base/clock.h"

#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// How long to wait for the next rank to say goodbye, and for MPI to wind up, in seconds.
static const double PATIENCE = 3, PATIENCE_PER_RANK = 0.1, MOST_PATIENCE = 60;

// A message on its way out. Its first word is the job's number.
struct parcel {
    struct parcel *next;
    MPI_Request request;
    uint64_t words[];
};

struct channel {
    MPI_Request receiving; // always posted: a probe would see a message one poll later
    uint64_t inbox[1 + MESSAGE_WORDS];
    struct parcel *parcels;
};

static bool succeeded(int code, const char *call, struct error *error) {
    if (code == MPI_SUCCESS)
        return true;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    if (MPI_Error_string(code, text, &length) != MPI_SUCCESS)
        text[0] = '\0';
    return FAIL(error, EXIT_SYSTEM, "%s failed: %s", call, text);
}

#define MPI_OK(error, call, ...) succeeded(call(__VA_ARGS__), #call, error)

static bool post_receive(struct channel *channel, struct error *error) {
    return MPI_OK(error, MPI_Irecv, channel->inbox, 1 + MESSAGE_WORDS, MPI_UINT64_T, MPI_ANY_SOURCE,
                  MPI_ANY_TAG, MPI_COMM_WORLD, &channel->receiving);
}

static bool free_sent_parcels(struct channel *channel, struct error *error) {
    for (struct parcel **at = &channel->parcels; *at;) {
        struct parcel *const parcel = *at;
        int sent;
        if (!MPI_OK(error, MPI_Test, &parcel->request, &sent, MPI_STATUS_IGNORE))
            return false;
        if (sent) {
            *at = parcel->next;
            free(parcel);
        } else {
            at = &parcel->next;
        }
    }
    return true;
}

static bool send_message(void *context, const struct message *message, struct error *error) {
    struct channel *const channel = context;
    struct parcel *const parcel = malloc(sizeof *parcel + (1 + message->length) * sizeof(uint64_t));
    if (!parcel)
        return FAIL_MEMORY(error);
    parcel->next = channel->parcels;
    parcel->request = MPI_REQUEST_NULL;
    parcel->words[0] = message->job;
    memcpy(parcel->words + 1, message->words, message->length * sizeof(uint64_t));
    channel->parcels = parcel;
    return MPI_OK(error, MPI_Isend, parcel->words, 1 + (int)message->length, MPI_UINT64_T,
                  message->peer, (int)message->tag, MPI_COMM_WORLD, &parcel->request);
}

static bool receive_message(void *context, struct message *message, struct error *error) {
    struct channel *const channel = context;
    MPI_Status status;
    int arrived, words;
    message->tag = TAG_NONE;
    if (!free_sent_parcels(channel, error) ||
        !MPI_OK(error, MPI_Test, &channel->receiving, &arrived, &status))
        return false;
    if (!arrived)
        return true;
    if (!MPI_OK(error, MPI_Get_count, &status, MPI_UINT64_T, &words))
        return false;
    if (words < 1)
        return FAIL(error, EXIT_SYSTEM, "rank %d sent a garbled message", status.MPI_SOURCE);
    message->tag = (enum tag)status.MPI_TAG;
    message->peer = status.MPI_SOURCE;
    message->job = channel->inbox[0];
    message->length = (size_t)words - 1;
    memcpy(message->words, channel->inbox + 1, message->length * sizeof(uint64_t));
    return post_receive(channel, error);
}

static bool start_mpi(struct link *link, struct error *error) {
    int threading;
    MPI_Comm node;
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
    if (link->ranks < launcher->ranks)
        return FAIL(error, EXIT_SYSTEM,
                    "%s started %d processes, but MPI sees %d, so each would count everything by "
                    "itself. Use the launcher of the MPI that sqmpi was built with, or "
                    "`srun --mpi=pmix`",
                    launcher->name, launcher->ranks, link->ranks);
    link->channel = calloc(1, sizeof(struct channel));
    link->send = send_message;
    link->receive = receive_message;
    return link->channel ? post_receive(link->channel, error) : FAIL_MEMORY(error);
}

static double patience(const struct link *link) {
    const double seconds = PATIENCE + PATIENCE_PER_RANK * link->ranks_on_node;
    return seconds < MOST_PATIENCE ? seconds : MOST_PATIENCE;
}

static bool dismiss_workers(const struct link *link, struct error *error) {
    for (int rank = 1; rank < link->ranks; rank++)
        if (!send_word(link, rank, TAG_QUIT, 0, 0, error))
            return false;
    double give_up = wall_seconds() + patience(link);
    for (int staying = link->ranks - 1; staying > 0;) {
        struct message message;
        if (!receive_message(link->channel, &message, error))
            return false;
        staying -= message.tag == TAG_BYE;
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

static bool close_channel(struct channel *channel, struct error *error) {
    while (channel->parcels) {
        if (!free_sent_parcels(channel, error))
            return false;
        sleep_seconds(0.001);
    }
    return MPI_OK(error, MPI_Cancel, &channel->receiving) &&
           MPI_OK(error, MPI_Wait, &channel->receiving, MPI_STATUS_IGNORE);
}

// MPI_Finalize waits for ever for a rank that stalls after its goodbye.
static void *end_if_stuck(void *exit_code) {
    for (const double until = wall_seconds() + MOST_PATIENCE; wall_seconds() < until;)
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
    if (ok && link->rank == 0 && pthread_create(&watchdog, NULL, end_if_stuck, code) == 0)
        pthread_detach(watchdog);
    ok = ok && close_channel(link->channel, &error);
    if (!ok) {
        report(link->reporter, WARNING, "%s", error.message);
        cluster_abort(link->rank == 0 ? exit_code : EXIT_SYSTEM);
    }
    if (MPI_Finalize() != MPI_SUCCESS)
        report(link->reporter, WARNING, "MPI_Finalize failed on rank %d", link->rank);
    free(link->channel);
    link->channel = NULL;
}

void cluster_abort(int exit_code) {
    MPI_Abort(MPI_COMM_WORLD, exit_code);
    _exit(exit_code);
}
