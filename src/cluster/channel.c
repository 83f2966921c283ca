#include "cluster/channel.h"

#include "base/clock.h"
#include "cluster/checked.h"
#include "cluster/deaths.h"

#include <stdlib.h>
#include <string.h>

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
    bool is_master;
    struct deaths deaths;
    int deaths_told;
};

// A call that met a dead rank has not failed.
static bool survived(struct channel *channel, int code, const char *call, struct error *error) {
    return means_death(code) ? note_deaths(&channel->deaths, error) : succeeded(code, call, error);
}

static bool post_receive(struct channel *channel, struct error *error) {
    return MPI_OK(error, MPI_Irecv, channel->inbox, 1 + MESSAGE_WORDS, MPI_UINT64_T, MPI_ANY_SOURCE,
                  MPI_ANY_TAG, MPI_COMM_WORLD, &channel->receiving);
}

static bool free_sent_parcels(struct channel *channel, struct error *error) {
    for (struct parcel **at = &channel->parcels; *at;) {
        struct parcel *const parcel = *at;
        int sent = 0;
        const int code = MPI_Test(&parcel->request, &sent, MPI_STATUS_IGNORE);
        if (!survived(channel, code, "MPI_Test", error))
            return false;
        if (sent || code != MPI_SUCCESS) {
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
    if (channel->deaths.is_dead[message->peer]) {
        if (message->tag == TAG_JOB) // a new job knows nothing of earlier deaths
            channel->deaths_told = 0;
        return true;
    }
    struct parcel *const parcel = malloc(sizeof *parcel + (1 + message->length) * sizeof(uint64_t));
    if (!parcel)
        return FAIL_MEMORY(error);
    parcel->next = channel->parcels;
    parcel->request = MPI_REQUEST_NULL;
    parcel->words[0] = message->job;
    memcpy(parcel->words + 1, message->words, message->length * sizeof(uint64_t));
    channel->parcels = parcel;
    const int code = MPI_Isend(parcel->words, 1 + (int)message->length, MPI_UINT64_T, message->peer,
                               (int)message->tag, MPI_COMM_WORLD, &parcel->request);
    return survived(channel, code, "MPI_Isend", error);
}

// The master hears of every death, and a worker only of the master's.
static bool tell_of_death(struct channel *channel, struct message *message) {
    while (channel->deaths_told < channel->deaths.count) {
        const int rank = channel->deaths.ranks[channel->deaths_told++];
        if (channel->is_master || rank == 0) {
            *message = (struct message){.tag = TAG_DEAD, .peer = rank};
            return true;
        }
    }
    return false;
}

static bool unpack(const struct channel *channel, const MPI_Status *status, struct message *message,
                   struct error *error) {
    int words;
    if (!MPI_OK(error, MPI_Get_count, status, MPI_UINT64_T, &words))
        return false;
    if (words < 1)
        return FAIL(error, EXIT_SYSTEM, "rank %d sent a garbled message", status->MPI_SOURCE);
    message->tag = (enum tag)status->MPI_TAG;
    message->peer = status->MPI_SOURCE;
    message->job = channel->inbox[0];
    message->length = (size_t)words - 1;
    memcpy(message->words, channel->inbox + 1, message->length * sizeof(uint64_t));
    return true;
}

static bool receive_message(void *context, struct message *message, struct error *error) {
    struct channel *const channel = context;
    message->tag = TAG_NONE;
    if (!free_sent_parcels(channel, error))
        return false;
    if (tell_of_death(channel, message))
        return true;
    MPI_Status status;
    int arrived = 0;
    const int code = MPI_Test(&channel->receiving, &arrived, &status);
    if (!survived(channel, code, "MPI_Test", error))
        return false;
    // If a message comes just after news of a death, Open MPI leaves that news on the finished
    // receive, and does not free it. The message is whole.
    const bool whole = arrived && (code == MPI_SUCCESS || means_anothers_death(code));
    if (arrived && channel->receiving != MPI_REQUEST_NULL &&
        !MPI_OK(error, MPI_Request_free, &channel->receiving))
        return false;
    // Nothing follows a rank's TAG_DEAD, or the master might give it work again.
    if (whole && !channel->deaths.is_dead[status.MPI_SOURCE] &&
        !unpack(channel, &status, message, error))
        return false;
    // A death leaves the receive posted, unless it cut a message short.
    return channel->receiving != MPI_REQUEST_NULL || post_receive(channel, error);
}

bool channel_open(struct link *link, struct error *error) {
    struct channel *const channel = calloc(1, sizeof *channel);
    if (!channel)
        return FAIL_MEMORY(error);
    channel->is_master = link->rank == 0;
    link->channel = channel;
    link->send = send_message;
    link->receive = receive_message;
    return deaths_create(&channel->deaths, link->ranks, error) && post_receive(channel, error);
}

bool channel_is_dead(const struct channel *channel, int rank) {
    return channel->deaths.is_dead[rank];
}

bool channel_has_deaths(const struct channel *channel) { return channel->deaths.count > 0; }

bool channel_close(struct channel *channel, struct error *error) {
    while (channel->parcels) {
        if (!free_sent_parcels(channel, error))
            return false;
        sleep_seconds(0.001);
    }
    if (!MPI_OK(error, MPI_Cancel, &channel->receiving) ||
        !survived(channel, MPI_Wait(&channel->receiving, MPI_STATUS_IGNORE), "MPI_Wait", error))
        return false;
    deaths_destroy(&channel->deaths);
    free(channel);
    return true;
}
