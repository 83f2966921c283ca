// Shared by the two counters of the cover method: what a case is.
#pragma once

#include "method/cover/least_image.h"

// What a search makes of the board's symmetries.
enum symmetry {
    SYMMETRY_NONE,   // squares are given or blocked
    SYMMETRY_RING,   // the empty flat board
    SYMMETRY_AFFINE, // the empty torus
};

static inline enum symmetry symmetry_of(const struct problem *problem) {
    return has_marked_squares(problem)     ? SYMMETRY_NONE
           : problem->board == BOARD_TORUS ? SYMMETRY_AFFINE
                                           : SYMMETRY_RING;
}

enum { RING_DIVISOR = 3 };

// All that it takes to open a problem's cases.
struct cases {
    const struct problem *problem;
    struct scheme scheme;
    enum symmetry symmetry;
    struct grid grid;
    struct triples *triples;  // these two are NULL
    struct least_image *rule; // unless the symmetry is affine
    int parts;                // of a case: the openings that it joins
    // The search has several roots, and each has a range of the openings.
    int roots;
    uint64_t first_opening[2 * MAX_N * MAX_N + 1];
};

// NULL when memory is short.
struct cases *new_cases(const struct problem *problem, struct scheme scheme);
void free_cases(struct cases *cases);

enum { TIE_PATTERNS = 8 };

// The fewest cases that new_cases can deal out.
static inline uint64_t most_roots(const struct problem *problem) {
    const enum symmetry symmetry = symmetry_of(problem);
    return (uint64_t)(symmetry == SYMMETRY_AFFINE ? most_classes(problem->n)
                      : symmetry == SYMMETRY_RING ? problem->n / 2 * TIE_PATTERNS
                                                  : 1);
}

// A part of a case is the solutions that hold the position's pieces, and no barred or blocked
// square.
struct opening {
    struct position position;
    uint64_t barred[MAX_N];
    int class;       // if the symmetry is affine, and then the rule weighs each solution
    unsigned weight; // otherwise
};

// False if the part is known to be empty. Leaves the rule in the case's class.
bool open_case(struct cases *cases, uint64_t index, int part, struct opening *opening);

// Where a search goes on from a position that has fewer than n pieces.
struct choices next_choices(const struct cases *cases, const struct opening *opening,
                            const struct position *position);

// Puts a piece on a live square. False if that is known to leave nothing to count.
bool place_piece(struct cases *cases, struct position *position, spot at);

uint64_t cover_case_count(const struct problem *problem);

extern const struct method cover_method;
extern const struct counter cover_tuned, cover_plain;
