// sqmpi classes

#include "proof/classes.h"
#include "cli/counting.h"

// `figures` is NULL while either search is unfinished.
static bool print_json(struct cli *cli, const struct counted *total,
                       const struct counted *symmetric, const u128 *figures, struct error *error) {
    static const char *const keys[] = {"total", "fundamental", "orbits_of_8", "orbits_of_4",
                                       "orbits_of_2"};
    struct counted both = *total;
    both.result.complete = figures;
    both.result.totals.core_seconds += symmetric->result.totals.core_seconds;
    struct json json = {0};
    describe_run_in_json(cli, &both, &json);
    json_integer(&json, "symmetric_units_done", symmetric->result.totals.units_done);
    json_integer(&json, "symmetric_units_total", symmetric->result.plan.units);
    for (int i = 0; figures && i < FIGURES; i++)
        json_count(&json, keys[i], figures[i]);
    return emit_json(cli, &json, error);
}

static bool print_text(struct cli *cli, int n, const u128 figures[FIGURES], bool in_range,
                       struct error *error) {
    static const char *const names[] = {"total", "fundamental", "orbits-of-8", "orbits-of-4",
                                        "orbits-of-2"};
    char text[512] = "";
    for (int i = 0; i < FIGURES; i++) {
        if (in_range)
            APPEND(text, "%d ", n);
        APPEND(text, "%s %s\n", names[i], decimal(figures[i]).digits);
    }
    return emit(cli, error, "%s", text);
}

static bool classify(struct cli *cli, int n, bool in_range, struct error *error) {
    const struct problem problem = chosen_problem(&cli->options, n, &count_question);
    const struct problem turned = chosen_problem(&cli->options, n, &symmetric_question);
    struct counted total, symmetric = {0};
    const bool ran = count_problem(cli, &problem, &total, error) && summarise(cli, &total, error) &&
                     count_problem(cli, &turned, &symmetric, error) &&
                     summarise(cli, &symmetric, error);
    const bool complete = total.has_result && total.result.complete && symmetric.has_result &&
                          symmetric.result.complete;
    u128 figures[FIGURES];
    if (complete && !find_classes(&total.result, &symmetric.result, figures, error))
        return false;
    if (cli->options.json && total.has_result)
        return print_json(cli, &total, &symmetric, complete ? figures : NULL, error) && ran;
    return (!complete || cli->options.shard.count > 1 ||
            print_text(cli, n, figures, in_range, error)) &&
           ran;
}

bool classes_command(struct cli *cli, struct error *error) {
    if (cli->options.board == BOARD_TORUS)
        return FAIL(error, EXIT_USAGE,
                    "classes are not offered on the torus, which has more symmetries than the "
                    "square's eight");
    if (cli->options.pieces >= 0)
        return FAIL(
            error, EXIT_USAGE,
            "classes are not offered with -k: the symmetric searches need a piece in every row; "
            "`sqmpi list -k K --fundamental` lists one of each class");
    struct range range;
    if (!read_range(cli, 1, &range, error) ||
        !check_counting_options(cli, range, &count_question, error))
        return false;
    for (int n = range.first; n <= range.last; n++)
        if (!classify(cli, n, range.is_range, error))
            return false;
    return true;
}
