#include "cli/result.h"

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
    if (has_range_of_k(problem))
        json_integer(json, "k_last", (uint64_t)most_pieces(problem));
    json_text(json, "piece", piece_name(problem->piece).text);
    json_text(json, "board", board_name(problem->board));
    if (has_marked_squares(problem)) {
        json_squares(json, "given", problem->given);
        json_squares(json, "blocked", problem->blocked);
    }
    json_text(json, "question",
              problem->question->symmetric ? symmetric_question.name : problem->question->name);
}

void describe_plan_in_json(const struct plan *plan, struct json *json) {
    describe_problem_in_json(&plan->problem, json);
    json_text(json, "method", plan->scheme.method->name);
    json_flag(json, "double_check", plan->scheme.variant == VARIANT_SECOND);
    json_integer(json, "units_total", plan->units);
}

void describe_answer_in_json(const struct result *result, struct json *json) {
    const struct problem *const problem = &result->plan.problem;
    const struct published published = published_count(problem);
    struct phrase verdict;
    struct error contradiction;
    json_count(json, "count", result->count);
    json_text(json, "published",
              !judge_result(result, &verdict, &contradiction)  ? "differs"
              : published.known || published_in_range(problem) ? "agrees"
                                                               : "unknown");
    if (published.sequence)
        json_text(json, "sequence", published.sequence);
    if (has_range_of_k(problem))
        json_counts(json, "by_pieces", result->answer, problem->range_length);
    if (wants_conflicts(problem))
        describe_rows_in_json(result, json);
    if (problem->question->symmetric)
        json_count(json, "quarter_turn", result->answer[quarter_turn_entry(problem->question)]);
    if (counts_shifts(problem->question))
        json_count(json, "shifts", result->answer[SHIFTS_ENTRY]);
}

void describe_in_json(const struct result *result, struct json *json) {
    describe_plan_in_json(&result->plan, json);
    json_flag(json, "complete", result->complete);
    if (has_answer(result))
        describe_answer_in_json(result, json);
    if (result->agreement == PLANS_NOT_COMPARED)
        json_null(json, "plans_agree");
    else
        json_flag(json, "plans_agree", result->agreement == PLANS_AGREE);
    json_integer(json, "units_done", result->totals.units_done);
    json_integer(json, "units_confirmed", result->totals.units_confirmed);
    json_integer(json, "units_verified", result->totals.units_verified);
    json_integer(json, "units_disputed", result->totals.units_disputed);
    json_real(json, "core_seconds", result->totals.core_seconds);
    json_text(json, "isa", result->isa.text);
    char digest[24] = "";
    APPEND(digest, "%016" PRIx64, result->totals.digest);
    json_text(json, "digest", digest);
}

bool check_row_format(const struct options *options, struct error *error) {
    if (options->figure >= 0)
        return FAIL(error, EXIT_USAGE,
                    "--by for conflicts is conflicts, engaged, components or largest");
    return !options->format || options->format == FORMAT_ROWS || options->format == FORMAT_BFILE ||
           FAIL(error, EXIT_USAGE, "--format for conflicts is rows or bfile");
}

static bool print_row(struct cli *cli, const struct result *result, struct error *error) {
    const int n = result->plan.problem.n;
    char text[(MAX_N + 1) * 64] = "";
    for (int k = 0; k <= n; k++) {
        const struct decimal entry = decimal(row_of(result, cli->options.by)[k]);
        if (cli->options.format == FORMAT_BFILE)
            APPEND(text, "%d %s\n", first_index_of_row(n) + k, entry.digits);
        else
            APPEND(text, "%s%c", entry.digits, k < n ? ' ' : '\n');
    }
    return emit(cli, error, "%s", text);
}

static bool print_by_pieces(struct cli *cli, const struct result *result, bool with_n,
                            struct error *error) {
    const struct problem *const problem = &result->plan.problem;
    char text[(USUAL_MAX_N + 1) * 64] = "";
    for (int entry = 0; entry < problem->range_length; entry++) {
        if (with_n)
            APPEND(text, "%d ", problem->n);
        APPEND(text, "%d %s\n", problem->pieces + entry, decimal(result->answer[entry]).digits);
    }
    return emit(cli, error, "%s", text);
}

bool print_result(struct cli *cli, const struct result *result, bool in_range,
                  struct error *error) {
    struct phrase verdict;
    struct error contradiction;
    if (!has_answer(result) || !judge_result(result, &verdict, &contradiction))
        return true;
    if (wants_conflicts(&result->plan.problem))
        return print_row(cli, result, error);
    if (has_range_of_k(&result->plan.problem))
        return print_by_pieces(cli, result, in_range, error);
    if (result->plan.problem.question == &quarter_turn_question)
        return emit(cli, error, "quarter-turn %s\n", decimal(result->count).digits);
    if (result->plan.problem.question->symmetric)
        return emit(cli, error, "half-turn %s\nquarter-turn %s\n",
                    decimal(result->answer[0]).digits, decimal(result->answer[1]).digits);
    if (in_range)
        return emit(cli, error, "%d %s\n", result->plan.problem.n, decimal(result->count).digits);
    return emit(cli, error, "%s\n", decimal(result->count).digits);
}

bool announce_verdict(const struct cli *cli, const struct result *result, struct error *error) {
    struct phrase verdict;
    if (!result->complete)
        return true;
    if (!judge_result(result, &verdict, error))
        return false;
    if (!cli->options.quiet && !result->plan.problem.question->symmetric)
        say("%s", verdict.text);
    return true;
}

bool refuse_disputes(const struct totals *totals, const char *checkpoint, struct error *error) {
    if (!totals->units_disputed)
        return true;
    set_error(error, EXIT_DISAGREEMENT, "there are two different tallies for unit %" PRIu32,
              totals->first_disputed);
    if (totals->units_disputed > 1)
        APPEND(error->message, " and %" PRIu32 " more", totals->units_disputed - 1);
    APPEND(error->message,
           ": a machine miscounted, or a file was edited. %s the count with --checkpoint %s, "
           "which settles that by counting again",
           checkpoint ? "Resume" : "Join the files by `sqmpi merge -o OUT`, and resume",
           checkpoint ? checkpoint : "OUT");
    return false;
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
