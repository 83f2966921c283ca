// A local search for many non-attacking pieces. It finds formations that backtracking would take
// years to reach, and proves nothing.
#pragma once

#include "formation/exhaust.h"

enum {
    MAX_SQUARES = USUAL_MAX_N * USUAL_MAX_N,
    MOST_ATTACKED = 8 * USUAL_MAX_N
}; // 4 lines and 4 rides

struct tabu {
    int n, pieces;
    struct placement placement;
    uint64_t moves, draws;
    // By square, which is row * n + column:
    uint16_t attacked[MAX_SQUARES][MOST_ATTACKED]; // the squares that it attacks, itself included
    int attacked_count[MAX_SQUARES];
    uint8_t attackers[MAX_SQUARES];     // n at most
    uint16_t attacker_sum[MAX_SQUARES]; // mod 2^16, so that a lone attacker is known
    uint64_t barred_until[MAX_SQUARES]; // for ever, unless it is open
};

void tabu_start(struct tabu *tabu, const struct open_board *board, uint64_t seed);

// Adds a piece if a square is safe. Otherwise it moves one to a square that only it attacks. The
// board must have an open square.
void tabu_move(struct tabu *tabu);
