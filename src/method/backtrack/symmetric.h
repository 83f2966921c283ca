// Searches for the solutions that a half turn leaves unchanged.
#pragma once

#include "formation/search.h"

enum { SYMMETRIC_MAX_N = 32 }; // the 2n - 1 diagonals are a 64-bit mask

// Visits those of them that start as the search says; it may fix up to n / 2 rows. For n pieces on
// the empty, flat board.
void search_half_turn_solutions(const struct search *search);
