// A method numbers the cases of a problem, and adds one case to a tally. It knows nothing of MPI,
// files or clocks. A case's tally is a mathematical fact: every kernel must find the same.
#pragma once

#include "base/wide.h"
#include "board/problem.h"
#include "kernel/kernel.h"

// The widest tally: four statistics of 0 to MAX_N.
enum { MAX_TALLY = 4 * (MAX_N + 1) };

// Code that counts a method's cases, with the memory of one worker.
struct counter {
    // NULL when memory is short. The problem and the flag must outlive the state.
    void *(*create)(const struct problem *problem, const struct kernel *kernel,
                    const atomic_bool *cancel);
    // False when memory is short. Once `cancel` is set it returns soon, with a meaningless tally.
    bool (*add_case)(void *state, uint64_t index, u128 *tally);
    void (*destroy)(void *state);
};

struct method {
    const char *name;
    // Any change to what a case holds makes a new version, and released ones must stay.
    int version;
    // Cases are tallied in fractions of a placement: the sum divides by this.
    unsigned divisor;
    // NULL if it can answer the problem, or else why not.
    const char *(*objection)(const struct problem *problem);
    uint64_t (*case_count)(const struct problem *problem);
    // An upper estimate of one worker's memory, in bytes.
    uint64_t (*memory_needed)(const struct problem *problem);
    const struct counter *tuned;
    // Scalar, and shares no counting code with the tuned counter.
    const struct counter *plain;
};

extern const struct method halves_method, colours_method, backtrack_method;

// NULL if there is none.
const struct method *method_named(const char *name);

// NULL past the last.
const struct method *method_at(int index);

const struct method *fastest_method(const struct problem *problem);

// How many entries the problem's tallies have.
int tally_width(const struct problem *problem);

// A plan has 2 to this power of units, if there are that many cases. Checkpoints depend on it.
int wanted_unit_bits(const struct problem *problem);

// The number of placements that a tally stands for, in the tally's own fractions.
u128 tally_count(const struct problem *problem, const u128 *tally);
