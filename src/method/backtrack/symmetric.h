// Searches for the solutions that a half turn leaves unchanged.
#pragma once

#include "method/backtrack/search.h"

// Visits those of them that start as the search says; it may fix up to n / 2 rows. For n pieces on
// the plain board, with no blocked square.
void search_half_turn_solutions(const struct search *search);
