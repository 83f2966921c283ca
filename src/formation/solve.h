// Finds the most pieces that fit on a board.
#pragma once

#include "formation/search.h"

struct solution {
    struct placement formation;
    int pieces;
    int most_possible; // as far as is proved; it equals `pieces` if that is the most
};

// `keep_going` is polled every millisecond or so with the context, and returns false to give up.
struct solution solve(const struct problem *board, bool (*keep_going)(void *context),
                      void *context);
