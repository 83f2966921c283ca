// Published counts. They are compared against, and never given as a result.
#pragma once

#include "base/u128.h"
#include "problem/problem.h"

struct published {
    const char *sequence; // its OEIS number, or NULL if no count is on record
    u128 count;
};

// For conflicts it is the sum of a row.
struct published published_count(const struct problem *problem);
