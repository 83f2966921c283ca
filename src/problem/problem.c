#include "problem/problem.h"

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
    return problem->board == BOARD_FLAT && problem->pieces == problem->n &&
           !has_marked_squares(problem);
}

u128 tally_count(const struct problem *problem, const u128 *tally) {
    u128 count = 0;
    for (int i = 0; i < counting_entries(problem->question, problem->n); i++)
        count += tally[i];
    return count;
}

const char *board_name(enum board board) {
    return board == BOARD_FLAT ? "plain" : board == BOARD_TORUS ? "torus" : NULL;
}

struct phrase describe_problem(const struct problem *problem) {
    struct phrase phrase = {0};
    APPEND(phrase.text, "%s%d %s", problem->question->opening, problem->pieces,
           (problem->pieces == 1 ? piece_name : piece_plural)(problem->piece).text);
    if (problem->board == BOARD_TORUS || problem->pieces != problem->n)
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
