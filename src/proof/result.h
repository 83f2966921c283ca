// What a set of finished units comes to, and the checks that it must pass.
#pragma once

#include "formation/conflicts.h"
#include "plan/ledger.h"
#include "problem/published.h"

struct result {
    struct plan plan;
    struct totals totals;
    struct short_text isa;
    bool complete;
    u128 answer[MAX_TALLY]; // once complete
    u128 count;             // once complete: the number of placements
};

// Fails if the units are complete and cannot be right.
bool make_result(const struct plan *plan, const struct totals *totals, const char *isa,
                 struct result *result, struct error *error);

static inline const u128 *row_of(const struct result *result, enum statistic statistic) {
    return result->answer + (int)statistic * (result->plan.problem.n + 1);
}

// Holds a figure against what is published, and says how it stands. A contradiction fails.
bool judge_figure(const struct problem *problem, enum figure figure, u128 value,
                  struct phrase *verdict, struct error *error);

// The same for a complete result.
bool judge_result(const struct result *result, struct phrase *verdict, struct error *error);

// Holds a complete result against the checkpoint at a path. `compared` says whether that is a
// complete one of the same problem by another plan. If they differ it fails.
bool compare_with_file(const struct result *result, const char *path, bool *compared,
                       struct error *error);
