// The halves method in plain scalar C, to check the kernels against. It shares only the numbering
// of cases with them: it searches every row, keeps every half, weighs them by reading the rules in
// docs/methods/halves.md off the board, and joins them by splitting on single diagonals.
#include "base/buffer.h"
#include "method/halves/halves.h"

#include <math.h>
#include <stdlib.h>

enum { TOP, BOTTOM };

// How a half's key compares with the left arm's.
enum standing { BELOW, TIES_AND_YIELDS, TIES_AND_WINS, ABOVE };

struct half {
    uint64_t diagonals; // that cross the middle: two for each column of board row n / 2
    uint8_t first, second, standing;
};

struct plain {
    const struct problem *problem;
    const atomic_bool *cancel;
    int n, h;
    int column_of[HALVES_MAX_N]; // by board row; -1 where there is no queen yet
    int middle;                  // the column of the middle row's queen, or -1
    uint32_t left_key;
    uint32_t unblocked[2]
                      [HALVES_MAX_N / 2 + 1]; // the columns that rows from this depth on may take
    struct bytes halves[2], words[2];
    bool out_of_memory;
};

static int board_row(const struct plain *plain, int side, int depth) {
    return side == TOP ? plain->h - 1 - depth : plain->n - plain->h + depth;
}

static bool attack(const struct plain *plain, int rows_apart, int columns_apart) {
    return abs(rows_apart) == abs(columns_apart) ||
           (has_leap(plain->problem->piece) && abs(rows_apart * columns_apart) == 2);
}

// `sides` says for each line of an arm, from the middle outward, on which side its queen is.
static uint32_t key_of(const bool *sides, int h) {
    uint32_t key = 0;
    for (int i = 0; i < h; i++)
        key = 2 * key + (sides[i] != sides[0]);
    return key;
}

static enum standing standing_of(const struct plain *plain, int side) {
    bool on_left[HALVES_MAX_N / 2];
    uint64_t nearer_row = 0, nearer_column = 0; // the left quadrant's queens, innermost highest
    for (int depth = 0; depth < plain->h; depth++) {
        const int outward = plain->h - 1 - plain->column_of[board_row(plain, side, depth)];
        on_left[depth] = outward >= 0;
        if (on_left[depth] && outward != depth)
            *(depth < outward ? &nearer_row : &nearer_column) |= bit_at(31 - depth - outward);
    }
    const uint32_t key = key_of(on_left, plain->h);
    if (key != plain->left_key)
        return key < plain->left_key ? BELOW : ABOVE;
    return nearer_row > nearer_column ? TIES_AND_YIELDS : TIES_AND_WINS;
}

static void keep_half(struct plain *plain, int side) {
    struct half half = {.first = (uint8_t)plain->column_of[board_row(plain, side, 0)],
                        .second = (uint8_t)plain->column_of[board_row(plain, side, 1)],
                        .standing = (uint8_t)standing_of(plain, side)};
    for (int depth = 0; depth < plain->h; depth++) {
        const int row = board_row(plain, side, depth);
        for (int way = 0; way < 2; way++) {
            const int crossing = plain->column_of[row] + (way ? row - plain->h : plain->h - row);
            if (crossing >= 0 && crossing < plain->n)
                half.diagonals |= UINT64_C(1) << (2 * crossing + way);
        }
    }
    plain->out_of_memory |= !bytes_append(&plain->halves[side], &half, sizeof half);
}

// `falling` and `rising` are the diagonals in use, numbered over the whole board.
static void search(struct plain *plain, int side, int depth, uint32_t columns, uint64_t falling,
                   uint64_t rising) {
    if (depth == plain->h) {
        keep_half(plain, side);
        return;
    }
    if (columns & ~plain->unblocked[side][depth] || plain->out_of_memory ||
        atomic_load_explicit(plain->cancel, memory_order_relaxed))
        return;
    const int row = board_row(plain, side, depth), inward = side == TOP ? 1 : -1;
    uint64_t shut = plain->problem->blocked[row] | falling >> (plain->n - 1 - row) | rising >> row;
    for (int rows = 1; has_leap(plain->problem->piece) && rows <= 2; rows++)
        if (plain->column_of[row + rows * inward] >= 0)
            shut |= both_sides(bit_at(plain->column_of[row + rows * inward]), 3 - rows);
    if (plain->middle >= 0 && plain->middle < plain->h && depth + 1 <= plain->h - plain->middle)
        shut |= bit_at(plain->h);
    for (uint32_t open = columns & ~(uint32_t)shut; open; open &= open - 1) {
        const uint64_t queen = open & -open;
        plain->column_of[row] = lowest_index(queen);
        search(plain, side, depth + 1, columns ^ (uint32_t)queen,
               falling | queen << (plain->n - 1 - row), rising | queen << row);
    }
    plain->column_of[row] = -1;
}

// Moves the words without `bit` to the front, and returns how many they are.
static size_t partition(uint64_t *words, size_t count, uint64_t bit) {
    size_t without = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = words[i];
        words[i] = words[without];
        words[without] = word;
        without += !(word & bit);
    }
    return without;
}

// Splits on the diagonals from the centre outward; `step` says how many it has passed.
static uint64_t count_disjoint(const struct plain *plain, uint64_t *a, size_t a_count, uint64_t *b,
                               size_t b_count, int step) {
    uint64_t pairs = 0;
    if (a_count < 8 || b_count < 8 || step == 4 * plain->h) {
        for (size_t i = 0; i < a_count; i++)
            for (size_t j = 0; j < b_count; j++)
                pairs += !(a[i] & b[j]);
        return pairs;
    }
    if (atomic_load_explicit(plain->cancel, memory_order_relaxed))
        return 0;
    const int crossing = step % 4 < 2 ? plain->h + step / 4 : plain->h - 1 - step / 4;
    const uint64_t bit = UINT64_C(1) << (2 * crossing + step % 2);
    const size_t a_without = partition(a, a_count, bit), b_without = partition(b, b_count, bit);
    pairs = count_disjoint(plain, a + a_without, a_count - a_without, b, b_without, step + 1);
    return pairs + count_disjoint(plain, a, a_without, b, b_count, step + 1);
}

// The halves whose standing is in the set, and whose first queen stands in `first`.
static size_t select_words(struct plain *plain, int side, uint32_t standings,
                           const struct half *from, const struct half *end, int other_first) {
    const int to_second = abs(board_row(plain, side, 1) - board_row(plain, !side, 0));
    plain->words[side].size = 0;
    for (; from < end; from++)
        if (has_bit(standings, from->standing) &&
            !attack(plain, to_second, from->second - other_first))
            plain->out_of_memory |=
                !bytes_append(&plain->words[side], &from->diagonals, sizeof from->diagonals);
    return plain->words[side].size / sizeof(uint64_t);
}

// The end of the run of halves with the same first queen.
static const struct half *run_end(const struct plain *plain, int side, const struct half *from) {
    const struct half *const all = plain->halves[side].buffer.data;
    const struct half *end = from;
    while (end < all + plain->halves[side].size / sizeof *all && end->first == from->first)
        end++;
    return end;
}

// The solutions whose top and bottom halves have standings in the two sets.
static u128 count_solutions(struct plain *plain, uint32_t top_standings,
                            uint32_t bottom_standings) {
    if (!plain->halves[TOP].size || !plain->halves[BOTTOM].size)
        return 0;
    u128 solutions = 0;
    const struct half *top = plain->halves[TOP].buffer.data, *top_end;
    for (; (top_end = run_end(plain, TOP, top)) != top; top = top_end) {
        const struct half *bottom = plain->halves[BOTTOM].buffer.data, *bottom_end;
        for (; (bottom_end = run_end(plain, BOTTOM, bottom)) != bottom; bottom = bottom_end) {
            if (attack(plain, 1 + plain->n % 2, top->first - bottom->first))
                continue;
            const size_t above =
                select_words(plain, TOP, top_standings, top, top_end, bottom->first);
            const size_t below =
                select_words(plain, BOTTOM, bottom_standings, bottom, bottom_end, top->first);
            solutions += count_disjoint(plain, plain->words[TOP].buffer.data, above,
                                        plain->words[BOTTOM].buffer.data, below, 0);
        }
    }
    return solutions;
}

static void list_both(struct plain *plain, uint32_t bottom_columns, int middle) {
    const uint64_t queen = middle < 0 ? 0 : bit_at(middle);
    const uint32_t columns[] = {low_bits(plain->n) ^ bottom_columns ^ (uint32_t)queen,
                                bottom_columns};
    for (int row = 0; row < HALVES_MAX_N; row++)
        plain->column_of[row] = row == plain->h ? middle : -1;
    plain->middle = middle;
    for (int side = TOP; side <= BOTTOM; side++) {
        plain->halves[side].size = 0;
        search(plain, side, 0, columns[side], queen << plain->h, queen << plain->h);
    }
}

static u128 weigh_by_arms(struct plain *plain, uint32_t bottom_columns, int middle) {
    const int h = plain->h;
    bool left[HALVES_MAX_N / 2] = {0}, right[HALVES_MAX_N / 2] = {0};
    int in_corner = 0;
    for (int i = 0; i < h; i++) {
        in_corner += left[i] = has_bit(bottom_columns, h - 1 - i);
        right[i] = has_bit(bottom_columns, plain->n - h + i);
    }
    plain->left_key = key_of(left, h);
    if (left[0] || plain->left_key < key_of(right, h))
        return 0;
    list_both(plain, bottom_columns, middle);
    const bool level = plain->left_key == key_of(right, h);
    const uint32_t below = bit_at(BELOW), yields = bit_at(TIES_AND_YIELDS);
    const uint32_t ties = yields | bit_at(TIES_AND_WINS);
    if (in_corner < 2 || h - in_corner < 2)
        return (level ? 2 : 4) * count_solutions(plain, UINT32_MAX, UINT32_MAX);
    if (level)
        return 4 * count_solutions(plain, below | ties, below) +
               4 * count_solutions(plain, below, ties) + 2 * count_solutions(plain, ties, ties);
    return 8 *
           (count_solutions(plain, below | yields, below) + count_solutions(plain, below, yields));
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct plain *const plain = state;
    const uint32_t bottom_columns = halves_bottom_columns(plain->n, index);
    plain->out_of_memory = false;
    if (plain->n % 2 == 0)
        *tally += weigh_by_arms(plain, bottom_columns, -1);
    for (int middle = 0; plain->n % 2 && middle <= plain->h; middle++) {
        if (has_bit(bottom_columns | plain->problem->blocked[plain->h], middle))
            continue;
        if (middle == plain->h) {
            *tally += weigh_by_arms(plain, bottom_columns, middle);
        } else {
            list_both(plain, bottom_columns, middle);
            *tally += 8 * count_solutions(plain, UINT32_MAX, UINT32_MAX);
        }
    }
    return !plain->out_of_memory;
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    struct plain *const plain = malloc(sizeof *plain);
    if (!plain)
        return NULL;
    *plain = (struct plain){
        .problem = problem, .cancel = setup->cancel, .n = problem->n, .h = problem->n / 2};
    for (int side = TOP; side <= BOTTOM; side++)
        for (int depth = plain->h; depth-- > 0;)
            plain->unblocked[side][depth] =
                plain->unblocked[side][depth + 1] |
                ~(uint32_t)problem->blocked[board_row(plain, side, depth)];
    return plain;
}

static void destroy(void *state) {
    struct plain *const plain = state;
    for (int side = TOP; side <= BOTTOM; side++) {
        buffer_free(&plain->halves[side].buffer);
        buffer_free(&plain->words[side].buffer);
    }
    free(plain);
}

// It keeps every half, in 16 bytes. Fitted above the peaks measured for superqueens at n = 24
// to 27.
static uint64_t memory_needed(const struct problem *problem) {
    const double lists = (has_leap(problem->piece) ? 24 : 160) * pow(3.3, problem->n - 24);
    return (uint64_t)((8 + lists) * 1024 * 1024);
}

const struct counter halves_plain = {create, add_case, destroy, memory_needed};
