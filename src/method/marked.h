// The squares that n pieces may still take on a marked board. With a piece in every row, to give
// one is the same as to block the rest of its row and all that it attacks. So a counter that leaves
// out blocked squares can count any marked board.
#pragma once

#include "problem/problem.h"

// The problem with the same solutions and no given piece. A given piece's own square stays open.
// The problem must be of n pieces. It may have any piece and either board.
struct problem with_only_blocks(const struct problem *problem);

// The columns that are not blocked in a row.
static inline uint64_t open_columns(const struct problem *problem, int row) {
    return low_bits_64(problem->n) & ~problem->blocked[row];
}

// How many squares with_only_blocks leaves open.
int count_open_squares(const struct problem *problem);

// Whether each of the rows has an open square in one of the columns, and each of the columns in one
// of the rows. If not, a case that gives those columns to those rows is empty. It does not look at
// given pieces, so it is for the result of with_only_blocks.
bool lines_have_squares(const struct problem *problem, uint64_t rows, uint64_t columns);

// Whether the problem is of n pieces, and some row or column has no square left. Its count is 0.
bool has_closed_line(const struct problem *problem);
