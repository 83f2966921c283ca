// The given and blocked squares of a board of any size up to LARGEST_BOARD.
#pragma once

#include "formation/formation.h"

enum { ROW_WORDS = (LARGEST_BOARD + 63) / 64 };

// A bit for each square: column c is bit c % 64 of its row's word c / 64.
struct square_set {
    int count;
    uint64_t rows[LARGEST_BOARD][ROW_WORDS];
};

// Too large for a stack: take it from calloc. It has no size of its own, so it serves every board
// of a range. The functions that read it take NULL for a board with no marks.
struct marks {
    struct square_set given, blocked;
    enum notation notation; // in which messages name the given pieces
};

static inline bool has_square(const struct square_set *set, int row, int column) {
    return has_bit(set->rows[row][column / 64], column % 64);
}

static inline bool is_given(const struct marks *marks, int row, int column) {
    return marks && has_square(&marks->given, row, column);
}

static inline bool is_blocked(const struct marks *marks, int row, int column) {
    return marks && has_square(&marks->blocked, row, column);
}

// The column of the row's given piece, or NO_PIECE. After check_marks, a row has one at most.
int given_column(const struct marks *marks, int row);

void add_square(struct square_set *set, struct square square);

// Refuses a square that is both, given pieces that attack each other, and more of them than are to
// be placed. The squares must be on the problem's board, whose own masks are not looked at.
bool check_marks(const struct marks *marks, const struct problem *problem, struct error *error);

// Fills the problem's own masks, unless its board is larger than MAX_N and they cannot hold it.
void mark_problem(const struct marks *marks, struct problem *problem);
