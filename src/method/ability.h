// What a method can count. It lists its abilities, and is refused everything else. So a question, a
// board or a kind of piece that is added later goes to no method until that method names it.
#pragma once

#include "problem/problem.h"

// A problem has exactly one trait from each group.
// clang-format off
enum trait {
    ASKS_COUNT = 1 << 0, ASKS_SYMMETRIC = 1 << 1, ASKS_CONFLICTS = 1 << 2,
        ASKS_QUARTER_TURN = 1 << 20, ASKS_SHIFTS = 1 << 21,
    ON_FLAT_BOARD = 1 << 3, ON_TORUS = 1 << 4,
    WITH_N_PIECES = 1 << 5, WITH_K_PIECES = 1 << 6, // K is any number but N
        WITH_RANGE_OF_K = 1 << 15,
    UNMARKED = 1 << 7, MARKED = 1 << 8,             // some square is given or blocked
    OF_QUEENS = 1 << 9, OF_SUPERQUEENS = 1 << 10, OF_OTHER_LEAPERS = 1 << 11, OF_RIDERS = 1 << 12,
    EVEN_N = 1 << 13, ODD_N = 1 << 14,
    UNKNOWN_TRAIT = 1 << 30, // in place of one that is missing above; no method has it
};
// clang-format on

// Sets of traits that many methods take.
enum {
    ANY_N = EVEN_N | ODD_N,
    OF_QUEENS_OR_LEAPERS = OF_QUEENS | OF_SUPERQUEENS | OF_OTHER_LEAPERS,
    ON_USUAL_BOARD = ON_FLAT_BOARD | WITH_N_PIECES | UNMARKED,
};

// The problems that have no trait but these, on boards up to this size. A list of abilities ends
// with {0}.
struct ability {
    unsigned traits;
    int largest_n;
};

// The largest board on which some ability covers the problem, or 0. The size of the
// problem's own board does not matter, except that it is even or odd. Those of its traits that are
// in `waived` are left out of account.
int largest_n_of(const struct ability *abilities, const struct problem *problem, unsigned waived);

// For a problem that no ability covers: what the nearest one lacks, like "it takes no riders".
struct short_text explain_inability(const struct ability *abilities, const struct problem *problem);
