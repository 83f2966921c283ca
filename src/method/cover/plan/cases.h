// Turns the number of a case into its *opening*: the pieces that all of its solutions hold, and the
// squares that none may. Both counters start from it, so a fault here would mislead both;
// tests/unit/test_cover_openings.c holds the openings against the oracle.
//
// Frozen: released plans depend on exactly what this file computes.
#pragma once

#include "method/cover/plan/size.h"

// The tables that a problem's cases are opened from.
struct cover_cases {
    const struct problem *problem;
    struct scheme scheme;
    enum cover_symmetry symmetry;
    struct grid grid;
    struct triples *triples; // NULL unless the symmetry is affine
    int parts;               // the openings that make up one case: 1, or 2 in version 2
    // Part p of case i is opening number i * parts + p. Root r has the numbers from
    // first_opening[r] up to, but not including, first_opening[r + 1].
    int roots;
    uint64_t first_opening[MOST_CLASSES + 1];
};

// The problem must outlive the result. NULL when memory is short.
struct cover_cases *new_cases(const struct problem *problem, struct scheme scheme);
void free_cases(struct cover_cases *cases);

// It stands for the solutions that hold the position's pieces, and no barred or blocked square.
// The position's live squares may leave out more, but only what no solution with weight holds.
// Such a solution is in exactly one opening; one that weighs nothing may be in any number.
struct opening {
    struct position position;
    uint64_t barred[MAX_N]; // a bitset of columns for each row
    int class_index;        // on the empty torus, the class of triples that is being searched
    unsigned weight;        // of each solution; 1 on the empty torus, where counters weigh them
};

// False if the part is known to be empty, and then `opening` means nothing.
bool open_case(const struct cover_cases *cases, uint64_t index, int part, struct opening *opening);

// The live squares of the line to branch on, in a position that has fewer than n pieces. That is
// the tightest line, except that on the empty torus the pivot row follows the fixed triple.
struct choices next_choices(const struct cover_cases *cases, const struct opening *opening,
                            const struct position *position);
