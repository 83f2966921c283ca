#include "cli/result.h"

#include "board/published.h"

#include <inttypes.h>
#include <math.h>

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
    return true;
}

void describe_in_json(const struct result *result, struct json *json) {
    const struct problem *const problem = &result->plan.problem;
    json_integer(json, "n", (uint64_t)problem->n);
    json_integer(json, "k", (uint64_t)problem->pieces);
    json_text(json, "piece", piece_name(problem->piece));
    json_text(json, "board", board_name(problem->board));
    json_text(json, "question", question_name(problem->question));
    json_flag(json, "complete", result->complete);
    if (result->complete) {
        const struct published published = published_count(problem);
        json_count(json, "count", result->count);
        json_text(json, "published",
                  !published.sequence                ? "unknown"
                  : published.count == result->count ? "agrees"
                                                     : "differs");
    }
    json_integer(json, "units_done", result->totals.units_done);
    json_integer(json, "units_total", result->plan.units);
    json_real(json, "core_seconds", result->totals.core_seconds);
    json_text(json, "method", result->plan.method->name);
    json_text(json, "isa", result->isa.text);
    char digest[24] = "";
    APPEND(digest, "%016" PRIx64, result->totals.digest);
    json_text(json, "digest", digest);
}

bool print_result(struct cli *cli, const struct result *result, bool in_range,
                  struct error *error) {
    if (in_range)
        return emit(cli, error, "%d %s\n", result->plan.problem.n, decimal(result->count).digits);
    return emit(cli, error, "%s\n", decimal(result->count).digits);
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

struct short_text describe_projection(struct projection projection) {
    struct short_text out = {0};
    APPEND(out.text, "%.5g", projection.value);
    if (!isfinite(projection.margin))
        APPEND(out.text, ", from too small a sample for an error bar");
    else if (projection.value > 0)
        APPEND(out.text, " +/- %.2g (%.2f%%, at 95%% confidence)", projection.margin,
               100 * projection.margin / projection.value);
    return out;
}
