// An upper bound on the pieces that fit. Each piece pairs a row with a column, and no two share
// either, so there are no more pieces than a largest matching has pairs. That shows at once that 17
// rows cannot share 16 columns, which a search would take years to see.
#pragma once

#include "formation/solve/open_board.h"

// The least of the largest matchings between each two kinds of line.
int matching_bound(const struct open_board *board);
