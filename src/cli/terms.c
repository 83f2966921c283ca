#include "cli/terms.h"

#include "base/clock.h"
#include "cli/class_counts.h"
#include "cli/counting.h"
#include "formation/solve/solve.h"
#include "method/registry.h"
#include "proof/classes.h"
#include "run/signals.h"

#include <assert.h>
#include <stdlib.h>

// The most counts are those of a row by columns, whose second half is the first in a mirror.
enum { MOST_COUNTS = (MAX_N + 1) / 2 };

// One board's terms, and the counts that they come from.
struct board_terms {
    const struct sequence *sequence;
    int n;
    struct row row;
    int counts;
    struct problem problems[MOST_COUNTS];
    struct counted counted[MOST_COUNTS];
    bool complete;
    u128 terms[MAX_N + 1]; // once complete
};

static bool needs_classes(const struct sequence *sequence) {
    return sequence->figure != FIGURE_TOTAL;
}

// The count that gives the board's first term, or all of them. If a figure needs both the total
// and a symmetric search, this is the total.
static struct problem leading_problem(const struct sequence *sequence, int n) {
    struct problem problem = problem_of_term(sequence, n, 0);
    if (sequence->subject == SUBJECT_EACH_K)
        problem = with_every_k(problem);
    if (sequence->subject == SUBJECT_CONFLICTS)
        problem.question = &conflicts_question;
    if (!needs_total(sequence->figure))
        problem.question = search_for(sequence->figure, sequence->board);
    return problem;
}

int largest_board_of(const struct sequence *sequence) {
    if (sequence->subject == SUBJECT_MOST_PIECES)
        return largest_solvable(sequence->piece, sequence->board);
    const int n = USUAL_MAX_N - !row_of_board(sequence, USUAL_MAX_N).length;
    const struct problem problem = leading_problem(sequence, n);
    return largest_countable(&problem);
}

static void list_counts(const struct options *options, struct board_terms *board) {
    const struct sequence *const sequence = board->sequence;
    if (!board->row.length || board->n == 0 || sequence->subject == SUBJECT_MOST_PIECES)
        return;
    if (needs_classes(sequence)) {
        const struct class_counts needs = class_counts_for(options, board->n);
        for (int i = 0; i < CLASS_COUNTS; i++)
            if (needs.wanted[i])
                board->problems[board->counts++] = needs.problems[i];
        return;
    }
    board->problems[board->counts++] = leading_problem(sequence, board->n);
    for (; sequence->subject == SUBJECT_EACH_COLUMN && 2 * board->counts < board->n;
         board->counts++)
        board->problems[board->counts] = problem_of_term(sequence, board->n, board->counts);
}

// The empty board has one placement, of no pieces, which every symmetry keeps. The conflict
// triangles leave it out.
static u128 term_of_empty_board(const struct sequence *sequence) {
    return sequence->subject != SUBJECT_CONFLICTS && problem_of_term(sequence, 0, 0).pieces == 0;
}

static bool has_time(void *context, const struct solution *so_far) {
    (void)so_far;
    return wall_seconds() < deadline(context) && !stop_signal();
}

static bool find_most_pieces(struct cli *cli, struct board_terms *board, struct error *error) {
    const struct problem problem = leading_problem(board->sequence, board->n);
    const struct solving task = {
        .board = &problem, .seed = -1, .keep_going = has_time, .context = cli};
    struct solution best;
    if (!stop_on_signals(error) || !solve(&task, &best, error))
        return false;
    board->terms[0] = (u128)best.pieces;
    return best.pieces == best.most_possible ||
           FAIL(error, EXIT_UNFINISHED, "stopped before n = %d was proved: %d to %d pieces fit",
                board->n, best.pieces, best.most_possible);
}

// The total, if it is needed, is the first count, and the symmetric search is the last.
static bool find_figure(struct board_terms *board, struct error *error) {
    const struct sequence *const sequence = board->sequence;
    u128 figures[FIGURE_KINDS];
    if (!find_classes(needs_total(sequence->figure) ? &board->counted[0].result : NULL,
                      &board->counted[board->counts - 1].result, figures, error))
        return false;
    const bool lone = sequence->has_lone_orbit && board->n == 1;
    board->terms[0] = figures[lone ? FIGURE_QUARTER_TURN : sequence->figure];
    return true;
}

// Every solution has its first piece in some column, so the row must add up to their number.
static bool mirror_columns(struct board_terms *board, struct error *error) {
    u128 sum = 0;
    for (int column = 0; column < board->n; column++) {
        const int counted = column < board->counts ? column : board->n - 1 - column;
        sum += board->terms[column] = board->counted[counted].result.count;
    }
    const struct problem whole = usual_problem(board->n, board->sequence->piece);
    struct phrase verdict;
    return judge_figure(&whole, FIGURE_TOTAL, sum, &verdict, error);
}

// Works out the terms, once every count has its answer.
static bool find_terms(struct cli *cli, struct board_terms *board, struct error *error) {
    const struct sequence *const sequence = board->sequence;
    const struct result *const result = &board->counted[0].result;
    if (board->n == 0) {
        board->terms[0] = term_of_empty_board(sequence);
        return true;
    }
    if (sequence->subject == SUBJECT_MOST_PIECES)
        return find_most_pieces(cli, board, error);
    if (sequence->subject == SUBJECT_EACH_COLUMN)
        return mirror_columns(board, error);
    if (needs_classes(sequence))
        return find_figure(board, error);
    const u128 *const terms = sequence->subject == SUBJECT_CONFLICTS
                                  ? row_of(result, (enum statistic)sequence->statistic)
                              : sequence->subject == SUBJECT_EACH_K ? result->answer
                                                                    : &result->count;
    for (int place = 0; place < board->row.length; place++)
        board->terms[place] = terms[place];
    return true;
}

// Holds each term against the entry's own. The verdict is that on the last.
static bool judge_terms(const struct board_terms *board, struct phrase *verdict,
                        struct error *error) {
    bool ok = true;
    for (int place = 0; ok && place < board->row.length; place++) {
        const struct published published =
            published_term(board->sequence, board->row.first_index + place);
        ok = judge_term(&published, "term", board->terms[place], verdict, error);
    }
    return ok;
}

static void describe_agreement_in_json(const struct board_terms *board, struct json *json) {
    int agreeing = 0, differing = 0;
    for (int i = 0; i < board->counts; i++) {
        agreeing += board->counted[i].result.agreement == PLANS_AGREE;
        differing += board->counted[i].result.agreement == PLANS_DIFFER;
    }
    if (differing || (agreeing && agreeing == board->counts))
        json_flag(json, "plans_agree", !differing);
    else
        json_null(json, "plans_agree");
}

static bool print_json(struct cli *cli, const struct board_terms *board, bool contradicted,
                       struct error *error) {
    const struct row row = board->row;
    struct json json = json_for(cli);
    json_text(&json, "sequence", board->sequence->name);
    json_integer(&json, "n", (uint64_t)board->n);
    json_integer(&json, "index", (uint64_t)row.first_index);
    json_flag(&json, "complete", board->complete);
    if (board->complete) {
        const bool known = published_term(board->sequence, row.first_index + row.length - 1).known;
        json_counts(&json, "terms", board->terms, row.length);
        json_text(&json, "published", contradicted ? "differs" : known ? "agrees" : "unknown");
    }
    describe_agreement_in_json(board, &json);
    if (board->counted[0].outcome.saved)
        json_text(&json, "checkpoint", board->counted[0].outcome.checkpoint.text);
    json_open_array(&json, "counts");
    for (int i = 0; i < board->counts && board->counted[i].has_result; i++) {
        struct json count = {0};
        describe_run_in_json(cli, &board->counted[i], &count);
        json_element(&json, &count);
    }
    json_close_array(&json);
    return emit_json(cli, &json, error);
}

static bool print_lines(struct cli *cli, const struct board_terms *board, struct error *error) {
    char text[(MAX_N + 1) * 64] = "";
    for (int place = 0; place < board->row.length; place++)
        APPEND(text, "%d %s\n", board->row.first_index + place,
               decimal(board->terms[place]).digits);
    return emit(cli, error, "%s", text);
}

// As for `classes`, a symmetric search goes by the name of the count that it is kept beside.
static bool print_names(struct cli *cli, const struct board_terms *board, struct error *error) {
    const bool together = needs_classes(board->sequence);
    uint64_t units_left = 0;
    for (int i = 0; i < board->counts; i++) {
        const struct run_outcome *const outcome = &board->counted[i].outcome;
        units_left += outcome->share_units - outcome->share_done;
        if (together && i + 1 < board->counts)
            continue;
        const struct problem named =
            together ? problem_of_term(board->sequence, board->n, 0) : board->problems[i];
        if (!print_dry_run(cli, &board->counted[together ? 0 : i].outcome,
                           checkpoint_name(&cli->options, &named).text, units_left, error))
            return false;
        units_left = 0;
    }
    return true;
}

// Terms are printed even if a count's last save failed, but as text never if they are in doubt.
static bool compute_board(struct cli *cli, struct board_terms *board, struct error *error) {
    const struct options *const options = &cli->options;
    bool ok = true;
    board->complete = options->shard.count <= 1 || !board->counts;
    for (int i = 0; i < board->counts; i++) {
        struct counted *const counted = &board->counted[i];
        ok = ok && count_problem(cli, &board->problems[i], counted, error) &&
             (options->dry_run || summarise(cli, counted, error));
        board->complete &= counted->has_result && has_answer(&counted->result);
    }
    if (options->dry_run)
        return ok && print_names(cli, board, error);
    if (board->complete && !find_terms(cli, board, error))
        return false;
    struct phrase verdict;
    ok = (!board->complete || judge_terms(board, &verdict, error)) && ok;
    // An ordinary count has given its own verdict already.
    if (ok && board->complete && (!board->counts || needs_classes(board->sequence)))
        report(cli->link->reporter, REMARK, "a(%d): %s", board->row.first_index, verdict.text);
    const bool contradicted = !ok && error->code == EXIT_DISAGREEMENT;
    if (options->json && (board->complete || board->counted[0].has_result))
        return print_json(cli, board, contradicted, error) && ok;
    return (!board->complete || contradicted || print_lines(cli, board, error)) && ok;
}

static void start_board(const struct options *options, const struct sequence *sequence, int n,
                        struct board_terms *board) {
    assert(n <= MAX_N);
    *board = (struct board_terms){.sequence = sequence, .n = n, .row = row_of_board(sequence, n)};
    list_counts(options, board);
}

// Everything is checked before anything is counted, so that a range does not fail half way.
static bool check_boards(const struct cli *cli, const struct sequence *sequence,
                         struct range boards, struct board_terms *board, struct error *error) {
    const struct options *const options = &cli->options;
    int terms = 0;
    for (int n = boards.last; n >= boards.first; n--) {
        start_board(options, sequence, n, board);
        terms += board->row.length;
        const struct method *method;
        if (board->counts && !choose_method(options, &board->problems[0], &method, error))
            return false;
    }
    if (!terms)
        return FAIL(error, EXIT_USAGE,
                    "%s has no term for %s, and -n is the board, not the index; `sqmpi oeis %s` "
                    "says which boards it has",
                    sequence->name, boards.is_range ? "those boards" : "that board",
                    sequence->name);
    if (sequence->subject == SUBJECT_EACH_COLUMN && options->checkpoint)
        return FAIL(error, EXIT_USAGE,
                    "--checkpoint is for one count, and a row of %s is several, each with its own",
                    sequence->name);
    if (sequence->subject == SUBJECT_MOST_PIECES &&
        (options->checkpoint || options->shard.count || options->double_check || options->method))
        return FAIL(error, EXIT_USAGE,
                    "%s is solved, not counted, so it takes no --checkpoint, --shard, "
                    "--double-check or --method",
                    sequence->name);
    return check_checkpoint_options(options, boards, error) && check_output(cli, NULL, error);
}

bool compute_terms(struct cli *cli, const struct sequence *sequence, struct range boards,
                   struct error *error) {
    struct options *const options = &cli->options;
    options->piece = sequence->piece;
    options->piece_given = true;
    options->board = sequence->board;
    options->figure = (int)sequence->figure;
    struct board_terms *const board = malloc(sizeof *board);
    if (!board)
        return FAIL_MEMORY(error);
    bool ok = check_boards(cli, sequence, boards, board, error);
    for (int n = boards.first; ok && n <= boards.last; n++) {
        start_board(options, sequence, n, board);
        ok = !board->row.length || compute_board(cli, board, error);
        for (int i = 0; i < board->counts; i++)
            free(board->counted[i].outcome.statistics);
    }
    free(board);
    return ok;
}
