#include "method/marked.h"

#include <assert.h>
#include <stdlib.h>

// Whether a piece attacks another square, so many rows and columns away.
static bool attacks_across(const struct problem *problem, int rows, int columns) {
    const int wrap = problem->board == BOARD_TORUS ? problem->n : 0;
    return rows == 0 || columns == 0 || rows == columns || rows + columns == wrap ||
           leap_joins(problem->piece, rows, columns, wrap);
}

static void block_attacked(struct problem *problem, int from_row, int from_column) {
    for (int row = 0; row < problem->n; row++)
        for (int column = 0; column < problem->n; column++)
            if ((row != from_row || column != from_column) &&
                attacks_across(problem, abs(row - from_row), abs(column - from_column)))
                problem->blocked[row] |= bit_at_64(column);
}

struct problem with_only_blocks(const struct problem *problem) {
    assert(problem->pieces == problem->n && problem->n <= MAX_N);
    struct problem blocks = *problem;
    for (int row = 0; row < problem->n; row++) {
        blocks.given[row] = 0;
        if (problem->given[row])
            block_attacked(&blocks, row, lowest_index(problem->given[row]));
    }
    return blocks;
}

int count_open_squares(const struct problem *problem) {
    const struct problem blocks = with_only_blocks(problem);
    int squares = 0;
    for (int row = 0; row < blocks.n; row++)
        squares += bit_count(open_columns(&blocks, row));
    return squares;
}

bool lines_have_squares(const struct problem *problem, uint64_t rows, uint64_t columns) {
    uint64_t reached = 0;
    for (; rows; rows &= rows - 1) {
        const uint64_t open = open_columns(problem, lowest_index(rows)) & columns;
        if (!open)
            return false;
        reached |= open;
    }
    return reached == columns;
}

bool has_closed_line(const struct problem *problem) {
    if (problem->pieces != problem->n || !has_marked_squares(problem))
        return false;
    const struct problem blocks = with_only_blocks(problem);
    return !lines_have_squares(&blocks, low_bits_64(blocks.n), low_bits_64(blocks.n));
}
