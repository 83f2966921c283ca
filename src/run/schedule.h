// Decides which rank gets which unit. It has no clock and sends nothing.
//
// A rank holds units beyond those that it is counting, so it never idles for a round trip. Once
// no fresh unit is left, a rank with an idle thread gets an unfinished one again, so a slow or
// stalled rank cannot hold up the end.
#pragma once

#include "base/error.h"

#include <stdint.h>

struct rank_load {
    int threads; // zero until the rank is ready
    size_t held; // units given and not returned
};

struct schedule {
    const uint32_t *units;
    size_t count, given, finished;
    int32_t *holder; // by unit: the rank that got it last, or FINISHED
    struct rank_load *ranks;
    uint32_t *stragglers; // unfinished when the fresh units ran out
    size_t straggler_count, next_straggler;
    bool reissuing;
    double seconds; // that the finished units took
};

// `units` must outlive the schedule, and be below `unit_limit`. Destroy it even after a failure.
bool schedule_create(struct schedule *schedule, const uint32_t *units, size_t count,
                     uint32_t unit_limit, int ranks, struct error *error);
void schedule_destroy(struct schedule *schedule);

// Chooses up to `most` units for a rank, and returns how many.
size_t schedule_deal(struct schedule *schedule, int rank, uint64_t *units, size_t most);

void schedule_finish(struct schedule *schedule, int rank, uint32_t unit, double seconds);
