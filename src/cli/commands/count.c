// sqmpi count
#include "cli/counting.h"

// The board of size 0 has one placement, with no pieces. It needs no plan and no checkpoint.
static bool print_empty_board(struct cli *cli, struct error *error) {
    struct result empty = {.plan.problem = chosen_problem(&cli->options, 0, &count_question),
                           .complete = true};
    empty.count = empty.answer[0] = empty.plan.problem.pieces == 0;
    if (!check_output(cli, NULL, error))
        return false;
    if (!cli->options.json)
        return print_result(cli, &empty, true, error);
    struct json json = json_for(cli);
    describe_problem_in_json(&empty.plan.problem, &json);
    json_flag(&json, "complete", true);
    describe_answer_in_json(&empty, &json);
    return emit_json(cli, &json, error);
}

bool count_command(struct cli *cli, struct error *error) {
    struct range range;
    if (!read_range(cli, &count_question, 1, &range, error) ||
        !check_counting_options(cli, range, &count_question, error))
        return false;
    if (range.first == 0 && !cli->options.dry_run && !print_empty_board(cli, error))
        return false;
    range.first += range.first == 0;
    return count_range(cli, range, &count_question, error);
}
