// The colours method: its cases, and the problems that it is good for. docs/methods/colours.md has
// the rest.
#include "method/colours/colours.h"

#include "method/marked.h"

static const struct ability abilities[] = {
    {ASKS_COUNT | ASKS_CONFLICTS | ON_USUAL_BOARD | OF_QUEENS | OF_SUPERQUEENS | ANY_N,
     COLOURS_MAX_N},
    {ASKS_COUNT | ON_FLAT_BOARD | WITH_N_PIECES | MARKED | OF_QUEENS | OF_SUPERQUEENS | ANY_N,
     COLOURS_MAX_N},
    {0},
};

// Blocked squares save colours little, and cover much. By measurement from n = 12 to 26, colours is
// the faster when the m rows without a given queen have over 8 + 3m/8 open squares each on average.
static bool is_open_enough(const struct problem *problem) {
    int given = 0;
    for (int row = 0; row < problem->n; row++)
        given += problem->given[row] != 0;
    const int rows = problem->n - given;
    return 8 * (count_open_squares(problem) - given) > rows * (64 + 3 * rows);
}

static int merit(const struct problem *problem) {
    enum { SMALLEST_WORTH_TABLES = 12 };
    if (has_marked_squares(problem))
        return !has_leap(problem->piece) && is_open_enough(problem) ? MERIT_FASTER : MERIT_SLOW;
    return problem->n >= SMALLEST_WORTH_TABLES ? MERIT_FASTER : MERIT_SLOW;
}

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    const int n = problem->n;
    if (has_closed_line(problem))
        return ONE_EMPTY_CASE;
    return (struct plan_size){colours_case_count(n), bounded_unit_bits(4 * n / 3 - 16),
                              scheme.marked ? 1 : TWELFTHS};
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
