// The tuned counter of halves: which halves to pair for a case, and what their pairs weigh.
// docs/methods/halves.md states the symmetry rules and proves them.
//
// A case is the set of the bottom half's h = n / 2 columns. For odd n it covers every column of the
// middle row's queen.
//
// The join only counts pairs, so it cannot weigh solutions one by one. Instead, halves that would
// give the weight 0 are not listed, and all the pairs that are left weigh the same. The exception
// is a pair whose halves both tie with the left arm's key. Those are counted by a second, tiny
// join. A marked board needs no keys: its weights are those of whole terms (marked_cases.h).
#include "method/halves/halves.h"
#include "method/halves/marked_cases.h"
#include "method/halves/pairs.h"
#include "method/marked.h"

#include <stdlib.h>

// One worker's counter.
struct halves {
    struct pair_counter counter;
    const struct problem *problem;
    bool second_plan, marked;
    struct marked_cases marked_cases; // if marked
};

// The key of the left or right arm. `pattern` has a bit for each column, the innermost highest,
// which is set if its queen is in the bottom half.
static uint32_t arm_key(uint32_t pattern, int h, bool inverted) {
    return (has_bit(pattern, h - 1) != inverted ? ~pattern : pattern) & low_bits(h - 1);
}

// Even boards, and odd ones with a queen in the centre: the arm rule.
static bool add_by_arms(struct halves *halves, uint32_t bottom_columns, u128 *tally) {
    const int n = halves->problem->n, h = n / 2;
    const bool second = halves->second_plan;
    const uint32_t left = bottom_columns & low_bits(h);
    const uint32_t left_key = arm_key(left, h, second);
    const uint32_t right_key = arm_key(reversed_bits(bottom_columns >> (n - h), h), h, second);
    if (has_bit(left, h - 1) != second || left_key < right_key)
        return true;
    const bool arms_equal = left_key == right_key;
    // The top and bottom arms matter only if every quadrant has two queens or more.
    const bool keyed = bit_count(left) >= 2 && bit_count(left) <= h - 2;
    request_halves(&halves->counter, halves->problem, bottom_columns, n % 2 ? bit_at(h) : 0);
    for (int side = TOP; side <= BOTTOM; side++) {
        halves->counter.requests[side].keyed = keyed;
        halves->counter.requests[side].inverted = second;
        halves->counter.requests[side].key_limit = left_key;
        halves->counter.requests[side].tie_rule = arms_equal ? TIES_KEPT : TIES_BY_QUADRANT;
    }
    struct pair_count pairs;
    if (!count_pairs(&halves->counter, &pairs))
        return false;
    if (!keyed)
        *tally += pairs.all * (arms_equal ? 2 : 4);
    else if (arms_equal)
        *tally += pairs.all * 4 - pairs.both_tied * 2;
    else
        *tally += (pairs.all - pairs.both_tied) * 8;
    return true;
}

// Odd boards with the middle row's queen left of the centre: the reach rule. One list of bottom
// halves serves all of that queen's columns.
// `middles` is a bitset of the columns to try.
static bool add_by_reach(struct halves *halves, uint32_t bottom_columns, uint32_t middles,
                         u128 *tally) {
    const int h = halves->problem->n / 2;
    if (middles && !list_for_any_middle(&halves->counter, halves->problem, bottom_columns))
        return false;
    for (; middles; middles &= middles - 1) {
        const int middle = lowest_index(middles);
        request_halves(&halves->counter, halves->problem, bottom_columns, bit_at(middle));
        // The middle row's queen has the reach h - middle, and the middle column's has row + 1.
        for (int row = 0; row < h; row++)
            if (halves->second_plan ? row + 1 >= h - middle : row + 1 <= h - middle)
                halves->counter.requests[TOP].allowed[row] &= ~bit_at(h);
        struct pair_count pairs;
        if (!count_pairs_beside(&halves->counter, middle, &pairs))
            return false;
        *tally += pairs.all * 8;
    }
    return true;
}

// Whether the bottom half can take these columns, and the rows above it the others, as far as the
// open squares of single rows and columns tell. Given pieces rule out most cases so.
static bool may_have_solutions(const struct problem *board, uint32_t bottom_columns) {
    const uint32_t all = low_bits(board->n), above = low_bits(board->n - board->n / 2);
    return lines_have_squares(board, all ^ above, bottom_columns) &&
           lines_have_squares(board, above, all ^ bottom_columns);
}

// One term of a marked board's case.
static bool add_term(struct pair_counter *counter, struct case_term term, uint32_t bottom_columns,
                     u128 *tally) {
    const struct problem *const board = term.board;
    const int h = board->n / 2;
    struct pair_count pairs = {0};
    if (!may_have_solutions(board, bottom_columns))
        return true;
    if (board->n % 2 == 0) {
        request_halves(counter, board, bottom_columns, 0);
        const bool counted = count_pairs(counter, &pairs);
        *tally += pairs.all * term.weight;
        return counted;
    }
    if (!list_for_any_middle(counter, board, bottom_columns))
        return false;
    const uint32_t others = low_bits(board->n) ^ bottom_columns;
    uint32_t middles = counter->any_middle.size ? others & (uint32_t)open_columns(board, h) : 0;
    for (; middles; middles &= middles - 1) {
        const int middle = lowest_index(middles);
        if (!lines_have_squares(board, low_bits(h), others ^ bit_at(middle)))
            continue;
        request_halves(counter, board, bottom_columns, bit_at(middle));
        if (!count_pairs_beside(counter, middle, &pairs))
            return false;
        *tally += pairs.all * term.weight;
    }
    return true;
}

static bool add_marked_case(struct halves *halves, uint64_t index, u128 *tally) {
    const uint32_t bottom_columns = marked_bottom_columns(halves->problem->n, index);
    struct case_term terms[MOST_TERMS];
    const int count = marked_case_terms(&halves->marked_cases, bottom_columns, terms);
    for (int i = 0; i < count; i++)
        if (!add_term(&halves->counter, terms[i], bottom_columns, tally))
            return false;
    return true;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct halves *const halves = state;
    if (halves->marked)
        return add_marked_case(halves, index, tally);
    const int n = halves->problem->n, h = n / 2;
    const uint32_t bottom_columns = halves_bottom_columns(n, index);
    if (n % 2 == 0)
        return add_by_arms(halves, bottom_columns, tally);
    const uint32_t middles = ~(uint32_t)halves->problem->blocked[h] & ~bottom_columns;
    // No queen has a greater reach than one in column 0, or a lesser than one in column h - 1.
    const uint32_t weightless = bit_at(halves->second_plan ? h - 1 : 0);
    if (!add_by_reach(halves, bottom_columns, middles & low_bits(h) & ~weightless, tally))
        return false;
    return !has_bit(middles, h) || add_by_arms(halves, bottom_columns, tally);
}

static void destroy(void *state) {
    pair_counter_free(&((struct halves *)state)->counter);
    free(state);
}

static void *create(const struct counter_setup *setup) {
    struct halves *const halves = allocate_aligned(sizeof *halves);
    if (!halves)
        return NULL;
    halves->problem = setup->problem;
    halves->second_plan = setup->scheme.variant == VARIANT_SECOND;
    halves->marked = setup->scheme.marked;
    if (halves->marked)
        marked_cases_init(&halves->marked_cases, setup->problem, setup->scheme.variant);
    if (pair_counter_init(&halves->counter, setup))
        return halves;
    destroy(halves);
    return NULL;
}

const struct counter halves_tuned = {create, add_case, destroy, pair_counter_memory};
