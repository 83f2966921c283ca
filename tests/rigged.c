// Linked into sqmpi-rigged, a copy of the program with faults that tests can switch on. The linker
// puts these functions in front of the real ones. RIGGED is the fault, and RIGGED_RANK, if it is
// set, the only rank that has it.
//
//   miscount   the tuned counters are one off, as on a faulty CPU
//   lie        the kernel is sound, but units come back with wrong tallies
//   flaky      only every tenth unit that the rank counts does
//   tenth      only the units whose number ends in 0 do
//   stranger   the program was built from another commit
//   unlocked   every file lock is granted, as where locks are local to a node
//   empty      units take no time, and their tally is 2^100 plus their number
//   remote     the same, but rank 0 stalls, so that every unit crosses the link
//   slow       a unit takes RIGGED_SECONDS more, asleep; with another fault, on every rank
//   stall      a unit never finishes, and the local search of `solve` finds nothing
//   freeze     the whole process stops, as on a node that hangs
//   starve     memory runs out after the first few units
//   none       nothing, for a test that wants only what follows, or what rigged_machine.c offers
//
// With RIGGED_UNITS, each rank but RIGGED_RANK counts so many units and is then held: it makes the
// folder held-RANK, and waits until there is one named `released`.
#include "base/clock.h"
#include "base/host.h"
#include "base/text.h"
#include "base/version.h"
#include "cluster/launcher.h"
#include "formation/solve/tabu.h"
#include "method/registry.h"
#include "plan/plan.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

__typeof__(counter_of) __real_counter_of, __wrap_counter_of;
__typeof__(count_unit) __real_count_unit, __wrap_count_unit;
__typeof__(wall_seconds) __real_wall_seconds;
__typeof__(tabu_move) __real_tabu_move, __wrap_tabu_move;

__typeof__(program_commit) __real_program_commit, __wrap_program_commit;
int __real_fcntl64(int fd, int command, void *argument),
    __wrap_fcntl64(int fd, int command, void *argument);

static bool rigged(const char *fault) {
    const char *const chosen = getenv("RIGGED"), *const rank = getenv("RIGGED_RANK");
    return chosen && strcmp(chosen, fault) == 0 &&
           (!rank || strtol(rank, NULL, 10) == detect_launcher().rank);
}

struct faulty {
    const struct counter *counter;
    void *state;
};

static void *create_faulty(const struct counter_setup *setup) {
    struct faulty *const faulty = malloc(sizeof *faulty);
    if (faulty)
        *faulty = (struct faulty){setup->scheme.method->tuned,
                                  setup->scheme.method->tuned->create(setup)};
    return faulty;
}

static bool add_one_off(void *state, uint64_t index, u128 *tally) {
    const struct faulty *const faulty = state;
    const u128 before = *tally;
    const bool ok = faulty->state && faulty->counter->add_case(faulty->state, index, tally);
    *tally += *tally != before;
    return ok;
}

static void destroy_faulty(void *state) {
    const struct faulty *const faulty = state;
    if (faulty->state)
        faulty->counter->destroy(faulty->state);
    free(state);
}

static uint64_t little_memory(const struct problem *problem) { return (uint64_t)problem->n; }

const struct counter *__wrap_counter_of(const struct method *method, bool plain) {
    static const struct counter faulty = {create_faulty, add_one_off, destroy_faulty,
                                          little_memory};
    return !plain && rigged("miscount") ? &faulty : __real_counter_of(method, plain);
}

static void hold_if_due(const atomic_bool *cancel) {
    static atomic_int units_begun;
    const int rank = detect_launcher().rank;
    if (!getenv("RIGGED_UNITS") || units_begun++ < environment_number("RIGGED_UNITS") ||
        (getenv("RIGGED_RANK") && environment_number("RIGGED_RANK") == rank))
        return;
    char sign[32] = "";
    APPEND(sign, "held-%d", rank);
    (void)mkdir(sign, 0700); // another thread may have made it
    while (access("released", F_OK) != 0 && !atomic_load(cancel))
        sleep_seconds(0.01);
}

bool __wrap_count_unit(const struct plan *plan, const struct counter *counter, void *state,
                       const atomic_bool *cancel, struct record *record) {
    hold_if_due(cancel);
    if (rigged("empty") || (rigged("remote") && detect_launcher().rank > 0)) {
        record->microseconds = 0;
        record->tally[0] = ((u128)1 << 100) + record->unit;
        return true;
    }
    if (rigged("freeze"))
        (void)raise(SIGSTOP);
    while ((rigged("stall") || rigged("remote")) && !atomic_load(cancel))
        sleep_seconds(0.01);
    const char *const fault = getenv("RIGGED");
    const char *const delay =
        fault && (rigged("slow") || strcmp(fault, "slow") != 0) ? getenv("RIGGED_SECONDS") : NULL;
    for (const double until = delay ? __real_wall_seconds() + strtod(delay, NULL) : 0;
         __real_wall_seconds() < until && !atomic_load(cancel);)
        sleep_seconds(0.005);
    if (rigged("starve") && record->unit >= 20)
        return false;
    const bool counted = __real_count_unit(plan, counter, state, cancel, record);
    static atomic_int units_counted;
    if (rigged("lie") || (rigged("flaky") && ++units_counted % 10 == 0) ||
        (rigged("tenth") && record->unit % 10 == 0))
        record->tally[0] += (u128)plan->divisor * 8; // which symmetry alone cannot catch
    return counted;
}

const char *__wrap_program_commit(void) {
    return rigged("stranger") ? "0123abc" : __real_program_commit();
}

int __wrap_fcntl64(int fd, int command, void *argument) {
    if (!rigged("unlocked") || (command != F_SETLK && command != F_GETLK))
        return __real_fcntl64(fd, command, argument);
    ((struct flock *)argument)->l_type = F_UNLCK;
    return 0;
}

void __wrap_tabu_move(struct tabu *tabu) {
    if (!rigged("stall"))
        __real_tabu_move(tabu);
}
