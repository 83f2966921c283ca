// A local search for many non-attacking pieces on a large board. It proves nothing.
//
// The pieces that it holds never attack each other. A move takes a row or column that has no piece,
// puts one on its least attacked open square, and lifts the attackers. Mostly there is one, so the
// gap just moves to that piece's row and column, until it comes to a square that has none.
//
// Unlike tabu.h it looks at one line in a move, and not the whole board.
#pragma once

#include "formation/solve/open_board.h"

struct repair;

// The board must be flat, have an open square, and outlive it. NULL when memory is short.
struct repair *repair_create(const struct open_board *board, uint64_t seed);
void repair_destroy(struct repair *repair);

// Makes a move, and returns how many squares it looked at.
int repair_move(struct repair *repair);

int repair_pieces(const struct repair *repair);

// Writes each piece's column at its row. The other rows are left alone.
void repair_formation(const struct repair *repair, int *column);
