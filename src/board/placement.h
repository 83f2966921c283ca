// Pieces on a board. Rows and columns are numbered from 0 here, and from 1 for people.
#pragma once

#include "board/problem.h"

enum { NO_PIECE = -1 };

// At most one piece in each row.
struct placement {
    int n;
    int column[MAX_N]; // or NO_PIECE
};
