// What a set of finished units comes to, and the checks that it must pass.
#pragma once

#include "formation/conflicts.h"
#include "plan/ledger.h"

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

// Holds a complete result against what is published, and says how it stands. A contradiction fails.
bool judge_result(const struct result *result, struct short_text *verdict, struct error *error);
