// The cover method's entry in the table of methods: what it can count, and how it is checked.
#include "method/cover/cover.h"

#include "method/cover/plan/size.h"
#include "method/marked.h"

enum { COUNT_OF_N_PIECES = ASKS_COUNT | WITH_N_PIECES | UNMARKED | MARKED | ANY_N };

static const struct ability abilities[] = {
    {COUNT_OF_N_PIECES | ON_FLAT_BOARD | OF_QUEENS_OR_LEAPERS, USUAL_MAX_N},
    {COUNT_OF_N_PIECES | ON_FLAT_BOARD | OF_RIDERS, MAX_N},
    {COUNT_OF_N_PIECES | ON_TORUS | OF_QUEENS_OR_LEAPERS | OF_RIDERS, MAX_N},
    {0},
};

// Queens and superqueens on the usual board have methods of their own, at every size.
static int merit(const struct problem *problem) {
    if (has_closed_line(problem))
        return MERIT_AT_ONCE;
    const bool usual_piece = !has_leap(problem->piece) || same_piece(problem->piece, SUPERQUEEN);
    return usual_piece && is_usual_board(problem) ? MERIT_SLOW : MERIT_FAST;
}

// Version 1 opens on columns or diagonals, which may be the first plan's lines or their images.
static bool second_plan_may_repeat(const struct problem *problem) {
    return symmetry_of(problem) == SYMMETRY_NONE && !ruled_out_by_polya(problem);
}

// The version with one empty case, for a board on which some row or column has no square. The
// versions before it give such a board as many cases as any other.
static int closed_version(enum variant variant) { return variant == VARIANT_SECOND ? 3 : 2; }

static int newest_version(const struct problem *problem, enum variant variant) {
    if (has_closed_line(problem) && !ruled_out_by_polya(problem))
        return closed_version(variant);
    return variant == VARIANT_SECOND && second_plan_may_repeat(problem) ? 2 : 1;
}

static struct plan_size size_of_plan(const struct problem *problem, struct scheme scheme) {
    return scheme.version == closed_version(scheme.variant) ? ONE_EMPTY_CASE
                                                            : cover_plan_size(problem);
}

static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    if (problem->board == BOARD_TORUS)
        return (struct known_answers){thorough ? 23 : 13, 13};
    return (struct known_answers){11 + problem->n % 2 + 2 * thorough, 13};
}

// The known answers are on boards too small to fill a batch of the end game. Blocking squares would
// not cut a large case down, since cover then drops the symmetry and has other cases. But an end
// game is the same on any board, so this takes a case of the smallest board that fills batches.
static uint64_t rehearsal(struct problem *problem, struct scheme scheme) {
    enum { SECOND_CLASS_OF_23 = 18 }; // that class's first case, so rule 1 has work to do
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
    .size = size_of_plan,
    .known_answers = known_answers,
    .rehearsal = rehearsal,
    .tuned = &cover_tuned,
    .plain = &cover_plain,
};
