// The colours method: its cases, and the problems that it is good for. docs/methods/colours.md has
// the rest.
#include "method/colours/colours.h"

static const struct ability abilities[] = {
    {ASKS_COUNT | ASKS_CONFLICTS | ON_USUAL_BOARD | OF_QUEENS | OF_SUPERQUEENS | ANY_N,
     COLOURS_MAX_N},
    {0},
};

static int merit(const struct problem *problem) {
    enum { SMALLEST_WORTH_TABLES = 12 };
    return problem->n >= SMALLEST_WORTH_TABLES ? MERIT_FASTER : MERIT_SLOW;
}

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    (void)scheme;
    const int n = problem->n;
    return (struct plan_size){binomial(n, (n + 1) / 2), bounded_unit_bits(4 * n / 3 - 16),
                              TWELFTHS};
}

// Even and odd boards take different paths.
static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    const int more = problem->n % 2 + 2 * thorough;
    return (struct known_answers){10 + more, 16 + more};
}

const struct method colours_method = {
    .name = "colours",
    .other_spelling = "colors",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 4,
    .uses_kernel = true,
    .abilities = abilities,
    .merit = merit,
    .size = size,
    .known_answers = known_answers,
    .rehearsal = colours_rehearsal,
    .tuned = &colours_tuned,
    .plain = &colours_plain,
};
