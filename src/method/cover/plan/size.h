// Which symmetry a problem's search uses, and how many roots and cases it has.
//
// Frozen: released plans depend on exactly what this file computes.
#pragma once

#include "method/cover/plan/triples.h"

// What a search makes of the board's symmetries.
enum cover_symmetry {
    SYMMETRY_NONE,   // squares are given or blocked
    SYMMETRY_RING,   // the empty flat board
    SYMMETRY_AFFINE, // the empty torus
};

static inline enum cover_symmetry symmetry_of(const struct problem *problem) {
    return has_marked_squares(problem)     ? SYMMETRY_NONE
           : problem->board == BOARD_TORUS ? SYMMETRY_AFFINE
                                           : SYMMETRY_RING;
}

enum {
    RING_DIVISOR = 3, // a weight may be 8/3, so the ring's weights and tallies are in thirds
    TIE_PATTERNS = 8, // the subsets of the ring's other three sides, which may tie with the top
};

// An upper bound on the number of roots. It is exact except on the empty torus.
static inline uint64_t most_roots(const struct problem *problem) {
    const enum cover_symmetry symmetry = symmetry_of(problem);
    return (uint64_t)(symmetry == SYMMETRY_AFFINE ? most_classes(problem->n)
                      : symmetry == SYMMETRY_RING ? problem->n / 2 * TIE_PATTERNS
                                                  : 1);
}

// The same for both plans, in every version.
struct plan_size cover_plan_size(const struct problem *problem);
