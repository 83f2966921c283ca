// The tuned counter of halves: which lists to make and join for a case, and what their pairs weigh.
// docs/methods/halves.md states the symmetry rules and proves them.
//
// A case is the set of the bottom half's h = n / 2 columns. For odd n it covers every column of the
// middle row's queen.
//
// The join only counts pairs, so it cannot weigh solutions one by one. Instead, halves that would
// give the weight 0 are not listed, and all the pairs that are left weigh the same. The exception
// is a pair whose halves both tie with the left arm's key. Those are counted by a second, tiny
// join.
#include "method/halves/halves.h"
#include "method/halves/loops/loops.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

LOOP_TABLES(halves_loops);

enum { MOST_WORDS = 1 << 22 }; // the most halves that the join packs into words at once

// One worker's counter. The lists keep their memory from case to case.
struct halves {
    struct halves_workspace workspace;
    const struct problem *problem;
    bool second_plan;
    const struct halves_loops *loops;
    struct half_request requests[2];
    struct half_list all[2], tied[2]; // by side; the tied halves are in `all` too
    struct half_list any_middle;      // bottom halves, before the middle row has a queen
};

// `middle` is the middle row's queen as a mask, or zero if there is no middle row.
static void prepare_requests(struct halves *halves, uint32_t bottom_columns, uint32_t middle) {
    const struct problem *const problem = halves->problem;
    const int n = problem->n, h = n / 2;
    for (int side = TOP; side <= BOTTOM; side++) {
        struct half_request *const request = &halves->requests[side];
        *request = (struct half_request){
            .frame = {.bottom = side == BOTTOM, .first_distance = side == TOP || n % 2},
            .rows = h,
            .piece = problem->piece,
            .columns = side == BOTTOM ? bottom_columns : low_bits(n) ^ bottom_columns ^ middle,
        };
        for (int row = 0; row < h; row++) {
            uint32_t closed = (uint32_t)problem->blocked[side == TOP ? h - 1 - row : n - h + row];
            closed |= both_sides(middle, row + 1) | leap_targets(problem->piece, middle, row + 1);
            request->allowed[row] = ~closed;
        }
    }
}

static bool list(struct halves *halves, int side, struct half_list *into) {
    return halves->loops->list_halves(&halves->workspace, &halves->requests[side], into,
                                      &halves->tied[side]);
}

// Translates the leaps between two rows from columns into ordinals.
static struct crossing make_crossing(const struct halves *halves, enum side side, int from_row,
                                     int to_row, int rows_apart) {
    struct crossing crossing = {.from_row = from_row, .to_row = to_row};
    const uint32_t others = halves->requests[!side].columns;
    int ordinal = 0;
    for (uint32_t rest = halves->requests[side].columns; rest; rest &= rest - 1, ordinal++) {
        const uint32_t squares = leap_targets(halves->problem->piece, rest & -rest, rows_apart);
        for (uint32_t to = ordinals_among(others, squares); to; to &= to - 1)
            crossing.targets[lowest_index(to) % 2][ordinal] |=
                (uint8_t)bit_at(lowest_index(to) / 2);
    }
    return crossing;
}

static void find_crossings(const struct halves *halves, struct crossings *crossings) {
    const struct piece piece = halves->problem->piece;
    const int h = halves->problem->n / 2, first_rows_apart = 1 + halves->problem->n % 2;
    crossings->rows = crossings->count = 0;
    for (int from = 0; from < h && from < piece.far; from++)
        for (int to = 0; to < h && to < piece.far; to++) {
            const int apart = first_rows_apart + from + to;
            if (apart != piece.near && apart != piece.far)
                continue;
            assert(crossings->count < 2 * LONGEST_LEAP);
            for (enum side side = TOP; side <= BOTTOM; side++)
                crossings->from[side][crossings->count] =
                    make_crossing(halves, side, from, to, apart);
            crossings->count++;
            crossings->rows = from + 1;
        }
}

static bool join(struct halves *halves, struct half_list lists[2], uint64_t *pairs) {
    *pairs = 0;
    if (!lists[TOP].size || !lists[BOTTOM].size)
        return true;
    struct crossings crossings;
    find_crossings(halves, &crossings);
    return halves->loops->join_halves(&halves->workspace, &crossings, lists, pairs);
}

// Fills all[BOTTOM] with those of `any_middle` that fit a queen in this column of the middle row.
static bool filter_bottom_halves(struct halves *halves, int middle) {
    const struct piece piece = halves->problem->piece;
    const struct word_format format = halves->workspace.format;
    struct middle_attacks attacks = {.diagonals =
                                         diagonal_bits(format, bit_at(middle), bit_at(middle))};
    for (int leap = 0; has_leap(piece) && leap < 2; leap++) {
        const int rows_apart = leap ? piece.far : piece.near;
        if (rows_apart > halves->problem->n / 2)
            break;
        attacks.rows[leap] = rows_apart - 1;
        attacks.ordinals[leap] = ordinals_among(halves->requests[BOTTOM].columns,
                                                leap_targets(piece, bit_at(middle), rows_apart));
    }
    return halves->loops->filter_halves(format, &halves->any_middle, &attacks,
                                        &halves->all[BOTTOM]);
}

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
    prepare_requests(halves, bottom_columns, n % 2 ? bit_at(h) : 0);
    for (int side = TOP; side <= BOTTOM; side++) {
        halves->requests[side].keyed = keyed;
        halves->requests[side].inverted = second;
        halves->requests[side].key_limit = left_key;
        halves->requests[side].tie_rule = arms_equal ? TIES_KEPT : TIES_BY_QUADRANT;
    }
    uint64_t pairs, both_tied;
    if (!list(halves, TOP, &halves->all[TOP]) || !list(halves, BOTTOM, &halves->all[BOTTOM]) ||
        !join(halves, halves->all, &pairs) || !join(halves, halves->tied, &both_tied))
        return false;
    assert(both_tied <= pairs || atomic_load(halves->workspace.cancel));
    if (!keyed)
        *tally += (u128)pairs * (arms_equal ? 2 : 4);
    else if (arms_equal)
        *tally += (u128)pairs * 4 - (u128)both_tied * 2;
    else
        *tally += (u128)(pairs - both_tied) * 8;
    return true;
}

// Odd boards with the middle row's queen left of the centre: the reach rule. One list of bottom
// halves serves all of that queen's columns.
// `middles` is a bitset of the columns to try.
static bool add_by_reach(struct halves *halves, uint32_t bottom_columns, uint32_t middles,
                         u128 *tally) {
    const int h = halves->problem->n / 2;
    prepare_requests(halves, bottom_columns, 0);
    if (middles && !list(halves, BOTTOM, &halves->any_middle))
        return false;
    for (; middles; middles &= middles - 1) {
        const int middle = lowest_index(middles);
        prepare_requests(halves, bottom_columns, bit_at(middle));
        // The middle row's queen has the reach h - middle, and the middle column's has row + 1.
        for (int row = 0; row < h; row++)
            if (halves->second_plan ? row + 1 >= h - middle : row + 1 <= h - middle)
                halves->requests[TOP].allowed[row] &= ~bit_at(h);
        uint64_t pairs;
        if (!list(halves, TOP, &halves->all[TOP]) || !filter_bottom_halves(halves, middle) ||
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
    const uint32_t weightless = bit_at(halves->second_plan ? h - 1 : 0);
    if (!add_by_reach(halves, bottom_columns, middles & low_bits(h) & ~weightless, tally))
        return false;
    return !has_bit(middles, h) || add_by_arms(halves, bottom_columns, tally);
}

// Lists with more pairs than this are split. It was measured for the portable kernel and AVX2, and
// is scaled by the length of a tile for the others.
static uint64_t most_pairs(const struct counter_setup *setup) {
    const enum isa isa = setup->kernel->isa;
    if (setup->stress)
        return 1 << 12;
    return isa == ISA_PORTABLE ? 6000000
           : isa == ISA_AVX512 ? 64000000
           : isa == ISA_NEON   ? 16000000
                               : 32000000;
}

static bool ordinals_fit(const struct problem *problem) {
    return problem->piece.far * ORDINAL_BITS + 2 * (problem->n - 1) <= 64;
}

static struct word_format word_format(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    const bool apart = setup->stress || !ordinals_fit(problem);
    return (struct word_format){.ordinals_apart = apart,
                                .shift = apart ? 0 : problem->piece.far * ORDINAL_BITS,
                                .width = problem->n - 1,
                                .first = problem->n % 2 == 0};
}

static void free_list(struct half_list *list) {
    buffer_free(&list->words);
    buffer_free(&list->ordinals);
}

static void destroy(void *state) {
    struct halves *const halves = state;
    struct halves_workspace *const workspace = &halves->workspace;
    free_list(&halves->any_middle);
    for (int side = TOP; side <= BOTTOM; side++) {
        free_list(&halves->all[side]);
        free_list(&halves->tied[side]);
    }
    buffer_free(&workspace->packed);
    buffer_free(&workspace->sorted);
    buffer_free(&workspace->lookup_tables);
    free(workspace->tables.legal);
    free(workspace->lister);
    free(halves);
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    assert(problem->n >= 4 && problem->n <= HALVES_MAX_N && !problem->piece.rides);
    struct halves *const halves = allocate_aligned(sizeof *halves);
    if (!halves)
        return NULL;
    halves->problem = problem;
    halves->second_plan = setup->scheme.variant == VARIANT_SECOND;
    halves->loops = halves_loops_by_kernel[setup->kernel->id];
    halves->workspace.format = word_format(setup);
    halves->workspace.most_words = setup->stress ? 1 << 10 : MOST_WORDS;
    halves->workspace.most_pairs = most_pairs(setup);
    halves->workspace.cancel = setup->cancel;
    if (order_tables_build(&halves->workspace.tables, problem->piece))
        return halves;
    destroy(halves);
    return NULL;
}

static uint64_t memory_needed(const struct problem *problem) {
    const double tables = 12 << 20, halves = halves_most_listed(problem);
    if (ordinals_fit(problem))
        return (uint64_t)(tables + halves * sizeof(uint64_t));
    return (uint64_t)(tables + halves * (sizeof(uint64_t) + sizeof(uint32_t)) +
                      fmin(halves, MOST_WORDS) * sizeof(uint64_t));
}

const struct counter halves_tuned = {create, add_case, destroy, memory_needed};
