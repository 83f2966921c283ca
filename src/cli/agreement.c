#include "cli/agreement.h"

#include <inttypes.h>

static const char *name_of(const struct finished_plan *finished) {
    return finished->name.text[0] ? finished->name.text : "this run";
}

bool refuse_differing_plans(const struct comparison *comparison, struct error *error) {
    if (comparison->agreement != PLANS_DIFFER)
        return true;
    const struct finished_plan *const first = &comparison->first, *const other = &comparison->other;
    // The names may be too long for an error's message.
    if (other->totals.units_disputed) {
        say("two countings DIFFER: unit %" PRIu32
            " has two tallies in %s and the other files of its plan"
            ". Trust neither. `sqmpi merge -o FILE OTHER...` names the units, and resuming "
            "FILE mends them",
            other->totals.first_disputed, name_of(other));
        return FAIL_SILENTLY(error, EXIT_DISAGREEMENT);
    }
    const int entry = comparison->differing_entry;
    char where[48] = "";
    if (has_range_of_k(&first->plan.problem))
        APPEND(where, " for k = %d", problem_of_entry(&first->plan.problem, entry).pieces);
    else if (first->plan.width > 1)
        APPEND(where, " in entry %d of their tallies", entry);
    say("the plans DIFFER%s: %s has %s, and %s has %s. Trust neither. Count each plan again with "
        "`--checkpoint NEW`, on another machine if you can. `sqmpi merge -o OLD NEW` then names "
        "the wrong units, and resuming OLD mends them",
        where, name_of(first), describe_entry(first, entry).text, name_of(other),
        describe_entry(other, entry).text);
    return FAIL_SILENTLY(error, EXIT_DISAGREEMENT);
}

void announce_agreement(const struct cli *cli, const struct comparison *comparison) {
    const struct reporter *const reporter = cli->link->reporter;
    const struct plan *const plan = &comparison->first.plan;
    const struct finished_plan *const other = &comparison->other;
    const bool is_second = plan->scheme.variant == VARIANT_SECOND;
    if (comparison->agreement == PLANS_NOT_COMPARED) {
        if (is_second)
            report(reporter, REMARK,
                   "there is no finished checkpoint of the first plan here to compare it with");
        if (plan_caveat(plan))
            report(reporter, WARNING, "%s", plan_caveat(plan));
    } else if (agreement_caveat(comparison)) {
        report(reporter, WARNING, "%s has the same result, but %s", name_of(other),
               agreement_caveat(comparison));
    } else if (is_second && other->plan.scheme.variant == VARIANT_FIRST) {
        report(reporter, REMARK, "this confirms the first plan's result in %s", name_of(other));
    } else {
        report(reporter, REMARK, "this agrees with the result in %s, by %s", name_of(other),
               describe_scheme(other->plan.scheme).text);
    }
}
