// Makes the start-up check of a large board: one of its cases, with enough squares blocked that it
// takes a moment. It draws an X and a Y that surely have weight and placements. Then it blocks
// squares at random, and keeps all but the first few even columns to the colour that Y gives them.
// The job's own marks are dropped, since they might leave the case nothing.
#include "method/colours/case.h"
#include "method/scatter.h"

#include <string.h>

enum { FREE_COLUMNS = 3 }; // even ones, which either colour may take

// Whether a pattern's key begins with 01, and so is greater than any that begins with 00.
static bool has_great_key(uint32_t set, int width) {
    return has_bit(set ^ set >> 1, 0) && has_bit(set ^ set >> 1, width - 2);
}

// Enough, though not needed, for X and Y to have some weight.
static bool surely_have_weight(int n, uint32_t x, uint32_t y, bool second_plan) {
    const int width = (n + 1) / 2;
    const uint32_t x_even = every_other_bit(x);
    if (n % 2) {
        const uint32_t low = second_plan ? reversed_bits(y, width) : x_even;
        const uint32_t high = second_plan ? reversed_bits(x_even, width) : y;
        return low < reversed_bits(low, width) && high < reversed_bits(high, width) && low < high;
    }
    return has_bit(y, width - 1) == second_plan && has_great_key(y, width) != second_plan &&
           has_great_key(x_even, width) == second_plan &&
           has_great_key(every_other_bit(x >> 1), width) == second_plan;
}

// A colour whose lines are bunched together has few placements.
static bool has_long_run(uint32_t set, int width) {
    const uint32_t same = ~(set ^ set >> 1) & low_bits(width - 1);
    return same & same >> 1 & same >> 2;
}

// Light has six rows on even columns, or five on a smaller board, so that a counter under
// `stress` counts it by bit planes.
uint64_t colours_rehearsal(struct problem *problem, struct scheme scheme) {
    const int n = problem->n, evens = (n + 1) / 2;
    const int size = n < 25 ? MAX_PART_ROWS - 1 : MAX_PART_ROWS;
    const uint64_t cases = colours_case_count(n);
    uint64_t index, draws = 0;
    uint32_t x, y;
    do {
        index = scramble(++draws) % cases;
        x = rows_on_even_columns(n, index);
        y = nth_subset(evens, size, scramble(++draws) % binomial(evens, size));
    } while (bit_count(every_other_bit(x)) != size || has_long_run(x ^ ODD_LINES, n) ||
             has_long_run(y, evens) ||
             !surely_have_weight(n, x, y, scheme.variant == VARIANT_SECOND));
    memset(problem->given, 0, sizeof problem->given);
    memset(problem->blocked, 0, sizeof problem->blocked);
    scatter_blocks(problem, n < 23 ? 100 : 100 - 5 * (n - 22) / 2);
    for (int row = 0; row < n; row++)
        for (int j = FREE_COLUMNS; j < evens; j++)
            if ((int)has_bit(y, j) == row % 2)
                problem->blocked[row] |= bit_at_64(2 * j);
    if (!is_staggered(scheme))
        return index;
    // With no given queen, the plan takes an image that is its own inverse.
    *problem = colours_board(problem, scheme);
    return (index + cases - step_to_x(y)) % cases;
}
