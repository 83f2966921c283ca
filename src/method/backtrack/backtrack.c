// The backtracking method's entry in the table of methods: what it can count, and how it is
// checked.
#include "method/backtrack/backtrack.h"

#include "method/backtrack/cases.h"
#include "method/backtrack/symmetric.h"

enum { ANY_COUNT = ASKS_COUNT | WITH_N_PIECES | WITH_K_PIECES | UNMARKED | MARKED | ANY_N };

static const struct ability abilities[] = {
    {ANY_COUNT | ON_FLAT_BOARD | OF_QUEENS_OR_LEAPERS, USUAL_MAX_N},
    {ANY_COUNT | ON_FLAT_BOARD | OF_RIDERS, MAX_N},
    {ANY_COUNT | ON_TORUS | OF_QUEENS_OR_LEAPERS | OF_RIDERS, MAX_N},
    {ASKS_CONFLICTS | ON_USUAL_BOARD | OF_QUEENS_OR_LEAPERS | OF_RIDERS | ANY_N, USUAL_MAX_N},
    {ASKS_SYMMETRIC | ON_USUAL_BOARD | OF_QUEENS_OR_LEAPERS | OF_RIDERS | ANY_N, SYMMETRIC_MAX_N},
    {0},
};

static int merit(const struct problem *problem) {
    (void)problem;
    return MERIT_FALLBACK;
}

// Version 1 has the first plan's cases, mirrored, shifted or upside down.
static bool second_plan_may_repeat(const struct problem *problem) {
    return !has_nothing_to_search(problem);
}

static int newest_version(const struct problem *problem, enum variant variant) {
    return variant == VARIANT_SECOND && second_plan_may_repeat(problem) ? 2 : 1;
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
    .abilities = abilities,
    .merit = merit,
    .newest_version = newest_version,
    .second_plan_may_repeat = second_plan_may_repeat,
    .size = backtrack_plan_size,
    .known_answers = known_answers,
    .tuned = &backtrack_tuned,
    .plain = &backtrack_plain,
};
