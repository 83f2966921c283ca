// sqmpi conflicts
#include "cli/counting.h"

// The OEIS starts each triangle with a row 0 that holds one zero. Nothing is counted for it.
static bool print_row_0(struct cli *cli, struct error *error) {
    const struct result empty = {
        .plan.problem = chosen_problem(&cli->options, 0, &conflicts_question), .complete = true};
    if (!check_output(cli, NULL, error))
        return false;
    if (!cli->options.json)
        return emit(cli, error, "%s0\n", cli->options.format == FORMAT_BFILE ? "0 " : "");
    struct json json = json_for(cli);
    json_integer(&json, "n", 0);
    json_flag(&json, "complete", true);
    json_count(&json, "count", 0);
    describe_rows_in_json(&empty, &json);
    return emit_json(cli, &json, error);
}

bool check_conflicts_problem(const struct options *options, struct error *error) {
    if (options->board == BOARD_TORUS || options->pieces >= 0)
        return FAIL(error, EXIT_USAGE,
                    "conflicts needs N pieces on the plain board: they are what wrapping such a "
                    "solution makes");
    if (options->given || options->blocked)
        return FAIL(error, EXIT_USAGE,
                    "conflicts needs an empty board, with no square given or blocked");

    return true;
}

bool conflicts_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    struct range range;
    if (!check_conflicts_problem(options, error) || !check_row_format(options, error) ||
        !read_range(cli, &conflicts_question, 0, &range, error) ||
        !check_counting_options(cli, range, &conflicts_question, error))
        return false;
    if (range.first == 0 && !options->dry_run && !print_row_0(cli, error))
        return false;
    range.first += range.first == 0;
    return count_range(cli, range, &conflicts_question, error);
}
