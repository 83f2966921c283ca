// Chooses how many cases a problem gets, so that each takes some hundredths of a second. Timing a
// search would give each machine another plan, so the search's size is predicted by a model.
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/cover/plan/size.h"

enum { ONE = 1 << 16 }; // plans must be alike on every machine, so fractions are fixed-point

// The number of lines through a square of the torus. At some sizes a rider's four are only two.
static int torus_families(const struct problem *problem) {
    const int near = problem->piece.near * problem->piece.near;
    const int far = problem->piece.far * problem->piece.far;
    if (!problem->piece.rides)
        return QUEEN_FAMILIES;
    const bool coincide = (far + near) % problem->n == 0 || (far - near) % problem->n == 0;
    return coincide ? MOST_FAMILIES - 2 : MOST_FAMILIES;
}

// The share of a line's live squares that outlast a piece, when `left` pieces are still to place.
// The flat board's figures are fitted to measured searches.
static uint64_t survival(const struct problem *problem, uint64_t left) {
    const struct piece piece = problem->piece;
    const uint64_t n = (uint64_t)problem->n, by_line = ONE * (left - 1) / left;
    uint64_t share = by_line;
    if (problem->board == BOARD_TORUS) {
        for (int family = 2; family < torus_families(problem); family++)
            share = share * by_line / ONE;
    } else {
        share -= share * 7 / (5 * n);
        if (piece.rides)
            share -= share * 11 / ((uint64_t)(piece.near + 2 * piece.far) * n);
    }
    const bool leaps = has_leap(piece) && !piece.rides && symmetry_of(problem) != SYMMETRY_AFFINE;
    return leaps ? share - share * 6 / (n * n) : share;
}

// Roughly log2 of the search tree's size, if each piece struck squares at random and the tightest
// line had 3/4 of the mean number of live squares. The ring saves a factor of 8.
static int search_bits(const struct problem *problem) {
    const int n = problem->n;
    int placed = symmetry_of(problem) == SYMMETRY_AFFINE ? PIVOT_PIECE : 0, open = 0, bits = 0;
    for (int row = 0; row < n; row++) {
        placed += problem->given[row] != 0;
        open += n - bit_count(problem->blocked[row]);
    }
    uint64_t per_line = (uint64_t)(ONE * open / n), size = ONE;
    for (int piece = 0; piece < n && per_line > ONE; piece++) {
        const uint64_t tightest = per_line * 3 / 4;
        if (piece >= placed && tightest > ONE)
            size = size * tightest / ONE;
        for (; size >= 2 * (uint64_t)ONE; size /= 2)
            bits++;
        per_line = per_line * survival(problem, (uint64_t)(n - piece)) / ONE;
    }
    return symmetry_of(problem) == SYMMETRY_RING ? bits - 3 : bits;
}

// log2 of the number of cases. `per_case` is log2 of the tree that one case should search.
static int case_bits(const struct problem *problem) {
    enum { FEWEST = 6, MOST = 60 };
    const int per_case = problem->board == BOARD_FLAT ? 19 : problem->piece.rides ? 17 : 21;
    const int bits = search_bits(problem) - per_case;
    return bits < FEWEST ? FEWEST : bits > MOST ? MOST : bits;
}

struct plan_size cover_plan_size(const struct problem *problem) {
    enum { CASE_BITS_IN_A_UNIT = 6 };
    const int bits = case_bits(problem);
    return (struct plan_size){
        .cases = ruled_out_by_polya(problem) ? 1 : most_roots(problem) + bit_at_64(bits),
        .unit_bits = bounded_unit_bits(bits - CASE_BITS_IN_A_UNIT),
        .divisor = symmetry_of(problem) == SYMMETRY_RING ? RING_DIVISOR : 1};
}
