// What a set of finished units comes to, and the checks that it must pass.
#pragma once

#include "formation/conflicts.h"
#include "plan/ledger.h"
#include "problem/published.h"

// How a result stands against those of other plans of its problem.
enum agreement { PLANS_NOT_COMPARED, PLANS_AGREE, PLANS_DIFFER };

struct result {
    struct plan plan;
    struct totals totals;
    struct short_text isa;
    bool complete;
    bool impossible;        // it is complete, and make_result has failed it
    u128 answer[MAX_TALLY]; // once complete
    u128 count;             // once complete: the number of placements, of every k in a range
    enum agreement agreement;
};

// Fails if the units are complete and cannot be right.
bool make_result(const struct plan *plan, const struct totals *totals, const char *isa,
                 struct result *result, struct error *error);

// Whether the result may be given as the answer to its problem.
static inline bool has_answer(const struct result *result) {
    return result->complete && !result->impossible && result->agreement != PLANS_DIFFER;
}

static inline const u128 *row_of(const struct result *result, enum statistic statistic) {
    return result->answer + (int)statistic * (result->plan.problem.n + 1);
}

// Holds a value against a term, and says how it stands. A contradiction fails.
bool judge_term(const struct published *published, const char *what, u128 value,
                struct phrase *verdict, struct error *error);

// The same for a figure, and every sequence that has it.
bool judge_figure(const struct problem *problem, enum figure figure, u128 value,
                  struct phrase *verdict, struct error *error);

// How many k of a range have a published count.
int published_in_range(const struct problem *range);

// The same as judge_figure for a complete result, and for each k of a range.
bool judge_result(const struct result *result, struct phrase *verdict, struct error *error);
