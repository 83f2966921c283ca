// How ranks talk to each other, without saying that it is MPI. Neither call ever waits.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum tag {
    TAG_NONE,
    // From the master:
    TAG_JOB,   // a struct job; it replaces any earlier one
    TAG_UNITS, // unit numbers
    TAG_PULSE, // it is still there
    TAG_HALT,  // drop the job
    TAG_QUIT,
    // From a worker:
    TAG_READY,   // its threads, and who it is
    TAG_FAILED,  // a struct error
    TAG_RECORDS, // finished units
    TAG_SIGNAL,  // the stop signal that it caught
    TAG_BYE,
    // From the link itself, where MPI can tell: the peer has died. What is sent to it is dropped.
    TAG_DEAD,
};

// Small enough for MPI to deliver without the sender's help, so that a rank that stalls cannot
// leave the master with half a message.
enum { MESSAGE_WORDS = 448 };

struct message {
    enum tag tag;
    int peer;     // the rank that it is for, or from
    uint64_t job; // a late message about an earlier job is ignored
    size_t length;
    uint64_t words[MESSAGE_WORDS];
};

struct link {
    int rank, ranks;
    int ranks_on_node;
    bool launched; // by mpirun or srun, even as the only rank
    uint64_t jobs_started;
    const struct reporter *reporter; // for what this rank has to say
    // NULL when there is only one rank.
    void *channel;
    bool (*send)(void *channel, const struct message *message, struct error *error);
    // Gives TAG_NONE if nothing has arrived.
    bool (*receive)(void *channel, struct message *message, struct error *error);
};

static inline struct link solitary_link(void) {
    return (struct link){.ranks = 1, .ranks_on_node = 1};
}

// Sends a message of one word.
static inline bool send_word(const struct link *link, int peer, enum tag tag, uint64_t job,
                             uint64_t word, struct error *error) {
    const struct message message = {tag, peer, job, 1, {word}};
    return link->send(link->channel, &message, error);
}
