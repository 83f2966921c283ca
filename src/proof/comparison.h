// Holds the finished plans of one problem against each other. They must all have the same result,
// whatever their methods and divisors.
#pragma once

#include "base/files.h"
#include "proof/result.h"

struct finished_plan {
    struct plan plan;
    struct totals totals;
    struct path name; // of its checkpoint; empty for a run that saved none
};

// Start from {0}. Every plan is held against the first, so only one other need be remembered.
struct comparison {
    int plans;
    enum agreement agreement;
    struct finished_plan first;
    struct finished_plan other; // one that differs, or else the best of those that agree
    int differing_entry;        // the first entry of their tallies that differs
};

// An unfinished plan is passed over. The first that is finished must not be added again.
void compare_plan(struct comparison *comparison, const struct plan *plan,
                  const struct totals *totals, const char *name);

// For another counting of a plan that has been added. It confirms nothing, but it differs if it
// has another result, or a unit with two tallies.
void compare_recount(struct comparison *comparison, const struct plan *plan,
                     const struct totals *totals, const char *name);

// NULL if plans that agree confirm each other. Otherwise it says why these do not.
const char *agreement_caveat(const struct comparison *comparison);

// An entry of a plan's result. One that is not whole, and so is wrong, is shown as a fraction.
struct short_text describe_entry(const struct finished_plan *finished, int entry);
