#include "problem/problem.h"

#include <string.h>
#include <strings.h>

static int count_squares(const uint64_t rows[MAX_N]) {
    int squares = 0;
    for (int row = 0; row < MAX_N; row++)
        squares += bit_count(rows[row]);
    return squares;
}

bool has_marked_squares(const struct problem *problem) {
    return count_squares(problem->given) || count_squares(problem->blocked);
}

bool is_usual_board(const struct problem *problem) {
    return problem->board == BOARD_FLAT && has_n_pieces(problem) && !has_marked_squares(problem);
}

struct problem problem_of_entry(const struct problem *problem, int entry) {
    struct problem single = *problem;
    single.pieces += has_range_of_k(problem) ? entry : 0;
    single.range_length = 0;
    return single;
}

static const char *after_spaces(const char *text) { return text + strspn(text, " \t"); }

bool looks_like_range_of_k(const char *text) {
    return strstr(text, "..") || strcasecmp(text, "all") == 0;
}

bool parse_range_of_k(const char *text, struct range_of_k *range, struct error *error) {
    *range = (struct range_of_k){.is_all = !strstr(text, "..")};
    if (range->is_all)
        return true;
    const char *const dots = strstr(text, "..");
    const char *first = after_spaces(text), *last = after_spaces(dots + 2);
    u128 least, most;
    if (!scan_decimal(&first, &least) || after_spaces(first) != dots ||
        !scan_decimal(&last, &most) || *after_spaces(last) || most > USUAL_MAX_N)
        return FAIL(error, EXIT_USAGE,
                    "a range of k is all, or two whole numbers from 0 to %d like 4..8, not '%s'",
                    USUAL_MAX_N, excerpt(text).text);
    if (least > most)
        return FAIL(error, EXIT_USAGE, "the range '%s' runs backwards", excerpt(text).text);
    range->least = (int)least;
    range->length = (int)(most - least) + 1;
    return true;
}

void apply_range_of_k(struct range_of_k range, struct problem *problem) {
    if (!is_range_of_k(range))
        return;
    problem->pieces = range.least;
    problem->range_length = range.is_all ? problem->n + 1 : range.length;
}

int entries_of(const struct problem *problem) {
    return has_range_of_k(problem) ? problem->range_length
                                   : tally_width(problem->question, problem->n);
}

int counts_of(const struct problem *problem) {
    return has_range_of_k(problem) ? problem->range_length
                                   : counting_entries(problem->question, problem->n);
}

u128 tally_count(const struct problem *problem, const u128 *tally) {
    u128 count = 0;
    for (int i = 0; i < counts_of(problem); i++)
        count += tally[i];
    return count;
}

const char *board_name(enum board board) {
    return board == BOARD_FLAT ? "plain" : board == BOARD_TORUS ? "torus" : NULL;
}

struct phrase describe_problem(const struct problem *problem) {
    struct phrase phrase = {0};
    APPEND(phrase.text, "%s%d", problem->question->opening, problem->pieces);
    if (has_range_of_k(problem))
        APPEND(phrase.text, " to %d", most_pieces(problem));
    APPEND(phrase.text, " %s",
           (most_pieces(problem) == 1 ? piece_name : piece_plural)(problem->piece).text);
    if (problem->board == BOARD_TORUS || !has_n_pieces(problem))
        APPEND(phrase.text, " on the %dx%d %s", problem->n, problem->n,
               problem->board == BOARD_TORUS ? "torus" : "board");
    const int given = count_squares(problem->given), blocked = count_squares(problem->blocked);
    if (given)
        APPEND(phrase.text, " with %d given", given);
    if (blocked)
        APPEND(phrase.text, " %s %d square%s blocked", given ? "and" : "with", blocked,
               blocked == 1 ? "" : "s");
    return phrase;
}

// Appends " [(1,3) is given]" for the first square of `rows` that `others` lacks, if there is one.
static void name_own_square(struct phrase *phrase, const uint64_t rows[MAX_N],
                            const uint64_t others[MAX_N], const char *role) {
    int row = 0;
    while (row < MAX_N && !(rows[row] & ~others[row]))
        row++;
    if (row < MAX_N)
        APPEND(phrase->text, " [(%d,%d) is %s]", row + 1,
               lowest_index(rows[row] & ~others[row]) + 1, role);
}

struct phrase contrast_problem(const struct problem *problem, const struct problem *other) {
    struct phrase phrase = describe_problem(problem);
    name_own_square(&phrase, problem->given, other->given, "given");
    name_own_square(&phrase, problem->blocked, other->blocked, "blocked");
    return phrase;
}
