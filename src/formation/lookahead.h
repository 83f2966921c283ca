// Lists the placements on a board with given or blocked squares.
//
// The search in search.h sees that a row has no square left only when it gets there, and never sees
// it of a column. So the upper rows are filled here, where the open squares of every row below are
// kept, and that search is handed only the last few pieces of each start that may still work.
#pragma once

#include "formation/search.h"

// Visits what search_placements would, in the same order. The search needs both of its functions
// and no fixed rows, and its board has USUAL_MAX_N rows at most. False when memory is short.
bool list_looking_ahead(const struct search *search);
