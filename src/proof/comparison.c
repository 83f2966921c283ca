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

static struct finished_plan finished_plan(const struct plan *plan, const struct totals *totals,
                                          const char *name) {
    struct finished_plan finished = {.plan = *plan, .totals = *totals};
    APPEND(finished.name.text, "%s", name);
    return finished;
}

// Whether the comparison has found a difference, in this plan or before it.
static bool note_difference(struct comparison *comparison, const struct finished_plan *finished) {
    const struct finished_plan *const first = &comparison->first;
    assert(same_problem(&finished->plan.problem, &first->plan.problem));
    if (comparison->agreement == PLANS_DIFFER)
        return true;
    int entry = 0;
    while (entry < first->plan.width && is_whole(first, entry) && is_whole(finished, entry) &&
           quotient(first, entry) == quotient(finished, entry))
        entry++;
    if (entry == first->plan.width && !finished->totals.units_disputed)
        return false;
    comparison->other = *finished;
    comparison->differing_entry = entry < first->plan.width ? entry : 0;
    comparison->agreement = PLANS_DIFFER;
    return true;
}

void compare_plan(struct comparison *comparison, const struct plan *plan,
                  const struct totals *totals, const char *name) {
    if (!is_complete(plan, totals))
        return;
    const struct finished_plan finished = finished_plan(plan, totals, name);
    if (comparison->plans++ == 0) {
        comparison->first = finished;
        return;
    }
    assert(!same_plan(plan, &comparison->first.plan));
    if (note_difference(comparison, &finished))
        return;
    if (comparison->agreement == PLANS_NOT_COMPARED || agreement_caveat(comparison))
        comparison->other = finished;
    comparison->agreement = PLANS_AGREE;
}

void compare_recount(struct comparison *comparison, const struct plan *plan,
                     const struct totals *totals, const char *name) {
    const struct finished_plan recount = finished_plan(plan, totals, name);
    if (is_complete(plan, totals) || totals->units_disputed)
        note_difference(comparison, &recount);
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
