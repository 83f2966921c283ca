// sqmpi solve
#include "formation/solve.h"
#include "base/clock.h"
#include "cli/output.h"
#include "formation/draw.h"
#include "formation/svg.h"
#include "run/signals.h"

static const double USUAL_SECONDS = 10;

struct solved {
    struct problem board;
    struct solution best;
    bool proved, in_range;
};

static bool has_time(void *deadline) {
    return wall_seconds() < *(const double *)deadline && !stop_signal();
}

static bool print_json(const struct options *options, const struct solved *solved,
                       const struct formation *formation, struct error *error) {
    struct json json = {0};
    json_formation(&json, &solved->board, formation);
    json_flag(&json, "proved", solved->proved);
    json_integer(&json, "most_possible", (uint64_t)solved->best.most_possible);
    if (options->seed >= 0)
        json_integer(&json, "seed", (uint64_t)options->seed);
    return print_json_line(&json, error);
}

static bool print_solved(const struct options *options, const struct solved *solved,
                         struct sheet *sheet, struct error *error) {
    const int n = solved->board.n, pieces = solved->best.pieces;
    const int *const column = solved->best.column;
    struct formation formation;
    formation_of_rows(n, column, &formation);
    struct short_text verdict = {0};
    if (solved->in_range)
        APPEND(verdict.text, options->format == FORMAT_SVG ? "n = %d: " : "%d ", n);
    APPEND(verdict.text, "%s %d", solved->proved ? "most" : "at-least", pieces);
    if (options->json)
        return print_json(options, solved, &formation, error);
    if (options->format == FORMAT_SVG)
        return sheet_add(
            sheet, (struct picture){&solved->board, &formation, OVERLAY_NONE, verdict.text}, error);
    if (options->format == FORMAT_COLUMNS && pieces < n)
        say("%d rows have only %d piece%s, which columns cannot show; these are (row,column) pairs",
            n, pieces, pieces == 1 ? "" : "s");
    if (options->format == FORMAT_COLUMNS && pieces == n) {
        print_columns(stdout, n, column);
    } else if (options->format == FORMAT_COLUMNS || options->format == FORMAT_PAIRS) {
        print_pairs(stdout, n, column);
    } else if (options->format != FORMAT_BFILE) {
        puts(verdict.text);
        print_boards(stdout, n, &column, 1);
    } else if (solved->proved) {
        printf("%d %d\n", n, pieces);
    }
    return true;
}

static void remark(const struct options *options, const struct solved *solved) {
    const struct solution *const best = &solved->best;
    if (has_marked_squares(&solved->board) && best->most_possible < solved->board.n &&
        !options->quiet)
        say("it cannot be completed: there is no placement of %s",
            describe_problem(&solved->board).text);
    struct short_text which = {0};
    if (solved->in_range)
        APPEND(which.text, "n = %d is ", solved->board.n);
    if (!solved->proved)
        say("%snot proved in time: %d fit, and no more than %d; --max-time allows longer",
            which.text, best->pieces, best->most_possible);
}

static bool solve_range(const struct options *options, struct range range, struct sheet *sheet,
                        bool *all_proved, struct error *error) {
    for (int n = range.first; n <= range.last; n++) {
        if (n > range.first && stop_signal()) {
            say("stopped by %s before n = %d", stop_signal_name(stop_signal()), n);
            *all_proved = false;
            break;
        }
        struct solved solved = {.board = chosen_problem(options, n, &count_question),
                                .in_range = range.is_range};
        double deadline =
            wall_seconds() + (options->max_time < 0 ? USUAL_SECONDS : options->max_time);
        if (!solve(&(struct solving){&solved.board, options->seed, has_time, &deadline},
                   &solved.best, error))
            return false;
        solved.proved = solved.best.pieces == solved.best.most_possible;
        *all_proved &= solved.proved;
        if (!print_solved(options, &solved, sheet, error) || !flush_stream(error))
            return false;
        remark(options, &solved);
    }
    return true;
}

bool solve_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    struct range range;
    if (!check_format(options, "columns|pairs|board|svg|bfile", error) ||
        !read_range(cli, NULL, 1, &range, error) || !stop_on_signals(error))
        return false;
    struct sheet sheet = {.out = stdout};
    APPEND(sheet.title.text, "The most %s that fit",
           piece_plural(chosen_problem(options, range.first, &count_question).piece).text);
    bool all_proved = true;
    const bool printed = solve_range(options, range, &sheet, &all_proved, error) &&
                         (options->format != FORMAT_SVG || sheet_finish(&sheet, error));
    sheet_abandon(&sheet);
    return printed && flush_stream(error) && (all_proved || FAIL_SILENTLY(error, EXIT_UNFINISHED));
}
