// A method numbers the cases of a problem, and adds one case to a tally. It knows nothing of MPI,
// files or clocks. A case's tally is a mathematical fact: every kernel must find the same.
#pragma once

#include "method/ability.h"
#include "simd/kernel.h"

#include <stdatomic.h>

// The second plan groups the solutions into other cases than the first, so that it checks the
// first.
enum variant { VARIANT_FIRST, VARIANT_SECOND };

// What fixes a problem's cases and their weights.
struct scheme {
    const struct method *method;
    int version; // from 1; any change to what a case or a unit holds makes a new one
    enum variant variant;
    // Whether the job's board has a given or blocked square, so that its symmetries save no work.
    // It follows from the job's problem, and is not written in checkpoints.
    bool marked;
};

struct counter_setup {
    // These two must outlive the counter. Every counter leaves out blocked squares, so a check can
    // thin a case of a large board until it is quick. A method whose cases are thinned takes them
    // and their weights from `scheme.marked`, and not from this problem's squares. The thinned
    // cases of an empty board keep their weights, so their sum means nothing.
    const struct problem *problem;
    const atomic_bool *cancel;
    struct scheme scheme;
    const struct kernel *kernel;
    bool stress; // take the paths of large cases on small ones too, however slow that is
};

// Code that counts a method's cases, with the memory of one worker.
struct counter {
    // NULL when memory is short.
    void *(*create)(const struct counter_setup *setup);
    // False when memory is short. Once `cancel` is set it returns soon, with a meaningless tally.
    bool (*add_case)(void *state, uint64_t index, u128 *tally);
    void (*destroy)(void *state);
    // An upper estimate, in bytes.
    uint64_t (*memory_needed)(const struct problem *problem);
};

struct plan_size {
    uint64_t cases;
    int unit_bits;    // there are 2 to this power of units, if there are that many cases
    unsigned divisor; // cases are tallied in fractions of a placement: the sum divides by this
};

// For a problem that plainly has no solution.
#define ONE_EMPTY_CASE ((struct plan_size){.cases = 1, .divisor = 1})

// Sizes of board on which the method is checked for a problem, with the same piece and question.
struct known_answers {
    int whole; // counted whole, and held against the published count
    int cases; // a few cases are held against the plain counter
};

struct method {
    const char *name;
    const char *other_spelling; // may be NULL
    enum variant last_variant;
    int smallest_n; // smaller boards are left to another method
    bool uses_kernel;
    const struct ability *abilities; // it can answer no other problem
    // Of the methods that can answer a problem, the one with the greatest merit is the default.
    int (*merit)(const struct problem *problem);
    // The version that a new count takes. All before it were released, and must stay. NULL if 1.
    int (*newest_version)(const struct problem *problem, enum variant variant);
    // Whether version 1 of the second plan may be only a symmetric image of the first, with the
    // same tallies. NULL if it never is.
    bool (*second_plan_may_repeat)(const struct problem *problem);
    struct plan_size (*size)(const struct problem *problem, struct scheme scheme);
    // Unless `thorough`, the checks must take no more than some milliseconds.
    struct known_answers (*known_answers)(const struct problem *problem, bool thorough);
    // Makes up a quick test of the code that a large job will run. It is given a copy of the job's
    // problem, which it may change, by blocking squares or into another problem altogether. It
    // returns a case of the changed problem that is not empty, and takes the two counters under
    // half a second together. The case is counted by the job's own scheme, so `marked` does not
    // change. NULL if the known answers reach all of the method's code.
    uint64_t (*rehearsal)(struct problem *problem, struct scheme scheme);
    const struct counter *tuned;
    // Scalar. It shares with the tuned counter only the code that says what a case holds, which for
    // cover includes the pruning of its openings. Their agreement does not check that code.
    const struct counter *plain;
};

// Merits. A method that is only good for confirming another has less than MERIT_FALLBACK.
enum { MERIT_SLOW, MERIT_FALLBACK, MERIT_FAST, MERIT_FASTER, MERIT_FASTEST, MERIT_AT_ONCE };

static inline bool can_answer(const struct method *method, const struct problem *problem) {
    return problem->n >= method->smallest_n &&
           problem->n <= largest_n_of(method->abilities, problem, 0);
}

// The scheme that a new count of the problem takes.
static inline struct scheme current_scheme(const struct method *method,
                                           const struct problem *problem, enum variant variant) {
    const int version = method->newest_version ? method->newest_version(problem, variant) : 1;
    return (struct scheme){method, version, variant, has_marked_squares(problem)};
}

// A number of unit bits, brought within what plans allow. Released plans depend on it.
static inline int bounded_unit_bits(int bits) { return bits < 6 ? 6 : bits > 20 ? 20 : bits; }
