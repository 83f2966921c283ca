#include "formation/marks.h"

int given_column(const struct marks *marks, int row) {
    for (int word = 0; marks && word < ROW_WORDS; word++)
        if (marks->given.rows[row][word])
            return 64 * word + lowest_index(marks->given.rows[row][word]);
    return NO_PIECE;
}

void add_square(struct square_set *set, struct square square) {
    set->count += !has_square(set, square.row, square.column);
    set->rows[square.row][square.column / 64] |= bit_at_64(square.column % 64);
}

bool check_marks(const struct marks *marks, const struct problem *problem, struct error *error) {
    if (!marks)
        return true;
    struct formation given = {.n = problem->n, .notation = marks->notation};
    for (int row = 0; row < problem->n; row++)
        for (int word = 0; word < ROW_WORDS; word++)
            for (uint64_t left = marks->given.rows[row][word]; left; left &= left - 1) {
                const struct square square = {row, 64 * word + lowest_index(left)};
                if (is_blocked(marks, row, square.column))
                    return FAIL(error, EXIT_USAGE, "the square %s is both given and blocked",
                                name_square(marks->notation, square).text);
                add_piece(&given, square);
            }
    struct attacking_pair pair = {0};
    if (next_attack(problem, &given, &pair))
        return FAIL(error, EXIT_USAGE, "the given pieces %s on the %dx%d %s",
                    describe_attack(problem, &given, pair).text, problem->n, problem->n,
                    board_noun(problem->board));
    return given.pieces <= problem->pieces ||
           FAIL(error, EXIT_USAGE,
                "%d pieces are given, and only %d are to be placed, the given ones included",
                given.pieces, problem->pieces);
}

void mark_problem(const struct marks *marks, struct problem *problem) {
    _Static_assert(MAX_N <= 64, "a problem's row is one word");
    for (int row = 0; marks && problem->n <= MAX_N && row < problem->n; row++) {
        problem->given[row] = marks->given.rows[row][0];
        problem->blocked[row] = marks->blocked.rows[row][0];
    }
}
