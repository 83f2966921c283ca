// A local search for many non-attacking pieces on a small board. It finds formations that
// backtracking would take years to reach, and proves nothing.
//
// The pieces that it holds never attack each other. A move puts a piece on the least attacked
// square of the whole board, and lifts its attackers. A square that has just lost its piece is
// barred, or "tabu", for a few moves, so that the search does not go in circles.
//
// Its moves fix the formation that each seed gives on an empty board, so they never change.
#pragma once

#include "formation/solve/small_board.h"

enum {
    MAX_SQUARES = USUAL_MAX_N * USUAL_MAX_N,
    MOST_ATTACKED = 8 * USUAL_MAX_N, // along a queen's four lines and a rider's four
};

struct tabu {
    int n, pieces;
    struct placement placement;
    uint64_t moves, draws; // so far; the draws are of random numbers, counted on from the seed
    // By square, which is row * n + column:
    uint16_t attacked[MAX_SQUARES][MOST_ATTACKED]; // the squares that it attacks, itself included
    int attacked_count[MAX_SQUARES];
    uint8_t attackers[MAX_SQUARES];     // the pieces that attack it, n at most
    uint16_t attacker_sum[MAX_SQUARES]; // of their squares, mod 2^16: it names a lone attacker
    uint64_t barred_until[MAX_SQUARES]; // a move; a square that is not open is barred for ever
};

void tabu_start(struct tabu *tabu, const struct small_board *board, uint64_t seed);

// Adds a piece if a square is safe. Otherwise it moves one to a square that only it attacks. The
// board must have an open square.
void tabu_move(struct tabu *tabu);
