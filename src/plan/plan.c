#include "plan/plan.h"

#include "base/clock.h"

#include <string.h>

struct plan make_plan(const struct problem *problem, const struct method *method) {
    const uint64_t cases = method->case_count(problem);
    const uint32_t wanted = bit_at(wanted_unit_bits(problem));
    return (struct plan){.problem = *problem,
                         .method = method,
                         .cases = cases,
                         .units = cases < wanted ? (uint32_t)cases : wanted,
                         .width = tally_width(problem)};
}

// A Feistel network permutes the numbers of 2 * half bits. Applying it until the result is a case
// again permutes the cases.
uint64_t shuffled_case(const struct plan *plan, uint64_t place) {
    enum { ROUNDS = 4 };
    int half = 1;
    while ((plan->cases - 1) >> 2 * half)
        half++;
    do {
        uint64_t high = place >> half, low = place & low_bits(half);
        for (uint64_t round = 1; round <= ROUNDS; round++) {
            const uint64_t mixed = high ^ (scramble(low | round << 32) & low_bits(half));
            high = low;
            low = mixed;
        }
        place = high << half | low;
    } while (place >= plan->cases);
    return place;
}

double unit_scale(const struct plan *plan, uint32_t unit) {
    const uint64_t cases = plan->cases / plan->units + (unit < plan->cases % plan->units);
    return (double)plan->cases / plan->units / (double)cases;
}

bool count_unit(const struct plan *plan, const struct counter *counter, void *state,
                const atomic_bool *cancel, struct record *record) {
    const double start = thread_cpu_seconds();
    memset(record->tally, 0, (size_t)plan->width * sizeof *record->tally);
    for (uint64_t place = record->unit; place < plan->cases && !atomic_load(cancel);
         place += plan->units)
        if (!counter->add_case(state, shuffled_case(plan, place), record->tally))
            return false;
    record->microseconds = (uint64_t)((thread_cpu_seconds() - start) * 1e6);
    return true;
}
