// Linked into sqmpi-rigged, a copy of the program with faults that tests can switch on. The linker
// puts these functions in front of the real ones. RIGGED is the fault, and RIGGED_RANK, if it is
// set, the only rank that has it.
//
//   miscount   the kernel is one off, as on a faulty CPU
//   lie        the kernel is sound, but units come back with wrong tallies
//   empty      units take no time, and their tally is 2^100 plus their number
//   remote     the same, but rank 0 stalls, so that every unit crosses the link
//   slow       a unit takes RIGGED_SECONDS more, asleep
//   stall      a unit never finishes, and the local search of `solve` finds nothing
//   freeze     the whole process stops, as on a node that hangs
//   starve     memory runs out after the first few units
#include "base/clock.h"
#include "cluster/launcher.h"
#include "method/solve/tabu.h"
#include "plan/plan.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

__typeof__(choose_kernel) __real_choose_kernel, __wrap_choose_kernel;
__typeof__(available_kernel) __real_available_kernel, __wrap_available_kernel;
__typeof__(count_unit) __real_count_unit, __wrap_count_unit;
__typeof__(tabu_move) __real_tabu_move, __wrap_tabu_move;

static bool rigged(const char *fault) {
    const char *const chosen = getenv("RIGGED"), *const rank = getenv("RIGGED_RANK");
    return chosen && strcmp(chosen, fault) == 0 &&
           (!rank || strtol(rank, NULL, 10) == detect_launcher().rank);
}

static bool join_one_off(struct halves_workspace *workspace, struct join_rules rules,
                         const struct half_list *top, const struct half_list *bottom,
                         uint64_t *pairs) {
    const bool ok = __real_available_kernel(0)->join_halves(workspace, rules, top, bottom, pairs);
    *pairs += *pairs > 0;
    return ok;
}

static bool search_one_off(struct colours_workspace *workspace, const struct colour_rows *rows,
                           const struct colour_batch *batch, struct colour_sink *sink) {
    const bool ok = __real_available_kernel(0)->search_colour(workspace, rows, batch, sink);
    sink->sum += sink->sum > 0;
    return ok;
}

static const struct kernel *perhaps_faulty(const struct kernel *kernel) {
    static struct kernel faulty;
    if (!kernel || !rigged("miscount"))
        return kernel;
    faulty = *kernel;
    faulty.join_halves = join_one_off;
    faulty.search_colour = search_one_off;
    return &faulty;
}

const struct kernel *__wrap_choose_kernel(enum isa isa) {
    return perhaps_faulty(__real_choose_kernel(isa));
}

const struct kernel *__wrap_available_kernel(int index) {
    return perhaps_faulty(__real_available_kernel(index));
}

bool __wrap_count_unit(const struct plan *plan, const struct counter *counter, void *state,
                       const atomic_bool *cancel, struct record *record) {
    if (rigged("empty") || (rigged("remote") && detect_launcher().rank > 0)) {
        record->microseconds = 0;
        record->tally[0] = ((u128)1 << 100) + record->unit;
        return true;
    }
    if (rigged("freeze"))
        (void)raise(SIGSTOP);
    while ((rigged("stall") || rigged("remote")) && !atomic_load(cancel))
        sleep_seconds(0.01);
    const char *const delay = rigged("slow") ? getenv("RIGGED_SECONDS") : NULL;
    for (const double until = delay ? wall_seconds() + strtod(delay, NULL) : 0;
         wall_seconds() < until && !atomic_load(cancel);)
        sleep_seconds(0.005);
    if (rigged("starve") && record->unit >= 20)
        return false;
    const bool counted = __real_count_unit(plan, counter, state, cancel, record);
    record->tally[0] += rigged("lie") ? plan->method->divisor : 0;
    return counted;
}

void __wrap_tabu_move(struct tabu *tabu) {
    if (!rigged("stall"))
        __real_tabu_move(tabu);
}
