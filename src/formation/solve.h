// Finds the most pieces that fit on a board, around its given and blocked squares.
#pragma once

#include "formation/formation.h"

struct solution {
    int column[LARGEST_BOARD]; // by row, or NO_PIECE
    int pieces;                // the given ones included
    int most_possible;         // as far as is proved; it equals `pieces` if that is the most
};

struct solving {
    const struct problem *board;
    int seed;                          // for a random formation; or -1
    bool (*keep_going)(void *context); // polled every millisecond or so; false to give up
    void *context;
};

// The largest board that it takes for this piece and kind of board.
int largest_solvable(struct piece piece, enum board board, bool marked);

// The same task gives the same formation. It fails only when memory is short.
bool solve(const struct solving *task, struct solution *solution, struct error *error);
