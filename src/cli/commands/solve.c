// sqmpi solve
#include "formation/solve/solve.h"
#include "base/clock.h"
#include "cli/output.h"
#include "formation/draw.h"
#include "formation/svg.h"
#include "run/signals.h"

static const double USUAL_SECONDS = 10;

// One board of the range.
struct solved {
    const struct options *options;
    struct problem board;
    struct solution best;
    double deadline;
    bool proved, in_range, said_incomplete;
};

// Proving the most that fit may take far longer, so this is said as soon as it is known.
static void say_if_incomplete(struct solved *solved, const struct solution *so_far) {
    const struct options *const options = solved->options;
    const struct marks *const marks = options->marks;
    if (!marks || so_far->most_possible == solved->board.n || solved->said_incomplete ||
        options->complete || options->quiet)
        return;
    solved->said_incomplete = true;
    // A large problem does not hold its marks, so it cannot describe them.
    say("it cannot be completed: there is no placement of %s%s",
        describe_problem(&solved->board).text,
        solved->board.n > MAX_N ? " around the marked squares" : "");
}

static bool has_time(void *context, const struct solution *so_far) {
    struct solved *const solved = context;
    say_if_incomplete(solved, so_far);
    return wall_seconds() < solved->deadline && !stop_signal();
}

// What a line or caption starts with, in a range.
static struct short_text size_prefix(const struct solved *solved) {
    struct short_text prefix = {0};
    if (solved->in_range)
        APPEND(prefix.text, solved->options->format == FORMAT_SVG ? "n = %d: " : "%d ",
               solved->board.n);
    return prefix;
}

// The answer to --complete when there is no completion to show. Each format stays readable as such.
static bool print_no_completion(const struct solved *solved, struct sheet *sheet,
                                struct error *error) {
    const struct options *const options = solved->options;
    const struct problem *const board = &solved->board;
    const char *const word = solved->proved ? "none" : "unknown";
    struct short_text verdict = size_prefix(solved);
    APPEND(verdict.text, "%s", word);
    if (options->json) {
        struct json json = {0};
        json_integer(&json, "n", (uint64_t)board->n);
        json_text(&json, "piece", piece_name(board->piece).text);
        json_text(&json, "board", board_name(board->board));
        json_text(&json, "completion", word);
        json_flag(&json, "proved", solved->proved);
        return print_json_line(&json, error);
    }
    if (options->format == FORMAT_SVG) {
        struct formation given;
        start_formation(&given, board->n);
        for (int row = 0; row < board->n; row++)
            if (given_column(options->marks, row) != NO_PIECE)
                add_piece(&given, (struct square){row, given_column(options->marks, row)});
        return sheet_add(sheet, (struct picture){board, &given, OVERLAY_NONE, verdict.text}, error);
    }
    if (options->format == FORMAT_BFILE)
        printf("# %d %s\n", board->n, word);
    else
        puts(verdict.text);
    return true;
}

static bool print_json(const struct solved *solved, const struct formation *formation,
                       struct error *error) {
    const struct options *const options = solved->options;
    struct json json = {0};
    json_formation(&json, &solved->board, formation);
    json_flag(&json, "proved", solved->proved);
    json_integer(&json, "most_possible", (uint64_t)solved->best.most_possible);
    if (options->seed >= 0)
        json_integer(&json, "seed", (uint64_t)options->seed);
    return print_json_line(&json, error);
}

static bool print_solved(const struct solved *solved, struct sheet *sheet, struct error *error) {
    const struct options *const options = solved->options;
    const int n = solved->board.n, pieces = solved->best.pieces;
    const int *const column = solved->best.column;
    struct formation formation;
    formation_of_rows(n, column, &formation);
    struct short_text verdict = size_prefix(solved);
    APPEND(verdict.text, "%s %d", solved->proved ? "most" : "at-least", pieces);
    if (options->json)
        return print_json(solved, &formation, error);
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

static void say_not_proved(const struct solved *solved) {
    struct short_text which = {0};
    if (solved->in_range)
        APPEND(which.text, "n = %d is ", solved->board.n);
    say("%snot proved in time: %d fit, and no more than %d; --max-time allows longer", which.text,
        solved->best.pieces, solved->best.most_possible);
}

static bool solve_board(struct solved *solved, struct sheet *sheet, struct error *error) {
    const struct options *const options = solved->options;
    const struct solution *const best = &solved->best;
    const int n = solved->board.n;
    const struct solving task = {.board = &solved->board,
                                 .marks = options->marks,
                                 .only_complete = options->complete,
                                 .seed = options->seed,
                                 .keep_going = has_time,
                                 .context = solved};
    solved->deadline = wall_seconds() + (options->max_time < 0 ? USUAL_SECONDS : options->max_time);
    if (!solve(&task, &solved->best, error))
        return false;
    say_if_incomplete(solved, best);
    solved->proved =
        best->pieces == best->most_possible || (options->complete && best->most_possible < n);
    const bool has_formation = !options->complete || best->pieces == n;
    if (!(has_formation ? print_solved : print_no_completion)(solved, sheet, error) ||
        !flush_stream(error))
        return false;
    if (!solved->proved)
        say_not_proved(solved);
    return true;
}

// `code` becomes the exit code. A board that is undecided outweighs one that has no completion.
static bool solve_range(const struct options *options, struct range range, struct sheet *sheet,
                        enum exit_code *code, struct error *error) {
    for (int n = range.first; n <= range.last; n++) {
        if (n > range.first && stop_signal()) {
            say("stopped by %s before n = %d", stop_signal_name(stop_signal()), n);
            *code = EXIT_UNFINISHED;
            break;
        }
        struct solved solved = {.options = options,
                                .board = chosen_problem(options, n, &count_question),
                                .in_range = range.is_range};
        if (!solve_board(&solved, sheet, error))
            return false;
        if (!solved.proved)
            *code = EXIT_UNFINISHED;
        else if (options->complete && solved.best.pieces < n && *code == EXIT_DONE)
            *code = EXIT_DISAGREEMENT;
    }
    return true;
}

bool solve_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    struct range range;
    if (!check_format(options, "columns|pairs|board|svg|bfile", error) ||
        !read_range(cli, NULL, 1, &range, error) || !stop_on_signals(error))
        return false;
    struct sheet sheet = {.out = stdout, .marks = options->marks};
    APPEND(sheet.title.text, options->complete ? "Completions with %s" : "The most %s that fit",
           piece_plural(chosen_problem(options, range.first, &count_question).piece).text);
    enum exit_code code = EXIT_DONE;
    const bool printed = solve_range(options, range, &sheet, &code, error) &&
                         (options->format != FORMAT_SVG || sheet_finish(&sheet, error));
    sheet_abandon(&sheet);
    return printed && flush_stream(error) && (code == EXIT_DONE || FAIL_SILENTLY(error, code));
}
