// Published counts. They are compared against, and never given as a result.
#pragma once

#include "base/wide.h"
#include "board/problem.h"

struct published {
    const char *sequence; // its OEIS number, or NULL if no count is on record
    u128 count;
};

// The number of placements on the problem's board, whatever its question.
struct published published_count(const struct problem *problem);
