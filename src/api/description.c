#include "api/description.h"

#include "base/lines.h"
#include "formation/read/reader.h"
#include "method/registry.h"
#include "proof/classes.h"
#include "run/job.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

enum key { KEY_N, KEY_PIECE, KEY_BOARD, KEY_K, KEY_GIVEN, KEY_BLOCKED, KEY_BY, KEY_THREADS, KEYS };

static const char *const key_names[KEYS] = {"n",     "piece",   "board", "k",
                                            "given", "blocked", "by",    "threads"};

// Cuts the text into values. One may have spaces in it, and ends at the next word with an = sign.
static bool split(char *text, char *values[KEYS], struct error *error) {
    for (char *equals; (equals = strrchr(text, '='));) {
        char *name = equals;
        while (name > text && !strchr(SPACES, name[-1]))
            name--;
        *equals = '\0';
        enum key key = 0;
        while (key < KEYS && strcmp(name, key_names[key]) != 0)
            key++;
        if (key == KEYS)
            return FAIL(error, EXIT_USAGE,
                        "there is no key '%s'; write KEY=VALUE, with n, piece, board, k, given, "
                        "blocked, by or threads",
                        excerpt(name).text);
        if (values[key])
            return FAIL(error, EXIT_USAGE, "%s is given twice", name);
        values[key] = trim(equals + 1);
        *name = '\0';
    }
    return !*trim(text) || FAIL(error, EXIT_USAGE, "'%s' has no key; write KEY=VALUE, like n=12",
                                excerpt(trim(text)).text);
}

static bool read_number(char *const values[KEYS], enum key key, int least, int most, int *number,
                        struct error *error) {
    const char *at = values[key];
    u128 value;
    if (!at)
        return true;
    if (!scan_decimal(&at, &value) || *at || value < (unsigned)least || value > (unsigned)most)
        return FAIL(error, EXIT_USAGE, "%s must be %d to %d, not '%s'", key_names[key], least, most,
                    excerpt(values[key]).text);
    *number = (int)value;
    return true;
}

static bool read_board(const char *name, enum board *board, struct error *error) {
    for (*board = 0; board_name(*board); ++*board)
        if (!name || strcmp(name, board_name(*board)) == 0)
            return true;
    return FAIL(error, EXIT_USAGE, "board must be plain or torus, not '%s'", excerpt(name).text);
}

static bool read_by(const char *name, struct description *description, struct error *error) {
    for (enum figure figure = 0; figure < FIGURE_KINDS; figure++)
        if (!name || strcmp(name, figure_name(figure)) == 0) {
            description->figure = figure;
            return true;
        }
    for (enum statistic statistic = 0; statistic < STATISTICS; statistic++)
        if (strcmp(name, statistic_name(statistic)) == 0) {
            description->statistic = statistic;
            description->problem.question = &conflicts_question;
            description->problem.piece = QUEEN;
            return true;
        }
    return FAIL(error, EXIT_USAGE,
                "by must be a figure of classes, like fundamental, or a triangle of conflicts, "
                "like engaged; not '%s'",
                excerpt(name).text);
}

static bool read_piece(const char *name, struct piece *piece, struct error *error) {
    struct error cause;
    return !name || piece_named(name, piece, &cause) ||
           FAIL(error, EXIT_USAGE, "piece '%s': %s", excerpt(name).text, cause.message);
}

static bool read_squares(char *const values[KEYS], enum key key, int n, struct square_set *set,
                         struct error *error) {
    struct formation squares;
    struct error cause;
    const struct source source = {.typed = values[key],
                                  .visit = keep_formation,
                                  .context = &squares,
                                  .size = n,
                                  .marks = set,
                                  .blocked = key == KEY_BLOCKED};
    return !values[key] || read_formations(source, &cause) ||
           FAIL(error, cause.code, "%s: %s", key_names[key], cause.message);
}

static bool read_marks(char *const values[KEYS], struct problem *problem, struct error *error) {
    struct marks *const marks = calloc(1, sizeof *marks);
    if (!marks)
        return FAIL_MEMORY(error);
    const struct problem fullest = problem_of_entry(problem, entries_of(problem) - 1);
    const bool read = read_squares(values, KEY_GIVEN, problem->n, &marks->given, error) &&
                      read_squares(values, KEY_BLOCKED, problem->n, &marks->blocked, error) &&
                      check_marks(marks, &fullest, error);
    mark_problem(marks, problem);
    free(marks);
    return read;
}

static bool read_k(char *const values[KEYS], struct problem *problem, struct error *error) {
    problem->pieces = problem->n;
    if (!values[KEY_K] || !looks_like_range_of_k(values[KEY_K]))
        return read_number(values, KEY_K, 0, USUAL_MAX_N * USUAL_MAX_N, &problem->pieces, error);
    struct range_of_k range;
    if (!parse_range_of_k(values[KEY_K], &range, error))
        return false;
    apply_range_of_k(range, problem);
    return problem->n <= USUAL_MAX_N ||
           FAIL(error, EXIT_USAGE, "n must be 1 to %d for a range of k, not %d", USUAL_MAX_N,
                problem->n);
}

static bool read_values(char *const values[KEYS], struct description *description,
                        struct error *error) {
    struct problem *const problem = &description->problem;
    if (!values[KEY_N])
        return FAIL(error, EXIT_USAGE, "n is missing: write n=12");
    if (!read_by(values[KEY_BY], description, error) ||
        !read_piece(values[KEY_PIECE], &problem->piece, error) ||
        !read_board(values[KEY_BOARD], &problem->board, error))
        return false;
    const enum figure figure = description->figure;
    const bool only_count = is_count(problem) && figure == FIGURE_TOTAL;
    if (problem->board == BOARD_TORUS && (!is_count(problem) || !is_torus_figure(figure)))
        return FAIL(error, EXIT_USAGE, "by=%s needs n pieces on the empty plain board",
                    values[KEY_BY]);
    struct problem hardest = usual_problem(USUAL_MAX_N, problem->piece);
    hardest.board = problem->board;
    hardest.question = needs_total(figure) ? problem->question : search_for(figure, problem->board);
    if (!read_number(values, KEY_N, 1, largest_countable(&hardest), &problem->n, error))
        return false;
    return read_k(values, problem, error) &&
           read_number(values, KEY_THREADS, 0, MAX_THREADS, &description->threads, error) &&
           read_marks(values, problem, error) &&
           (only_count || (has_n_pieces(problem) && !has_marked_squares(problem)) ||
            FAIL(error, EXIT_USAGE, "by=%s needs n pieces on the empty %s", values[KEY_BY],
                 problem->board == BOARD_TORUS ? "torus" : "plain board"));
}

bool read_description(const char *text, struct description *description, struct error *error) {
    char *const copy = strdup(text), *values[KEYS] = {0};
    if (!copy)
        return FAIL_MEMORY(error);
    const struct problem usual = usual_problem(0, SUPERQUEEN);
    *description = (struct description){.problem = usual};
    const bool read = split(copy, values, error) && read_values(values, description, error);
    free(copy);
    return read;
}
