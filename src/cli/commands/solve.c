// sqmpi solve
#include "formation/solve.h"
#include "base/clock.h"
#include "cli/output.h"
#include "formation/draw.h"
#include "run/signals.h"

static const double USUAL_SECONDS = 10;

static bool has_time(void *deadline) {
    return wall_seconds() < *(const double *)deadline && !stop_signal();
}

bool solve_command(struct cli *cli, struct error *error) {
    int n;
    if (!read_size(cli, &n, error) || !stop_on_signals(error))
        return false;
    const struct problem board = chosen_problem(&cli->options, n, &count_question);
    double deadline =
        wall_seconds() + (cli->options.max_time < 0 ? USUAL_SECONDS : cli->options.max_time);
    const struct solution best = solve(&board, has_time, &deadline);
    const bool proved = best.pieces == best.most_possible;
    printf("%s %d\n", proved ? "most" : "at-least", best.pieces);
    print_boards(stdout, &best.formation, 1);
    return flush_stdout(error) &&
           (proved ||
            FAIL(error, EXIT_UNFINISHED,
                 "not proved in time: %d fit, and no more than %d; --max-time allows longer",
                 best.pieces, best.most_possible));
}
