#include "proof/comparison.h"

#include <assert.h>

static bool is_whole(const struct finished_plan *finished, int entry) {
    return !finished->totals.overflowed &&
           finished->totals.sum[entry] % finished->plan.divisor == 0;
}

static u128 quotient(const struct finished_plan *finished, int entry) {
    return finished->totals.sum[entry] / finished->plan.divisor;
}

// A weak second plan may repeat its own method's first plan, but not another method's.
static const char *caveat_of(const struct plan *a, const struct plan *b) {
    if (a->scheme.method != b->scheme.method)
        return NULL;
    return plan_caveat(a) ? plan_caveat(a) : plan_caveat(b);
}

void compare_plan(struct comparison *comparison, const struct plan *plan,
                  const struct totals *totals, const char *name) {
    if (!is_complete(plan, totals))
        return;
    struct finished_plan finished = {.plan = *plan, .totals = *totals};
    APPEND(finished.name.text, "%s", name);
    const struct finished_plan *const first = &comparison->first;
    if (comparison->plans++ == 0) {
        comparison->first = finished;
        return;
    }
    assert(same_problem(&plan->problem, &first->plan.problem) && !same_plan(plan, &first->plan));
    if (comparison->agreement == PLANS_DIFFER)
        return;
    int entry = 0;
    while (entry < plan->width && is_whole(first, entry) && is_whole(&finished, entry) &&
           quotient(first, entry) == quotient(&finished, entry))
        entry++;
    const bool differs = entry < plan->width;
    if (differs || comparison->agreement == PLANS_NOT_COMPARED || agreement_caveat(comparison))
        comparison->other = finished;
    comparison->differing_entry = differs ? entry : 0;
    comparison->agreement = differs ? PLANS_DIFFER : PLANS_AGREE;
}

const char *agreement_caveat(const struct comparison *comparison) {
    assert(comparison->agreement == PLANS_AGREE);
    return caveat_of(&comparison->first.plan, &comparison->other.plan);
}

struct short_text describe_entry(const struct finished_plan *finished, int entry) {
    struct short_text out = {0};
    if (finished->totals.overflowed)
        APPEND(out.text, "a sum beyond 128 bits");
    else if (is_whole(finished, entry))
        APPEND(out.text, "%s", decimal(quotient(finished, entry)).digits);
    else
        APPEND(out.text, "%s/%u", decimal(finished->totals.sum[entry]).digits,
               finished->plan.divisor);
    return out;
}
