// Decides which rank gets which unit. It has no clock and sends nothing.
//
// Units that are wanted again come first, and then fresh ones. A rank holds units beyond those that
// it is counting, so it never idles for a round trip. Once none is left, a rank with an idle thread
// gets one that another holds, so a slow or stalled rank cannot hold up the end.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>

struct rank_load {
    int threads; // zero unless the rank is at work
    size_t held; // units given and not returned
};

struct schedule {
    const uint32_t *units; // all that the run is to count, in the order of giving
    size_t count, given;   // how many they are, and how many have been given out
    size_t pending;        // units that are waiting or in hand
    size_t finished;       // countings that came back while they were still wanted
    int32_t *holder; // by unit: the rank that got it last; negative if it is finished or waiting
    struct rank_load *ranks;
    struct bytes again;   // uint32_t units that are waiting to be given again
    struct bytes in_hand; // uint32_t units that have been given, finished ones among them
    size_t next_in_hand;  // where the search for a unit to give a second time goes on
    double seconds;       // that the finished units took

    // May be NULL. Whether a unit that has been given before should go to this rank.
    bool (*suits)(void *context, int rank, uint32_t unit);
    void *context;
};

// `units` must outlive the schedule, and be below `unit_limit`. Destroy it even after a failure.
bool schedule_create(struct schedule *schedule, const uint32_t *units, size_t count,
                     uint32_t unit_limit, int ranks, struct error *error);
void schedule_destroy(struct schedule *schedule);

// Chooses up to `most` units for a rank, and says how many. These three fail if memory is short.
bool schedule_deal(struct schedule *schedule, int rank, uint64_t *units, size_t most, size_t *dealt,
                   struct error *error);

// Asks for one more counting of a unit, unless one is on its way.
bool schedule_again(struct schedule *schedule, uint32_t unit, struct error *error);

// The rank gets no more, and what it holds goes to others.
bool schedule_retire(struct schedule *schedule, int rank, struct error *error);

// A rank has returned a unit that took so many seconds.
void schedule_finish(struct schedule *schedule, int rank, uint32_t unit, double seconds);
