// The halves method: its cases, and the problems that it is good for. docs/methods/halves.md has
// the rest.
#include "method/halves/halves.h"

#include "base/subsets.h"
#include "method/marked.h"

uint32_t halves_bottom_columns(int n, uint64_t index) {
    const int h = n / 2;
    const uint32_t subset = nth_subset(2 * h, h, index);
    return (subset & low_bits(h)) | subset >> h << (n - h);
}

// Fitted above the longest lists found for superqueens at n = 20 to 28, and for queens up to 24.
// Those of queens bound every leaper's. No rule of symmetry shortens a marked board's.
double halves_most_listed(const struct problem *problem) {
    double halves = same_piece(problem->piece, SUPERQUEEN) ? 85000 : 270000; // at 10 rows or fewer
    for (int rows = 11; rows <= problem->n / 2; rows++)
        halves *= 0.62 * rows;
    return has_marked_squares(problem) ? 1.25 * halves : halves;
}

static const struct ability abilities[] = {
    {ASKS_COUNT | ON_USUAL_BOARD | MARKED | OF_QUEENS_OR_LEAPERS | ANY_N, HALVES_MAX_N},
    {0},
};

// Marks shorten cover's search far more than the lists of halves. Measured for two leapers at n =
// 14 to 25, the two are level when the rows with no given piece have 8 + 0.4n open squares on
// average.
static bool is_open_enough(const struct problem *problem) {
    int given = 0;
    for (int row = 0; row < problem->n; row++)
        given += problem->given[row] != 0;
    const int squares = count_open_squares(problem) - given;
    return given < problem->n && 5 * squares >= (40 + 2 * problem->n) * (problem->n - given);
}

static int merit(const struct problem *problem) {
    enum { SMALLEST_WORTH_TABLES = 12 };
    const bool suits = problem->n >= SMALLEST_WORTH_TABLES && has_leap(problem->piece) &&
                       (!has_marked_squares(problem) || is_open_enough(problem));
    return suits ? MERIT_FASTEST : MERIT_SLOW;
}

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    if (has_closed_line(problem))
        return ONE_EMPTY_CASE;
    const int n = problem->n, columns = scheme.marked ? n : n / 2 * 2;
    return (struct plan_size){binomial(columns, n / 2), bounded_unit_bits(4 * n / 3 - 16), 1};
}

// Even and odd boards take different paths, so the boards that are checked have the parity of n.
static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    const int more = problem->n % 2 + 2 * thorough;
    return (struct known_answers){10 + more, 16 + more};
}

const struct method halves_method = {
    .name = "halves",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 4,
    .uses_kernel = true,
    .abilities = abilities,
    .merit = merit,
    .size = size,
    .known_answers = known_answers,
    .rehearsal = halves_rehearsal,
    .tuned = &halves_tuned,
    .plain = &halves_plain,
};
