// A plan groups a method's cases into units. It depends on the problem alone.
//
// The cases are shuffled by the permutation in docs/plans.md, and dealt out in turn. So units cost
// about the same, and any run or residue class of unit numbers is a fair sample of the whole.
#pragma once

#include "method/method.h"
#include "problem/codec.h"

struct plan {
    struct problem problem;
    struct scheme scheme;
    uint64_t cases;
    uint64_t
        places; // how much of the shuffle is dealt out: all the cases, unless `estimate` samples
    uint32_t units;
    int width;        // the number of entries in a tally
    unsigned divisor; // the result is the sum of the tallies over this
    bool closed_line; // some row or column has no square, so every tally is 0 without a search
};

// For people: "the halves method", "the halves method's second plan".
struct short_text describe_scheme(struct scheme scheme);

// NULL for a sound plan. For a second plan that may only repeat the first plan's tallies, a
// sentence that says what its agreement is worth and what to run instead.
const char *plan_caveat(const struct plan *plan);

struct plan_text {
    char text[sizeof(struct problem_text) + 128];
};

// Two lines, "problem ..." and "plan ...": all that a checkpoint or another rank needs to know.
struct plan_text encode_plan(const struct plan *plan);

// Reads the lines that `text` starts with. False unless this program has exactly that plan.
bool decode_plan(const char *text, struct plan *plan);

// The units whose number is `index` mod `count`.
struct shard {
    uint32_t index, count;
};

#define EVERY_UNIT ((struct shard){0, 1})

// A finished unit.
struct record {
    uint32_t unit;
    uint64_t microseconds; // of CPU time
    u128 tally[MAX_TALLY];
};

// The method must be able to answer the problem, in this version and variant. The scheme's
// `marked` is taken from the problem.
struct plan make_plan(const struct problem *problem, struct scheme scheme);

// Whether they have the same units.
bool same_plan(const struct plan *a, const struct plan *b);

// The case at a place in the shuffle. Unit u has places u, u + units, u + 2 * units, ...
uint64_t shuffled_case(const struct plan *plan, uint64_t place);

// A unit's placements and CPU time, for estimates. The early units have one case more than the late
// ones, so each is scaled to the mean number of cases.

double scaled_count(const struct plan *plan, const struct record *record);
double scaled_seconds(const struct plan *plan, const struct record *record);

// Counts a unit on a counter's state. False when memory is short.
bool count_unit(const struct plan *plan, const struct counter *counter, void *state,
                const atomic_bool *cancel, struct record *record);
