// Backtracking on an empty small board, always on the row with the fewest open squares.
//
// It is kept beside exact.h for one reason. Where the local search fails, the order in which this
// one tries squares fixes the formation that each seed gives. So it never changes, and exact.h,
// which serves every other board, is free to be tuned.
#pragma once

#include "formation/solve/exact.h"
#include "formation/solve/small_board.h"

struct exhaustion {
    const struct small_board *board;
    int pieces;
    bool in_corner;                    // one of them stands on the first square
    uint64_t shuffle;                  // varies the order in which squares are tried
    bool (*keep_going)(void *context); // polled every millisecond or so
    void *context;
};

// Decides whether so many pieces fit. If they do, `found` has them.
enum fit exhaust(const struct exhaustion *task, struct placement *found);
