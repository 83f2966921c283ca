// The cover method: the problems that it is good for, and how many cases it makes of them.
// docs/methods/cover.md has the rest.
#include "method/cover/cover.h"

enum { COUNT_OF_N_PIECES = ASKS_COUNT | WITH_N_PIECES | UNMARKED | MARKED | ANY_N };

static const struct ability abilities[] = {
    {COUNT_OF_N_PIECES | ON_FLAT_BOARD | OF_QUEENS_OR_LEAPERS, USUAL_MAX_N},
    {COUNT_OF_N_PIECES | ON_FLAT_BOARD | OF_RIDERS, MAX_N},
    {COUNT_OF_N_PIECES | ON_TORUS | OF_QUEENS_OR_LEAPERS | OF_RIDERS, MAX_N},
    {0},
};

// Queens and superqueens on the usual board have methods of their own, at every size.
static int merit(const struct problem *problem) {
    const bool usual_piece = !has_leap(problem->piece) || same_piece(problem->piece, SUPERQUEEN);
    return usual_piece && is_usual_board(problem) ? MERIT_SLOW : MERIT_FAST;
}

enum { ONE = 1 << 16 }; // plans must be alike on every machine, so fractions are fixed-point

// On some tori a rider's four lines are only two.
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

// Roughly the logarithm of the search's size, if each piece strikes squares at random.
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

// A case should take some hundredths of a second.
static int case_bits(const struct problem *problem) {
    enum { FEWEST = 6, MOST = 60 };
    const int per_case = problem->board == BOARD_FLAT ? 19 : problem->piece.rides ? 17 : 21;
    const int bits = search_bits(problem) - per_case;
    return bits < FEWEST ? FEWEST : bits > MOST ? MOST : bits;
}

uint64_t cover_case_count(const struct problem *problem) {
    return ruled_out_by_polya(problem) ? 1 : most_roots(problem) + bit_at_64(case_bits(problem));
}

// Version 1 opens on columns or diagonals, which may be the first plan's lines or their images.
static bool second_plan_may_repeat(const struct problem *problem) {
    return symmetry_of(problem) == SYMMETRY_NONE && !ruled_out_by_polya(problem);
}

static int newest_version(const struct problem *problem, enum variant variant) {
    return variant == VARIANT_SECOND && second_plan_may_repeat(problem) ? 2 : 1;
}

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    (void)scheme;
    return (struct plan_size){cover_case_count(problem), bounded_unit_bits(case_bits(problem) - 6),
                              symmetry_of(problem) == SYMMETRY_RING ? RING_DIVISOR : 1};
}

static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    if (problem->board == BOARD_TORUS)
        return (struct known_answers){thorough ? 23 : 13, 13};
    return (struct known_answers){11 + problem->n % 2 + 2 * thorough, 13};
}

// The known answers leave most of a batch unused. An end game is the same on any board, and blocked
// squares would lose the symmetry, so this takes a case of the least board that fills batches.
static uint64_t rehearsal(struct problem *problem, struct scheme scheme) {
    enum { SECOND_CLASS_OF_23 = 18 }; // its first case; it has earlier triples to strike
    (void)scheme;
    const bool affine = symmetry_of(problem) == SYMMETRY_AFFINE && !problem->piece.rides;
    *problem = affine ? usual_problem(23, QUEEN) : usual_problem(16, (struct piece){4, 5, true});
    problem->board = affine ? BOARD_TORUS : BOARD_FLAT;
    return affine ? SECOND_CLASS_OF_23 : 0;
}

const struct method cover_method = {
    .name = "cover",
    .last_variant = VARIANT_SECOND,
    .smallest_n = LONGEST_LEAP + 1,
    .uses_kernel = true,
    .abilities = abilities,
    .merit = merit,
    .newest_version = newest_version,
    .second_plan_may_repeat = second_plan_may_repeat,
    .size = size,
    .known_answers = known_answers,
    .rehearsal = rehearsal,
    .tuned = &cover_tuned,
    .plain = &cover_plain,
};
