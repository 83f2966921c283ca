// The plain counter of halves: scalar C, to check the tuned counter against. It shares only the
// numbering of cases with that, and the terms of a marked board's. It searches every row, weighs
// each half by reading the rules in docs/methods/halves.md off the board, and joins the lists by
// splitting on single diagonals.
//
// A row's depth is its distance from the middle, from 0 for a half's innermost row.
#include "base/buffer.h"
#include "method/halves/halves.h"
#include "method/halves/marked_cases.h"

#include <stdlib.h>

enum { TOP, BOTTOM };

// How a half's key compares with the left arm's. If they are equal, it says whether the half's own
// arm wins the tie. Where keys do not matter, all are BELOW.
enum key_standing { BELOW, TIES_AND_LOSES, TIES_AND_WINS, ABOVE };

struct half {
    uint64_t diagonals;          // two bits for each column: the lines that cross row n / 2 there
    uint8_t inner[LONGEST_LEAP]; // the columns of the rows that a leap across the middle can reach
};

struct half_range {
    struct half *halves;
    size_t count;
};

struct plain_halves {
    const struct problem *problem; // on a marked board, that of the term at hand
    const atomic_bool *cancel;
    bool second_plan, marked;
    struct marked_cases marked_cases; // if marked
    int n, h;
    uint32_t leaps[2 * LONGEST_LEAP + 1][HALVES_MAX_N]; // by rows apart and column: where it lands
    int column_of[HALVES_MAX_N];                        // by board row; -1 where there is no queen
    uint32_t allowed[2][HALVES_MAX_N / 2];              // by side and depth
    uint32_t later[2][HALVES_MAX_N / 2 + 1]; // the columns that rows from this depth on may take
    bool keyed; // the keys of the top and bottom arms matter in this case
    uint32_t left_key;
    struct bytes halves[2][ABOVE]; // by side and standing
    bool out_of_memory;
};

static int board_row(const struct plain_halves *plain, int side, int depth) {
    return side == TOP ? plain->h - 1 - depth : plain->n - plain->h + depth;
}

// `sides` says for each line of an arm, from the middle outward, on which side its queen is.
static uint32_t key_of(const struct plain_halves *plain, const bool *sides) {
    uint32_t key = 0;
    for (int i = 1; i < plain->h; i++)
        key = 2 * key + (plain->second_plan ? sides[i] == sides[0] : sides[i] != sides[0]);
    return key;
}

static enum key_standing standing_of(const struct plain_halves *plain, int side) {
    bool on_left[HALVES_MAX_N / 2];
    // The left quadrant's queens with y < x, and with x < y. The least x + y has the highest bit.
    uint64_t nearer_row = 0, nearer_column = 0;
    for (int depth = 0; depth < plain->h; depth++) {
        const int outward = plain->h - 1 - plain->column_of[board_row(plain, side, depth)];
        on_left[depth] = outward >= 0;
        if (on_left[depth] && outward != depth)
            *(depth < outward ? &nearer_row : &nearer_column) |= bit_at(31 - depth - outward);
    }
    const uint32_t key = key_of(plain, on_left);
    if (key != plain->left_key)
        return key < plain->left_key ? BELOW : ABOVE;
    return nearer_row > nearer_column ? TIES_AND_LOSES : TIES_AND_WINS;
}

static void keep_half(struct plain_halves *plain, int side) {
    const enum key_standing standing = plain->keyed ? standing_of(plain, side) : BELOW;
    if (standing == ABOVE)
        return;
    struct half half = {0};
    for (int depth = 0; depth < plain->h; depth++) {
        const int row = board_row(plain, side, depth);
        if (depth < LONGEST_LEAP)
            half.inner[depth] = (uint8_t)plain->column_of[row];
        for (int way = 0; way < 2; way++) {
            const int column = plain->column_of[row] + (way ? row - plain->h : plain->h - row);
            if (column >= 0 && column < plain->n)
                half.diagonals |= UINT64_C(1) << (2 * column + way);
        }
    }
    plain->out_of_memory |= !bytes_append(&plain->halves[side][standing], &half, sizeof half);
}

// The squares of a row that the queen of another row leaps to, if it has one.
static uint32_t leaps_from(const struct plain_halves *plain, int from, int row) {
    return from >= 0 && from < plain->n && plain->column_of[from] >= 0
               ? plain->leaps[abs(from - row)][plain->column_of[from]]
               : 0;
}

// `falling` and `rising` are the diagonals in use, numbered over the whole board.
static void search(struct plain_halves *plain, int side, int depth, uint32_t columns,
                   uint64_t falling, uint64_t rising) {
    if (depth == plain->h) {
        keep_half(plain, side);
        return;
    }
    if (columns & ~plain->later[side][depth] || plain->out_of_memory ||
        atomic_load_explicit(plain->cancel, memory_order_relaxed))
        return;
    const int row = board_row(plain, side, depth), inward = side == TOP ? 1 : -1;
    const uint64_t shut = falling >> (plain->n - 1 - row) | rising >> row |
                          leaps_from(plain, row + plain->problem->piece.near * inward, row) |
                          leaps_from(plain, row + plain->problem->piece.far * inward, row);
    uint32_t open = columns & plain->allowed[side][depth] & ~(uint32_t)shut;
    for (; open; open &= open - 1) {
        const uint64_t queen = open & -open;
        plain->column_of[row] = lowest_index(queen);
        search(plain, side, depth + 1, columns ^ (uint32_t)queen,
               falling | queen << (plain->n - 1 - row), rising | queen << row);
    }
    plain->column_of[row] = -1;
}

// Moves the halves without `bit` to the front, and returns them.
static struct half_range partition(struct half_range range, uint64_t bit) {
    size_t without = 0;
    for (size_t i = 0; i < range.count; i++) {
        const struct half half = range.halves[i];
        range.halves[i] = range.halves[without];
        range.halves[without] = half;
        without += !(half.diagonals & bit);
    }
    return (struct half_range){range.halves, without};
}

static bool leap_between(const struct plain_halves *plain, const struct half *top,
                         const struct half *bottom) {
    const int rows = plain->h < plain->problem->piece.far ? plain->h : plain->problem->piece.far;
    uint32_t leaps = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < rows; j++)
            leaps |=
                has_bit(plain->leaps[i + j + 1 + plain->n % 2][top->inner[i]], bottom->inner[j]);
    return leaps;
}

// Counts the pairs that fit. It splits on the diagonals from the centre outward, and `step` says
// how many it has passed. The lists change places at each step: a leap is the same seen from either
// side.
static uint64_t count_fitting(const struct plain_halves *plain, struct half_range a,
                              struct half_range b, int step) {
    enum { SHORT = 12 };
    if (atomic_load_explicit(plain->cancel, memory_order_relaxed))
        return 0;
    if (a.count < SHORT || b.count < SHORT || step == 4 * plain->h) {
        uint64_t pairs = 0;
        for (size_t i = 0; i < b.count; i++)
            for (size_t j = 0; j < a.count; j++)
                if (!(a.halves[j].diagonals & b.halves[i].diagonals))
                    pairs += !leap_between(plain, &a.halves[j], &b.halves[i]);
        return pairs;
    }
    const int column = step % 4 < 2 ? plain->h + step / 4 : plain->h - 1 - step / 4;
    const uint64_t bit = UINT64_C(1) << (2 * column + step % 2);
    const struct half_range a_without = partition(a, bit), b_without = partition(b, bit);
    const struct half_range a_with = {a.halves + a_without.count, a.count - a_without.count};
    const uint64_t pairs = count_fitting(plain, b_without, a_with, step + 1);
    return pairs + count_fitting(plain, b, a_without, step + 1);
}

static struct half_range whole_list(const struct bytes *list) {
    return (struct half_range){ITEMS(*list, struct half), ITEM_COUNT(*list, struct half)};
}

// The solutions whose top and bottom halves have these standings.
static u128 count_solutions(const struct plain_halves *plain, enum key_standing top,
                            enum key_standing bottom) {
    return count_fitting(plain, whole_list(&plain->halves[TOP][top]),
                         whole_list(&plain->halves[BOTTOM][bottom]), 0);
}

// `middle` is the column of the middle row's queen, or -1.
static void list_both(struct plain_halves *plain, uint32_t bottom_columns, int middle) {
    const int h = plain->h;
    const uint64_t queen = middle < 0 ? 0 : bit_at(middle);
    const uint32_t columns[] = {low_bits(plain->n) ^ bottom_columns ^ (uint32_t)queen,
                                bottom_columns};
    for (int row = 0; row < HALVES_MAX_N; row++)
        plain->column_of[row] = row == h ? middle : -1;
    for (int side = TOP; side <= BOTTOM; side++) {
        for (int depth = h; depth-- > 0;) {
            uint32_t allowed = ~(uint32_t)plain->problem->blocked[board_row(plain, side, depth)];
            // The reach rule: the middle column's queen would have the reach depth + 1.
            if (!plain->marked && middle >= 0 && middle < h &&
                (depth + 1 < h - middle) != plain->second_plan)
                allowed &= ~bit_at(h);
            plain->allowed[side][depth] = allowed;
            plain->later[side][depth] = plain->later[side][depth + 1] | allowed;
        }
        for (int standing = BELOW; standing < ABOVE; standing++)
            plain->halves[side][standing].size = 0;
        search(plain, side, 0, columns[side], queen << h, queen << h);
    }
}

// The arm rule where every quadrant has two queens or more. `arms_equal` says that L = R.
static unsigned weight_by_keys(enum key_standing top, enum key_standing bottom, bool arms_equal) {
    if (top != BELOW && bottom != BELOW)
        return arms_equal ? 2 : 0;
    if (arms_equal)
        return 4;
    return top == TIES_AND_WINS || bottom == TIES_AND_WINS ? 0 : 8;
}

static u128 weigh_by_arms(struct plain_halves *plain, uint32_t bottom_columns, int middle) {
    const int h = plain->h;
    bool left[HALVES_MAX_N / 2] = {0}, right[HALVES_MAX_N / 2] = {0};
    int in_corner = 0;
    for (int i = 0; i < h; i++) {
        in_corner += left[i] = has_bit(bottom_columns, h - 1 - i);
        right[i] = has_bit(bottom_columns, plain->n - h + i);
    }
    plain->left_key = key_of(plain, left);
    if (left[0] != plain->second_plan || plain->left_key < key_of(plain, right))
        return 0;
    plain->keyed = in_corner >= 2 && h - in_corner >= 2;
    list_both(plain, bottom_columns, middle);
    const bool arms_equal = plain->left_key == key_of(plain, right);
    if (!plain->keyed)
        return (arms_equal ? 2 : 4) * count_solutions(plain, BELOW, BELOW);
    u128 total = 0;
    for (enum key_standing top = BELOW; top < ABOVE; top++)
        for (enum key_standing bottom = BELOW; bottom < ABOVE; bottom++) {
            const unsigned weight = weight_by_keys(top, bottom, arms_equal);
            total += weight ? weight * count_solutions(plain, top, bottom) : 0;
        }
    return total;
}

static u128 count_marked_case(struct plain_halves *plain, uint64_t index) {
    const uint32_t bottom_columns = marked_bottom_columns(plain->n, index);
    struct case_term terms[MOST_TERMS];
    u128 total = 0;
    for (int i = marked_case_terms(&plain->marked_cases, bottom_columns, terms); i-- > 0;) {
        plain->problem = terms[i].board;
        const uint64_t taken = bottom_columns | plain->problem->blocked[plain->h];
        for (int middle = -1; middle < plain->n; middle++) {
            if (plain->n % 2 ? middle < 0 || has_bit(taken, middle) : middle >= 0)
                continue;
            list_both(plain, bottom_columns, middle);
            total += terms[i].weight * count_solutions(plain, BELOW, BELOW);
        }
    }
    return total;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct plain_halves *const plain = state;
    plain->out_of_memory = false;
    if (plain->marked) {
        *tally += count_marked_case(plain, index);
        return !plain->out_of_memory;
    }
    const uint32_t bottom_columns = halves_bottom_columns(plain->n, index);
    if (plain->n % 2 == 0)
        *tally += weigh_by_arms(plain, bottom_columns, -1);
    for (int middle = 0; plain->n % 2 && middle <= plain->h; middle++) {
        if (has_bit(bottom_columns | plain->problem->blocked[plain->h], middle))
            continue;
        if (middle == plain->h) {
            *tally += weigh_by_arms(plain, bottom_columns, middle);
        } else {
            plain->keyed = false;
            list_both(plain, bottom_columns, middle);
            *tally += 8 * count_solutions(plain, BELOW, BELOW);
        }
    }
    return !plain->out_of_memory;
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    struct plain_halves *const plain = malloc(sizeof *plain);
    if (!plain)
        return NULL;
    *plain = (struct plain_halves){.problem = problem,
                                   .cancel = setup->cancel,
                                   .second_plan = setup->scheme.variant == VARIANT_SECOND,
                                   .marked = setup->scheme.marked,
                                   .n = problem->n,
                                   .h = problem->n / 2};
    if (plain->marked)
        marked_cases_init(&plain->marked_cases, problem, setup->scheme.variant);
    for (int rows = 1; rows <= LONGEST_LEAP; rows++)
        for (int from = 0; from < plain->n; from++)
            for (int to = 0; to < plain->n; to++)
                if (leap_joins(problem->piece, rows, abs(from - to), 0))
                    plain->leaps[rows][from] |= bit_at(to);
    return plain;
}

static void destroy(void *state) {
    struct plain_halves *const plain = state;
    for (int side = TOP; side <= BOTTOM; side++)
        for (int standing = BELOW; standing < ABOVE; standing++)
            buffer_free(&plain->halves[side][standing].buffer);
    free(plain);
}

// On an odd board it lists halves only beside the middle row's queen, which leaves under half of
// them.
static uint64_t memory_needed(const struct problem *problem) {
    const double halves = halves_most_listed(problem) / (problem->n % 2 ? 2 : 1);
    return (uint64_t)((8 << 20) + halves * sizeof(struct half));
}

const struct counter halves_plain = {create, add_case, destroy, memory_needed};
