// The tuned counter of halves: which lists to make and join for a case, and what their pairs weigh.
// docs/methods/halves.md states the symmetry rules and proves them.
//
// A case is a set of h = n / 2 columns, out of the 2h that are not the middle one. It is the
// bottom half's columns. For odd n the case covers every column of the middle row's queen.
#include "method/halves/halves.h"
#include "method/halves/loops/loops.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { TOP, BOTTOM };

LOOP_TABLES(halves_loops);

struct halves {
    struct halves_workspace workspace;
    const struct problem *problem;
    bool second_plan;
    const struct halves_loops *loops;
    struct half_request requests[2];
    struct half_list all[2], tied[2];
    struct half_list any_middle; // bottom halves, before the middle row has a queen
};

// Deep enough that the join runs out of long lists before it runs out of queens to split on.
static int group_depth(const struct problem *problem) {
    const int h = problem->n / 2;
    return h <= 10 ? 2 : h <= 12 ? 3 : h <= 15 ? h - 9 : MAX_GROUP_DEPTH;
}

// `middle` is the middle row's queen as a mask, or zero if there is no middle row.
static void prepare_requests(struct halves *halves, uint32_t bottom_columns, uint32_t middle) {
    const struct problem *const problem = halves->problem;
    const int n = problem->n, h = n / 2;
    for (int side = TOP; side <= BOTTOM; side++) {
        struct half_request *const request = &halves->requests[side];
        *request = (struct half_request){
            .frame = {.bottom = side == BOTTOM, .first_distance = side == TOP || n % 2},
            .rows = h,
            .group_depth = group_depth(problem),
            .knights = has_leap(problem->piece),
            .columns = side == BOTTOM ? bottom_columns : low_bits(n) ^ bottom_columns ^ middle,
        };
        for (int row = 0; row < h; row++) {
            uint32_t closed = (uint32_t)problem->blocked[side == TOP ? h - 1 - row : n - h + row];
            closed |= both_sides(middle, row + 1);
            if (request->knights && row < 2)
                closed |= both_sides(middle, 2 - row);
            request->allowed[row] = ~closed;
        }
    }
}

static bool list(struct halves *halves, int side, struct half_list *into) {
    return halves->loops->list_halves(&halves->workspace, &halves->requests[side], into,
                                      &halves->tied[side]);
}

static bool join(struct halves *halves, const struct half_list lists[2], uint64_t *pairs) {
    const struct join_rules rules = {has_leap(halves->problem->piece), halves->problem->n % 2};
    return halves->loops->join_halves(&halves->workspace, rules, &lists[TOP], &lists[BOTTOM],
                                      pairs);
}

// The key of h columns, given from the middle outward with the innermost highest.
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
    const bool level = left_key == right_key;
    const bool keyed = bit_count(left) >= 2 && bit_count(left) <= h - 2;
    prepare_requests(halves, bottom_columns, n % 2 ? bit_at(h) : 0);
    for (int side = TOP; side <= BOTTOM; side++) {
        halves->requests[side].keyed = keyed;
        halves->requests[side].inverted = second;
        halves->requests[side].key_limit = left_key;
        halves->requests[side].tie_rule = level ? TIES_KEPT : TIES_BY_QUADRANT;
    }
    uint64_t pairs, both_tied;
    if (!list(halves, TOP, &halves->all[TOP]) || !list(halves, BOTTOM, &halves->all[BOTTOM]) ||
        !join(halves, halves->all, &pairs) || !join(halves, halves->tied, &both_tied))
        return false;
    assert(both_tied <= pairs || atomic_load(halves->workspace.cancel));
    if (!keyed)
        *tally += (u128)pairs * (level ? 2 : 4);
    else if (level)
        *tally += (u128)pairs * 4 - (u128)both_tied * 2;
    else
        *tally += (u128)(pairs - both_tied) * 8;
    return true;
}

// Odd boards with the middle row's queen left of the centre: the reach rule. One list of bottom
// halves serves all of that queen's columns.
static bool add_by_reach(struct halves *halves, uint32_t bottom_columns, uint32_t middles,
                         u128 *tally) {
    const int h = halves->problem->n / 2;
    prepare_requests(halves, bottom_columns, 0);
    if (middles && !list(halves, BOTTOM, &halves->any_middle))
        return false;
    for (; middles; middles &= middles - 1) {
        const int middle = lowest_index(middles);
        prepare_requests(halves, bottom_columns, bit_at(middle));
        for (int row = 0; row < h; row++)
            if (halves->second_plan ? row + 1 >= h - middle : row + 1 <= h - middle)
                halves->requests[TOP].allowed[row] &= ~bit_at(h);
        uint64_t pairs;
        if (!list(halves, TOP, &halves->all[TOP]) ||
            !halves->loops->sift_halves(&halves->workspace, &halves->any_middle, middle,
                                        has_leap(halves->problem->piece), &halves->all[BOTTOM]) ||
            !join(halves, halves->all, &pairs))
            return false;
        *tally += (u128)pairs * 8;
    }
    return true;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct halves *const halves = state;
    const int n = halves->problem->n, h = n / 2;
    const uint32_t bottom_columns = halves_bottom_columns(n, index);
    if (n % 2 == 0)
        return add_by_arms(halves, bottom_columns, tally);
    const uint32_t middles = ~(uint32_t)halves->problem->blocked[h] & ~bottom_columns;
    // No queen has a greater reach than one in column 0, or a lesser than one in column h - 1.
    const uint32_t hopeless = bit_at(halves->second_plan ? h - 1 : 0);
    if (!add_by_reach(halves, bottom_columns, middles & low_bits(h) & ~hopeless, tally))
        return false;
    return !has_bit(middles, h) || add_by_arms(halves, bottom_columns, tally);
}

// Lists that are longer are split before all their pairs are tested. By measurement.
static size_t leaf_length(const struct counter_setup *setup) {
    const enum isa isa = setup->kernel->isa;
    return setup->stress ? 4 : isa == ISA_PORTABLE ? 100 : isa == ISA_AVX512 ? 700 : 550;
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    assert(problem->n >= 4 && problem->n <= HALVES_MAX_N);
    struct halves *const halves = allocate_aligned(sizeof *halves);
    if (!halves)
        return NULL;
    halves->problem = problem;
    halves->second_plan = setup->scheme.variant == VARIANT_SECOND;
    halves->loops = halves_loops_by_kernel[setup->kernel->id];
    halves->workspace.leaf_length = leaf_length(setup);
    halves->workspace.cancel = setup->cancel;
    order_tables_build(&halves->workspace.tables, has_leap(problem->piece));
    return halves;
}

static void free_list(struct half_list *list) {
    buffer_free(&list->signatures);
    buffer_free(&list->groups);
}

static void destroy(void *state) {
    struct halves *const halves = state;
    free_list(&halves->any_middle);
    for (int side = TOP; side <= BOTTOM; side++) {
        free_list(&halves->all[side]);
        free_list(&halves->tied[side]);
        for (int level = 0; level < JOIN_LEVELS; level++)
            buffer_free(&halves->workspace.sifted[level][side]);
    }
    buffer_free(&halves->workspace.marks);
    free(halves->workspace.lister);
    free(halves);
}

// Fitted above the peaks measured for superqueens at n = 23 to 28, and extrapolated beyond.
static uint64_t memory_needed(const struct problem *problem) {
    const double lists = (has_leap(problem->piece) ? 9 : 60) * pow(3.3, problem->n - 24);
    return (uint64_t)((12 + lists) * 1024 * 1024);
}

const struct counter halves_tuned = {create, add_case, destroy, memory_needed};
