#include "run/schedule.h"

#include <assert.h>
#include <stdlib.h>

enum { FINISHED = -1, WAITING = -2 };
enum { MOST_AHEAD = 512, MOST_PASSED_OVER = 256 };
static const double SECONDS_AHEAD = 0.03;

bool schedule_create(struct schedule *schedule, const uint32_t *units, size_t count,
                     uint32_t unit_limit, int ranks, struct error *error) {
    *schedule = (struct schedule){.units = units,
                                  .count = count,
                                  .pending = count,
                                  .holder = calloc(unit_limit, sizeof(int32_t)),
                                  .ranks = calloc((size_t)ranks, sizeof(struct rank_load))};
    if (!schedule->holder || !schedule->ranks)
        return FAIL_MEMORY(error);
    for (uint32_t unit = 0; unit < unit_limit; unit++)
        schedule->holder[unit] = FINISHED;
    for (size_t i = 0; i < count; i++)
        schedule->holder[units[i]] = WAITING;
    return true;
}

void schedule_destroy(struct schedule *schedule) {
    free(schedule->holder);
    free(schedule->ranks);
    buffer_free(&schedule->again.buffer);
    buffer_free(&schedule->in_hand.buffer);
}

// How many units a thread should hold: the one that it counts, the next, and more if units are
// brief.
static size_t units_per_thread(const struct schedule *schedule) {
    const double ahead = SECONDS_AHEAD * (double)schedule->finished / (schedule->seconds + 1e-6);
    return 2 + (ahead < MOST_AHEAD ? (size_t)ahead : MOST_AHEAD);
}

static bool suits(const struct schedule *schedule, int rank, uint32_t unit) {
    return !schedule->suits || schedule->suits(schedule->context, rank, unit);
}

static size_t length_of(const struct bytes *list) { return ITEM_COUNT(*list, uint32_t); }

// Removes a unit from a list whose order does not matter, by moving the last into its place.
static void remove_at(struct bytes *list, size_t at) {
    uint32_t *const units = ITEMS(*list, uint32_t);
    units[at] = units[length_of(list) - 1];
    list->size -= sizeof *units;
}

static bool take_waiting(struct schedule *schedule, int rank, uint32_t *unit) {
    const uint32_t *const units = ITEMS(schedule->again, uint32_t);
    for (size_t at = length_of(&schedule->again), passed = 0;
         at-- > 0 && passed < MOST_PASSED_OVER;) {
        *unit = units[at];
        const bool waiting = schedule->holder[*unit] == WAITING;
        if (waiting && !suits(schedule, rank, *unit)) {
            passed++;
            continue;
        }
        remove_at(&schedule->again, at);
        if (waiting)
            return true;
    }
    if (schedule->given == schedule->count)
        return false;
    *unit = schedule->units[schedule->given++];
    return true;
}

// Finds a unit that another rank holds and has not returned. Such units are taken in turn, the
// latest first, since those are the likeliest to be still in a queue.
static bool take_straggler(struct schedule *schedule, int rank, uint32_t *unit) {
    const uint32_t *const units = ITEMS(schedule->in_hand, uint32_t);
    for (size_t tries = length_of(&schedule->in_hand); tries > 0; tries--) {
        if (schedule->next_in_hand == 0)
            schedule->next_in_hand = length_of(&schedule->in_hand);
        *unit = units[--schedule->next_in_hand];
        if (schedule->holder[*unit] < 0)
            remove_at(&schedule->in_hand, schedule->next_in_hand);
        else if (schedule->holder[*unit] != rank && suits(schedule, rank, *unit))
            return true;
    }
    return false;
}

bool schedule_deal(struct schedule *schedule, int rank, uint64_t *units, size_t most, size_t *dealt,
                   struct error *error) {
    struct rank_load *const load = &schedule->ranks[rank];
    const size_t threads = (size_t)load->threads, wanted = threads * units_per_thread(schedule);
    for (*dealt = 0; *dealt < most && load->held < wanted; load->held++) {
        uint32_t unit;
        if (take_waiting(schedule, rank, &unit)) {
            if (!bytes_append(&schedule->in_hand, &unit, sizeof unit))
                return FAIL_MEMORY(error);
        } else if (load->held >= threads || !take_straggler(schedule, rank, &unit)) {
            break;
        }
        schedule->holder[unit] = rank;
        units[(*dealt)++] = unit;
    }
    return true;
}

static bool make_wait(struct schedule *schedule, uint32_t unit, struct error *error) {
    schedule->holder[unit] = WAITING;
    return bytes_append(&schedule->again, &unit, sizeof unit) || FAIL_MEMORY(error);
}

bool schedule_again(struct schedule *schedule, uint32_t unit, struct error *error) {
    if (schedule->holder[unit] != FINISHED)
        return true;
    schedule->pending++;
    return make_wait(schedule, unit, error);
}

bool schedule_retire(struct schedule *schedule, int rank, struct error *error) {
    schedule->ranks[rank] = (struct rank_load){0};
    const uint32_t *const units = ITEMS(schedule->in_hand, uint32_t);
    for (size_t at = 0; at < length_of(&schedule->in_hand); at++)
        if (schedule->holder[units[at]] == rank && !make_wait(schedule, units[at], error))
            return false;
    return true;
}

void schedule_finish(struct schedule *schedule, int rank, uint32_t unit, double seconds) {
    assert(schedule->ranks[rank].held > 0);
    schedule->ranks[rank].held--;
    if (schedule->holder[unit] == FINISHED)
        return;
    schedule->holder[unit] = FINISHED;
    schedule->pending--;
    schedule->finished++;
    schedule->seconds += seconds;
}
