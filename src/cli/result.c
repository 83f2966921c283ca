#include "cli/result.h"

#include "problem/published.h"

#include <inttypes.h>
#include <math.h>

void describe_rows_in_json(const struct result *result, struct json *json) {
    for (enum statistic statistic = 0; statistic < STATISTICS; statistic++)
        json_counts(json, statistic_name(statistic), row_of(result, statistic),
                    result->plan.problem.n + 1);
}

void describe_problem_in_json(const struct problem *problem, struct json *json) {
    json_integer(json, "n", (uint64_t)problem->n);
    json_integer(json, "k", (uint64_t)problem->pieces);
    json_text(json, "piece", piece_name(problem->piece).text);
    json_text(json, "board", board_name(problem->board));
    json_text(json, "question", problem->question->name);
}

void describe_in_json(const struct result *result, struct json *json) {
    const struct problem *const problem = &result->plan.problem;
    describe_problem_in_json(problem, json);
    json_flag(json, "complete", result->complete);
    if (result->complete) {
        const struct published published = published_count(problem);
        json_count(json, "count", result->count);
        json_text(json, "published",
                  !published.sequence                ? "unknown"
                  : published.count == result->count ? "agrees"
                                                     : "differs");
    }
    if (result->complete && wants_conflicts(problem))
        describe_rows_in_json(result, json);
    if (result->complete && problem->question->symmetric)
        json_count(json, "quarter_turn", result->answer[1]);
    json_integer(json, "units_done", result->totals.units_done);
    json_integer(json, "units_total", result->plan.units);
    json_real(json, "core_seconds", result->totals.core_seconds);
    json_text(json, "method", result->plan.scheme.method->name);
    json_text(json, "isa", result->isa.text);
    char digest[24] = "";
    APPEND(digest, "%016" PRIx64, result->totals.digest);
    json_text(json, "digest", digest);
}

bool check_row_format(const struct options *options, struct error *error) {
    return !options->format || options->format == FORMAT_ROWS || options->format == FORMAT_BFILE ||
           FAIL(error, EXIT_USAGE, "--format for conflicts is rows or bfile");
}

static bool print_row(struct cli *cli, const struct result *result, struct error *error) {
    const int n = result->plan.problem.n;
    char text[(MAX_N + 1) * 64] = "";
    for (int k = 0; k <= n; k++) {
        const struct decimal entry = decimal(row_of(result, cli->options.by)[k]);
        if (cli->options.format == FORMAT_BFILE)
            APPEND(text, "%d %s\n", n * (n + 1) / 2 + k, entry.digits);
        else
            APPEND(text, "%s%c", entry.digits, k < n ? ' ' : '\n');
    }
    return emit(cli, error, "%s", text);
}

bool print_result(struct cli *cli, const struct result *result, bool in_range,
                  struct error *error) {
    if (wants_conflicts(&result->plan.problem))
        return print_row(cli, result, error);
    if (result->plan.problem.question->symmetric)
        return emit(cli, error, "half-turn %s\nquarter-turn %s\n",
                    decimal(result->answer[0]).digits, decimal(result->answer[1]).digits);
    if (in_range)
        return emit(cli, error, "%d %s\n", result->plan.problem.n, decimal(result->count).digits);
    return emit(cli, error, "%s\n", decimal(result->count).digits);
}

bool announce_verdict(const struct cli *cli, const struct result *result, struct error *error) {
    struct short_text verdict;
    if (!result->complete || result->plan.problem.question->symmetric)
        return true;
    if (!judge_result(result, &verdict, error))
        return false;
    if (!cli->options.quiet)
        say("%s", verdict.text);
    return true;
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
