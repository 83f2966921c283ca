// Fills a large, empty, flat board with queens or leapers. It starts from a random column for each
// row, and swaps the columns of two rows whenever that adds no attack (after Sosic and Gu).
//
// Its swaps fix the formation that each seed gives on an empty board, so they never change.
#pragma once

#include "formation/formation.h"

// The board must be larger than USUAL_MAX_N. Solutions abound there, so it takes milliseconds.
void fill_by_swaps(int n, struct piece piece, uint64_t seed, int column[LARGEST_BOARD]);
