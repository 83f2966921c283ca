// The open squares of a board: those that are not given, blocked, or attacked by a given piece.
// Only they are stored, so a search's cost follows their number and not the board's size.
//
// A line is a row, column, diagonal or antidiagonal that has an open square. Squares are numbered
// in reading order, and lines kind after kind. Two squares attack each other if they share a line,
// or if a leap joins them. For queens, with x for a square that is not open:
//
//     0 x 1      lines 0 to 2 are the rows            {0 1} {2} {3}
//     x x 2      lines 3 to 5 are the columns         {0} {3} {1 2}
//     x 3 x      lines 6 to 9 are the diagonals       {1} {2} {0} {3}
//                lines 10 to 12 are the antidiagonals {0} {1} {2 3}
#pragma once

#include "formation/marks.h"

enum line_kind { ROWS, COLUMNS, DIAGONALS, ANTIDIAGONALS, LINE_KINDS };

enum { MOST_LINES = 6 * LARGEST_BOARD, NO_SQUARE = -1 };

struct open_square {
    uint16_t row, column;      // under LARGEST_BOARD
    uint16_t line[LINE_KINDS]; // under MOST_LINES
};

// Lists of squares, end to end: list i runs from squares[start[i]] up to squares[start[i + 1]].
struct square_lists {
    int *start, *squares;
};

struct open_board {
    int n;
    int count; // of squares: a million at most
    struct open_square *squares;
    int first_line[LINE_KINDS + 1]; // by kind; the last is the number of lines
    struct square_lists on_line;    // by line
    struct square_lists leaps;      // by square: those that it attacks by a leap or ride alone
};

// The problem gives the size, piece and kind of board; its own masks are not looked at. `marks` may
// be NULL. Returns NULL when memory is short.
struct open_board *open_board_create(const struct problem *problem, const struct marks *marks);
void open_board_destroy(struct open_board *board);

static inline const int *list_begin(struct square_lists lists, int list) {
    return lists.squares + lists.start[list];
}

static inline const int *list_end(struct square_lists lists, int list) {
    return list_begin(lists, list + 1);
}

static inline int list_length(struct square_lists lists, int list) {
    return lists.start[list + 1] - lists.start[list];
}

static inline int lines_of_kind(const struct open_board *board, int kind) {
    return board->first_line[kind + 1] - board->first_line[kind];
}
