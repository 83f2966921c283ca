// Finds the most pieces that fit on a board, around its given and blocked squares.
#pragma once

#include "formation/marks.h"

struct solution {
    int column[LARGEST_BOARD]; // by row, or NO_PIECE
    int pieces;                // the given ones included
    int most_possible;         // as far as is proved; it equals `pieces` if that is the most
};

struct solving {
    const struct problem *board; // with the marks in its own masks too, if they can hold them
    const struct marks *marks;   // or NULL
    bool only_complete;          // stop once it is proved that n pieces do not fit
    int seed;                    // for a random formation; or -1
    // Polled every millisecond or so, with the best so far. It returns false to give up.
    bool (*keep_going)(void *context, const struct solution *so_far);
    void *context;
};

// The largest board that it takes for this piece and kind of board.
int largest_solvable(struct piece piece, enum board board);

// The same task gives the same formation, which has passed is_sound. It fails if memory is short,
// or if the formation does not pass.
bool solve(const struct solving *task, struct solution *solution, struct error *error);

// Whether the solution has as many pieces as it says, the given ones among them, with none blocked
// or attacked. It tests each pair, and shares no table with the searches.
bool is_sound(const struct solving *task, const struct solution *solution);
