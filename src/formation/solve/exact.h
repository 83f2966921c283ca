// Decides whether so many pieces fit on a board's open squares, by backtracking.
//
// Going row by row, a search can fill twenty easy rows in every way before it meets the few that
// cannot be filled at all. This one learns where the trouble is. It branches on the row or column
// with the fewest squares left for each time that it has run out of them, and now and then starts
// afresh, so that its first choices are made with what it has learnt.
// docs/methods/solve.md works an example.
#pragma once

#include "formation/solve/open_board.h"

enum fit { FITS, CANNOT_FIT, UNDECIDED };

struct exact;

// The board must outlive it. The seed picks among the formations. NULL when memory is short.
struct exact *exact_create(const struct open_board *board, uint64_t seed);
void exact_destroy(struct exact *search);

// Searches for that many pieces until it has looked at about `work` squares. A later call for the
// same number goes on from there; one for another number starts again.
enum fit exact_search(struct exact *search, int pieces, uint64_t work);

// After FITS, writes each piece's column at its row. The other rows are left alone.
void exact_formation(const struct exact *search, int *column);
