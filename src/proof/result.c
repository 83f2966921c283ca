#include "proof/result.h"

#include "problem/published.h"

// What must hold of any finished row of conflicts. Its sum is judged like any count.
static bool check_rows(const struct result *result, struct error *error) {
    const struct problem *const problem = &result->plan.problem;
    u128 moments[STATISTICS] = {0};
    const char *fault = NULL;
    for (enum statistic statistic = 0; statistic < STATISTICS; statistic++) {
        u128 sum = 0;
        for (int k = 0; k <= problem->n; k++) {
            sum += row_of(result, statistic)[k];
            moments[statistic] += row_of(result, statistic)[k] * (unsigned)k;
        }
        fault = sum != result->count ? "the four triangles have different sums" : fault;
    }
    const u128 *const engaged = row_of(result, STATISTIC_ENGAGED);
    if (!fault && (engaged[1] || (problem->n > 1 && engaged[2])))
        fault = "a solution has exactly one or two engaged queens";
    if (!fault &&
        moments[STATISTIC_CONFLICTS] + moments[STATISTIC_COMPONENTS] != moments[STATISTIC_ENGAGED])
        fault = "conflicts are not engaged queens less components, in total";
    return !fault ||
           FAIL(error, EXIT_DISAGREEMENT, "row %d fails its self-check, so some unit is wrong: %s",
                problem->n, fault);
}

bool make_result(const struct plan *plan, const struct totals *totals, const char *isa,
                 struct result *result, struct error *error) {
    *result = (struct result){.plan = *plan,
                              .totals = *totals,
                              .isa = excerpt(isa),
                              .complete = is_complete(plan, totals)};
    if (!result->complete)
        return true;
    if (!final_tally(plan, totals, result->answer, error))
        return false;
    result->count = tally_count(&plan->problem, result->answer);
    return !wants_conflicts(&plan->problem) || check_rows(result, error);
}

bool judge_result(const struct result *result, struct short_text *verdict, struct error *error) {
    const struct published published = published_count(&result->plan.problem);
    *verdict = (struct short_text){0};
    if (!published.sequence) {
        APPEND(verdict->text, "there is no published count on record to compare it with");
        return true;
    }
    const bool agrees = published.count == result->count;
    APPEND(verdict->text, "this %s the published count (OEIS %s)",
           agrees ? "agrees with" : "CONTRADICTS", published.sequence);
    return agrees ||
           FAIL(error, EXIT_DISAGREEMENT,
                "the count %s contradicts the published %s (OEIS %s); do not trust it",
                decimal(result->count).digits, decimal(published.count).digits, published.sequence);
}
