// A board of USUAL_MAX_N rows at most, as bit masks: a row's squares are the bits of one word.
#pragma once

#include "formation/placement.h"

struct small_board {
    int n;
    bool torus;
    uint32_t open[USUAL_MAX_N]; // by row: not given, blocked, or attacked by a given piece
    // attacked[row][column][other] has the squares of row `other` that a piece on (row, column)
    // attacks. Its own square is among them.
    uint32_t attacked[USUAL_MAX_N][USUAL_MAX_N][USUAL_MAX_N];
};

void small_board_start(const struct problem *problem, struct small_board *board);

// Goes down the rows, and puts a piece at column step * row + offset mod n wherever that is open
// and safe. That often fills the torus, which no search matches.
struct placement progression(const struct small_board *board, int step, int offset);
