// A case's number, in base n, has a digit for each of some rows: the column of that row's piece.
// Frozen: see cases.h.
#include "method/turns/cases.h"

#include <assert.h>

// A quarter turn moves the pieces in fours, but for one in the centre.
static bool has_no_solution(const struct problem *problem) {
    return ruled_out_by_polya(problem) ||
           (!counts_half_turns(problem->question) && problem->n % 4 > 1);
}

// A quarter turn's search is half as deep as a half turn's, and the torus has fewer solutions.
static int unit_bits(const struct problem *problem) {
    if (!counts_half_turns(problem->question))
        return bounded_unit_bits(problem->n - 29);
    return bounded_unit_bits(problem->board == BOARD_TORUS ? problem->n - 23
                                                           : 3 * problem->n / 2 - 31);
}

// Enough rows for some tens of cases in a unit, since most are empty; but only rows of the top
// half.
static int fixed_rows(const struct problem *problem, uint64_t *cases) {
    int rows = 0;
    for (*cases = 1; rows < problem->n / 2 && *cases < (uint64_t)32 << unit_bits(problem); rows++)
        *cases *= (uint64_t)problem->n;
    assert(rows <= MOST_FIXED);
    return rows;
}

struct plan_size turns_plan_size(const struct problem *problem, struct scheme scheme) {
    (void)scheme;
    uint64_t cases = 1;
    if (!has_no_solution(problem))
        fixed_rows(problem, &cases);
    return (struct plan_size){cases, unit_bits(problem), 1};
}

struct turns_case find_turns_case(const struct problem *problem, enum variant variant,
                                  uint64_t index) {
    if (has_no_solution(problem))
        return (struct turns_case){0};
    const int n = problem->n;
    const bool second = variant == VARIANT_SECOND;
    uint64_t cases, digits = index;
    struct turns_case found = {.fixed = fixed_rows(problem, &cases), .weight = 1};
    for (int i = 0; i < found.fixed; i++, digits /= (uint64_t)n)
        found.squares[i] = (struct square){second ? n / 2 - 1 - i : i, (int)(digits % (uint64_t)n)};
    if (found.fixed) {
        const int column = found.squares[0].column, mirrored = n - 1 - column;
        found.weight = column == mirrored ? 1 : (column < mirrored) != second ? 2 : 0;
    }
    const uint64_t shift = second ? cases - 1 - index : index, shifts = (uint64_t)n * (uint64_t)n;
    assert(!counts_shifts(problem->question) || cases >= shifts);
    if (counts_shifts(problem->question) && shift < shifts)
        found.shift = (struct square){(int)shift / n, (int)shift % n};
    return found;
}
