// Shared by the two counters of the backtracking method.
#pragma once

#include "formation/placement.h"
#include "method/method.h"

// The first rows of a case.
struct opening {
    int rows;
    struct placement placement;
    unsigned weight; // zero if the case can be skipped, and then the rows mean nothing
};

struct opening backtrack_opening(const struct problem *problem, enum variant variant,
                                 uint64_t index);

// The board that a plan searches. The second turns given and blocked squares upside down.
struct problem backtrack_board(const struct problem *problem, enum variant variant);

extern const struct method backtrack_method;
extern const struct counter backtrack_tuned, backtrack_plain;
