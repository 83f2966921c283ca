// The backtracking method. A case says where the first few pieces stand, in reading order: its
// number has a digit for each, made of the empty rows before the piece and its column.
#include "method/backtrack/backtrack.h"

#include "method/backtrack/symmetric.h"

static uint64_t digit_base(const struct problem *problem) {
    return (uint64_t)problem->n * (uint64_t)(problem->n - problem->pieces + 1);
}

static bool is_trivial(const struct problem *problem) {
    return problem->pieces == 0 || problem->pieces > problem->n || ruled_out_by_polya(problem);
}

static int unit_bits(const struct problem *problem) {
    const int n = problem->n, k = problem->pieces;
    if (problem->question->symmetric)
        return bounded_unit_bits(n - 16); // these searches are half as deep
    return bounded_unit_bits(k >= n ? 4 * n / 3 - 16 : 2 * k < n - 2 ? 2 * k : n - 2);
}

// Enough for some tens of cases in a unit, since symmetry and attacks leave most of them empty.
static int fixed_pieces(const struct problem *problem) {
    if (is_trivial(problem))
        return 0;
    const uint64_t wanted = (uint64_t)32 << unit_bits(problem);
    int fixed = 1;
    for (uint64_t cases = digit_base(problem); cases < wanted && fixed < problem->pieces / 2;
         fixed++)
        cases *= digit_base(problem);
    return fixed;
}

// How many placements stand behind one whose i-th piece is in this column. On the flat board the
// first piece keeps to the left half. On the torus it keeps to column 0, and the second to a half.
static unsigned symmetry_weight(const struct problem *problem, int piece, int column) {
    const bool torus = problem->board == BOARD_TORUS;
    if (torus && piece == 0)
        return column == 0 ? (unsigned)problem->n : 0;
    if (piece != (torus ? 1 : 0))
        return 1;
    const int mirrored = torus ? problem->n - column : problem->n - 1 - column;
    return column < mirrored ? 2 : column == mirrored;
}

// The second plan keeps other images: on the flat board the last piece that a case fixes keeps to
// the right half, and on the torus the first keeps to column n - 1 and the last to a half.
static unsigned second_weight(const struct problem *problem, int piece, int fixed, int column) {
    const bool torus = problem->board == BOARD_TORUS;
    if (piece == 0 && torus)
        return symmetry_weight(problem, 0, problem->n - 1 - column);
    return piece == fixed - 1 ? symmetry_weight(problem, torus, problem->n - 1 - column) : 1;
}

struct opening backtrack_opening(const struct problem *problem, enum variant variant,
                                 uint64_t index) {
    const int fixed = fixed_pieces(problem);
    const bool symmetric = !has_marked_squares(problem);
    int spare_rows = problem->n - problem->pieces;
    struct opening opening = {.weight = 1};
    for (int piece = 0; piece < fixed && opening.weight; piece++, index /= digit_base(problem)) {
        const int digit = (int)(index % digit_base(problem)), column = digit % problem->n;
        for (int empty = digit / problem->n; empty > 0; empty--) {
            if (spare_rows-- == 0)
                return (struct opening){0};
            opening.placement.column[opening.rows++] = NO_PIECE;
        }
        opening.placement.column[opening.rows++] = column;
        if (symmetric)
            opening.weight *= variant == VARIANT_FIRST
                                  ? symmetry_weight(problem, piece, column)
                                  : second_weight(problem, piece, fixed, column);
    }
    return opening;
}

struct problem backtrack_board(const struct problem *problem, enum variant variant) {
    struct problem board = *problem;
    const int last = problem->n - 1;
    for (int row = 0; variant == VARIANT_SECOND && row <= last; row++) {
        board.given[row] = problem->given[last - row];
        board.blocked[row] = problem->blocked[last - row];
    }
    return board;
}

static const char *objection(const struct problem *problem) {
    if (problem->question->symmetric && problem->n > SYMMETRIC_MAX_N)
        return "it needs a board of at most 32x32";
    return is_count(problem) || is_usual_board(problem)
               ? NULL
               : "it needs N pieces on the plain board, with no square given or blocked";
}

static int merit(const struct problem *problem) {
    (void)problem;
    return MERIT_FALLBACK;
}

// Version 1 has the first plan's cases, mirrored, shifted or upside down.
static bool second_plan_may_repeat(const struct problem *problem) { return !is_trivial(problem); }

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    (void)scheme;
    uint64_t cases = 1;
    for (int fixed = fixed_pieces(problem); fixed > 0; fixed--)
        cases *= digit_base(problem);
    return (struct plan_size){cases, unit_bits(problem), 1};
}

// The torus has no solution on most sizes.
static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    if (problem->board == BOARD_TORUS)
        return (struct known_answers){thorough ? 13 : 11, 13};
    return (struct known_answers){10 + problem->n % 2 + 2 * thorough, 11};
}

const struct method backtrack_method = {
    .name = "backtrack",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 1,
    .objection = objection,
    .merit = merit,
    .second_plan_may_repeat = second_plan_may_repeat,
    .size = size,
    .known_answers = known_answers,
    .tuned = &backtrack_tuned,
    .plain = &backtrack_plain,
};
