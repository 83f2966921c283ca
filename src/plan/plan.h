// A plan groups a method's cases into units. It depends on the problem alone.
//
// The cases are shuffled by a fixed permutation and dealt out in turn. So units cost about the
// same, and any run or residue class of unit numbers is a fair sample of the whole.
#pragma once

#include "method/method.h"

struct plan {
    struct problem problem;
    const struct method *method;
    uint64_t cases;
    uint32_t units;
    int width; // of a tally
};

// A finished unit.
struct record {
    uint32_t unit;
    uint64_t microseconds; // of CPU time
    u128 tally[MAX_TALLY];
};

// The method must have no objection to the problem.
struct plan make_plan(const struct problem *problem, const struct method *method);

// The case at a place in the shuffle. Unit u has places u, u + units, u + 2 * units, ...
uint64_t shuffled_case(const struct plan *plan, uint64_t place);

// The mean number of cases in a unit, over this unit's. The early units have one case more than
// the late ones, so estimates scale each unit by this.
double unit_scale(const struct plan *plan, uint32_t unit);

// Counts a unit on a counter's state. False when memory is short.
bool count_unit(const struct plan *plan, const struct counter *counter, void *state,
                const atomic_bool *cancel, struct record *record);
