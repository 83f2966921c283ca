// Settles whether so many more pieces fit on a board's open squares. Unlike the row-by-row search
// it takes the tightest row first, which is what shows quickly that a placement cannot be
// completed.
#pragma once

#include "formation/placement.h"

// A row's squares are 32 bits, and a board's diagonals 63.
struct open_board {
    int n; // USUAL_MAX_N at most
    bool torus;
    uint32_t open[USUAL_MAX_N];
    uint32_t attacked[USUAL_MAX_N][USUAL_MAX_N][USUAL_MAX_N]; // from a row and column, by row
};

// The open squares are those that are not given, blocked, or attacked by a given piece.
void open_up(const struct problem *problem, struct open_board *board);

// No more pieces than this fit: by matching each two of rows, columns and both diagonals.
int matching_bound(const struct open_board *board);

struct exhaustion {
    const struct open_board *board;
    int pieces;
    bool in_corner;                    // one of them stands on the first square
    uint64_t shuffle;                  // varies the order in which squares are tried
    bool (*keep_going)(void *context); // polled every millisecond or so
    void *context;
};

enum finding { FOUND, NONE_EXISTS, CUT_SHORT };

enum finding exhaust(const struct exhaustion *task, struct placement *found);
