// The turns method's entry in the table of methods: what it can count, and how it is checked.
#include "method/turns/turns.h"

#include "method/turns/cases.h"

enum { ANY_PIECE = WITH_N_PIECES | UNMARKED | OF_QUEENS_OR_LEAPERS | OF_RIDERS | ANY_N };

static const struct ability abilities[] = {
    {ASKS_SYMMETRIC | ASKS_QUARTER_TURN | ON_FLAT_BOARD | ANY_PIECE, MAX_N},
    {ASKS_SHIFTS | ASKS_QUARTER_TURN | ON_TORUS | ANY_PIECE, MAX_N},
    {0},
};

static int merit(const struct problem *problem) {
    (void)problem;
    return MERIT_FASTEST;
}

// These boards have solutions that a quarter turn keeps.
static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    const int odd = problem->n % 2 || problem->board == BOARD_TORUS;
    return (struct known_answers){(thorough ? 16 : 12) + odd, 16 + odd};
}

const struct method turns_method = {
    .name = "turns",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 1,
    .uses_kernel = true,
    .abilities = abilities,
    .merit = merit,
    .size = turns_plan_size,
    .known_answers = known_answers,
    .tuned = &turns_tuned,
    .plain = &turns_plain,
};
