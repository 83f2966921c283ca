// sqmpi list
#include "base/clock.h"
#include "cli/output.h"
#include "formation/conflicts.h"
#include "formation/draw.h"
#include "formation/lookahead.h"
#include "formation/solve/solve.h"
#include "formation/svg.h"
#include "run/signals.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_ABREAST = 64, USUAL_WIDTH = 80, POLLS_OF_SOLVER = 100 };

static const double FLUSH_PERIOD = 0.1;

struct listing {
    const struct options *options;
    struct problem problem;
    struct error *error;
    bool failed;
    bool cut_short; // by a signal, or a reader that has gone
    enum format format;
    uint64_t listed;
    double next_flush;
    int abreast, waiting;
    struct placement line[MOST_ABREAST]; // boards that wait for their neighbours
    struct sheet sheet;
    struct rules rules;
};

static void print_waiting(struct listing *listing) {
    if (listing->listed > (uint64_t)listing->waiting)
        putchar('\n');
    const int *boards[MOST_ABREAST];
    for (int i = 0; i < listing->waiting; i++)
        boards[i] = listing->line[i].column;
    print_boards(stdout, listing->problem.n, boards, listing->waiting);
    listing->waiting = 0;
}

static bool print_in_full(struct listing *listing, const struct placement *placement) {
    struct formation formation;
    formation_of_rows(placement->n, placement->column, &formation);
    if (listing->options->json) {
        struct json json = {0};
        json_formation(&json, &listing->problem, &formation);
        return print_json_line(&json, listing->error);
    }
    const enum overlay overlay = listing->options->engaged >= 0 ? OVERLAY_CONFLICTS : OVERLAY_NONE;
    return sheet_add(&listing->sheet,
                     (struct picture){&listing->problem, &formation, overlay, NULL},
                     listing->error);
}

static bool take(void *context, const struct placement *placement) {
    struct listing *const listing = context;
    const struct options *const options = listing->options;
    if ((options->fundamental && !is_fundamental(placement)) ||
        (options->engaged >= 0 &&
         conflicts_of(placement).value[STATISTIC_ENGAGED] != options->engaged))
        return true;
    listing->listed++;
    if (options->json || listing->format == FORMAT_SVG)
        listing->failed = !print_in_full(listing, placement);
    else if (listing->format == FORMAT_COLUMNS)
        print_columns(stdout, placement->n, placement->column);
    else if (listing->format == FORMAT_PAIRS)
        print_pairs(stdout, placement->n, placement->column);
    else
        listing->line[listing->waiting++] = *placement;
    if (listing->waiting == listing->abreast)
        print_waiting(listing);
    return listing->listed < options->limit && !listing->failed && !ferror(stdout);
}

// Placements may be minutes apart, so they are not left in the buffer, and a reader that has gone
// is noticed without writing.
static bool still_wanted(void *context) {
    struct listing *const listing = context;
    if (wall_seconds() < listing->next_flush)
        return true;
    listing->next_flush = wall_seconds() + FLUSH_PERIOD;
    struct pollfd reader = {.fd = STDOUT_FILENO};
    listing->cut_short = fflush(stdout) != 0 || poll(&reader, 1, 0) > 0 || stop_signal();
    return !listing->cut_short;
}

static int choose_abreast(const struct cli *cli, int n) {
    if (!reaches_terminal(&cli->launcher, STDOUT_FILENO))
        return 1;
    struct winsize window;
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    const int fitting = boards_abreast(n, known ? window.ws_col : USUAL_WIDTH);
    return fitting < MOST_ABREAST ? fitting : MOST_ABREAST;
}

static bool check_list_options(const struct options *options, struct error *error) {
    if (!check_format(options, "columns|pairs|board|svg", error))
        return false;
    if (options->format == FORMAT_COLUMNS && options->pieces >= 0)
        return FAIL(
            error, EXIT_USAGE,
            "--format columns cannot show an empty row, so it does not go with -k; use pairs");
    if (options->board == BOARD_TORUS && options->fundamental)
        return FAIL(error, EXIT_USAGE,
                    "--fundamental is not offered on the torus, which has more symmetries than the "
                    "square's eight");
    if ((options->given || options->blocked) && options->fundamental)
        return FAIL(
            error, EXIT_USAGE,
            "--fundamental does not go with --given or --blocked, which break the symmetries");
    return options->engaged < 0 || (options->board == BOARD_FLAT && options->pieces < 0) ||
           FAIL(error, EXIT_USAGE,
                "--engaged needs N pieces on the plain board: conflicts are what wrapping such a "
                "solution makes");
}

static bool has_polls_left(void *polls, const struct solution *so_far) {
    (void)so_far;
    return --*(int *)polls > 0;
}

// A listing goes in order of rows, and so could take years to learn that a marked board has no
// placement. The solver gets a moment to prove that first.
static bool list_marked(struct listing *listing, const struct search *search) {
    int polls = POLLS_OF_SOLVER;
    const struct problem *const problem = &listing->problem;
    const struct solving task = {.board = problem,
                                 .marks = listing->options->marks,
                                 .only_complete = problem->pieces == problem->n,
                                 .seed = -1,
                                 .keep_going = has_polls_left,
                                 .context = &polls};
    struct solution best;
    return solve(&task, &best, listing->error) &&
           (best.most_possible < problem->pieces || list_looking_ahead(search) ||
            FAIL_MEMORY(listing->error));
}

static void list_all(struct listing *listing) {
    work_out_rules(&listing->problem, &listing->rules);
    const struct search search = {
        .rules = &listing->rules, .visit = take, .keep_going = still_wanted, .context = listing};
    if (!has_marked_squares(&listing->problem))
        search_placements(&search);
    else if (!list_marked(listing, &search))
        listing->failed = true;
}

// A script is told nothing, unless it may have meant queens.
static void say_there_is_none(const struct cli *cli, const struct problem *problem) {
    const bool superqueens = same_piece(problem->piece, SUPERQUEEN);
    if (superqueens || reaches_terminal(&cli->launcher, STDOUT_FILENO))
        say("there is no such placement of %s%s", describe_problem(problem).text,
            superqueens ? "; for ordinary queens, use --piece queen" : "");
}

bool list_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    int n;
    if (!check_list_options(options, error) || !read_size(cli, NULL, &n, error))
        return false;
    struct listing *const listing = calloc(1, sizeof *listing);
    if (!listing)
        return FAIL_MEMORY(error);
    const struct problem problem = chosen_problem(options, n, &count_question);
    listing->options = options;
    listing->format = options->format       ? options->format
                      : options->pieces < 0 ? FORMAT_COLUMNS
                                            : FORMAT_PAIRS;
    listing->abreast = choose_abreast(cli, n);
    listing->sheet.out = stdout;
    listing->sheet.marks = options->marks;
    APPEND(listing->sheet.title.text, "Placements of %s", describe_problem(&problem).text);
    listing->problem = problem;
    listing->error = error;
    if (options->limit > 0 && options->engaged <= n)
        list_all(listing);
    if (listing->waiting)
        print_waiting(listing);
    const bool printed =
        !listing->failed && (listing->format != FORMAT_SVG || sheet_finish(&listing->sheet, error));
    const bool none = listing->listed == 0 && !listing->cut_short;
    free(listing);
    if (!printed || !flush_stream(error))
        return false;
    if (stop_signal())
        return FAIL(error, EXIT_UNFINISHED, "stopped by %s", stop_signal_name(stop_signal()));
    if (none && options->limit > 0 && !options->quiet)
        say_there_is_none(cli, &problem);
    return true;
}
