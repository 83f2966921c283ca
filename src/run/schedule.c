#include "run/schedule.h"

#include <assert.h>
#include <stdlib.h>

enum { FINISHED = -1, MOST_AHEAD = 512 };

static const double SECONDS_AHEAD = 0.03;

bool schedule_create(struct schedule *schedule, const uint32_t *units, size_t count,
                     uint32_t unit_limit, int ranks, struct error *error) {
    *schedule = (struct schedule){.units = units,
                                  .count = count,
                                  .holder = calloc(unit_limit, sizeof(int32_t)),
                                  .ranks = calloc((size_t)ranks, sizeof(struct rank_load)),
                                  .stragglers = calloc(count + 1, sizeof(uint32_t))};
    return (schedule->holder && schedule->ranks && schedule->stragglers) || FAIL_MEMORY(error);
}

void schedule_destroy(struct schedule *schedule) {
    free(schedule->holder);
    free(schedule->ranks);
    free(schedule->stragglers);
}

// For each thread: the unit in hand, the next, and more if units are brief.
static size_t units_per_thread(const struct schedule *schedule) {
    const double ahead = SECONDS_AHEAD * (double)schedule->finished / (schedule->seconds + 1e-6);
    return 2 + (ahead < MOST_AHEAD ? (size_t)ahead : MOST_AHEAD);
}

// The latest come first: they are the likeliest to be still waiting in a queue.
static void list_stragglers(struct schedule *schedule) {
    schedule->reissuing = true;
    for (size_t i = schedule->count; i-- > 0;)
        if (schedule->holder[schedule->units[i]] != FINISHED)
            schedule->stragglers[schedule->straggler_count++] = schedule->units[i];
}

static bool next_straggler(struct schedule *schedule, int rank, uint32_t *unit) {
    if (!schedule->reissuing)
        list_stragglers(schedule);
    for (size_t tried = 0; tried < schedule->straggler_count; tried++) {
        *unit = schedule->stragglers[schedule->next_straggler++ % schedule->straggler_count];
        if (schedule->holder[*unit] != FINISHED && schedule->holder[*unit] != rank)
            return true;
    }
    return false;
}

size_t schedule_deal(struct schedule *schedule, int rank, uint64_t *units, size_t most) {
    struct rank_load *const load = &schedule->ranks[rank];
    const size_t threads = (size_t)load->threads, wanted = threads * units_per_thread(schedule);
    size_t dealt = 0;
    for (; dealt < most && load->held < wanted; load->held++) {
        uint32_t unit;
        if (schedule->given < schedule->count)
            unit = schedule->units[schedule->given++];
        else if (load->held >= threads || !next_straggler(schedule, rank, &unit))
            break;
        schedule->holder[unit] = rank;
        units[dealt++] = unit;
    }
    return dealt;
}

void schedule_finish(struct schedule *schedule, int rank, uint32_t unit, double seconds) {
    assert(schedule->ranks[rank].held > 0);
    schedule->ranks[rank].held--;
    if (schedule->holder[unit] == FINISHED)
        return;
    schedule->holder[unit] = FINISHED;
    schedule->finished++;
    schedule->seconds += seconds;
}
