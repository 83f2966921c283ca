// What a case of the turns method holds. Released plans depend on this, so it is frozen.
#pragma once

#include "formation/placement.h"
#include "method/method.h"

enum { MOST_FIXED = 6 };

struct turns_case {
    // Of the solutions that a turn keeps, it holds those with pieces on these squares, at this
    // weight.
    int fixed;
    struct square squares[MOST_FIXED];
    unsigned weight;
    // It also holds all the solutions that one shift of the torus keeps, unless the shift is (0,
    // 0).
    struct square shift;
};

struct plan_size turns_plan_size(const struct problem *problem, struct scheme scheme);

struct turns_case find_turns_case(const struct problem *problem, enum variant variant,
                                  uint64_t index);
