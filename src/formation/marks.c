#include "formation/marks.h"

bool check_marks(const struct problem *problem, enum notation notation, struct error *error) {
    struct formation given = {.n = problem->n, .notation = notation};
    for (int row = 0; row < problem->n; row++)
        for (uint64_t left = problem->given[row]; left; left &= left - 1) {
            const struct square square = {row, lowest_index(left)};
            if (has_bit(problem->blocked[row], square.column))
                return FAIL(error, EXIT_USAGE, "the square %s is both given and blocked",
                            name_square(notation, square).text);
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

bool mark_rows(const struct formation *squares, uint64_t rows[MAX_N], struct error *error) {
    if (squares->pieces > MOST_SQUARES)
        return FAIL(error, EXIT_USAGE, "it may name %d squares at most", MOST_SQUARES);
    for (int i = 0; i < squares->pieces; i++)
        rows[squares->squares[i].row] |= bit_at_64(squares->squares[i].column);
    return true;
}
