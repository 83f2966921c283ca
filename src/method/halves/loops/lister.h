// What the two stages of listing halves share. list_halves.c explains them.
#pragma once

#include "method/halves/loops/loops.h"
#include "simd/vector.h"

enum {
    SET_VECTORS = (ORDER_WORDS + WIDE_LANES - 1) / WIDE_LANES,
    SET_WORDS = SET_VECTORS * WIDE_LANES,
    THIRD_VECTORS = (ORDER_WORDS / 3 + WIDE_LANES - 1) / WIDE_LANES,
    ROWS_PER_PART = 32 / COLUMN_BITS,
    MAX_INNER_ROWS = HALF_MAX_ROWS - OUTER_ROWS,
    SET_BYTES = sizeof(struct order_set),
    BATCH = 128,
    PAD = 16,  // for a vector that starts at the last item
    BURST = 4, // orders expanded from a word without asking whether it has that many
    MOST_WORDS = BATCH * ORDER_WORDS,
    MOST_HALVES = MOST_WORDS * ORDERS_PER_WORD,
};

#define ORDER_BITS ((UINT64_C(1) << ORDERS_PER_WORD) - 1)

_Static_assert(MAX_INNER_ROWS <= 2 * ROWS_PER_PART, "a path has two parts");

// Placements of the first few rows: the column of each, COLUMN_BITS a row, in two parts.
struct paths {
    uint32_t parts[2][BATCH * HALF_MAX_ROWS + PAD];
};

// What finishing a batch of stems needs. Indices into tables of sets are kept as byte offsets.
struct stems {
    uint32_t closed[OUTER_ROWS][BATCH]; // by rank: the outer rows shut to that column
    uint32_t columns[BATCH];            // by rank, COLUMN_BITS each
    uint32_t gap_pattern[BATCH], at_limit[BATCH];
    uint32_t to_right[BATCH], to_left[BATCH], ranks[BATCH];
    uint64_t words[BATCH]; // those three, as a half's word has them
};

// The outer orders that keep a key within the limit, and those that take it to the limit.
struct limit_sets {
    struct order_set within, at;
};

// Up to 16 bits for each column: c in the low half of entry c, and c + 16 in its high half.
struct by_column {
    uint32_t pairs[16];
};

struct lister {
    // The tables' `avoiding`, without repeats or padding, so that it fits the first-level cache.
    wide leading[LEADING_RANKS][1 << OUTER_ROWS][THIRD_VECTORS];
    wide trailing[OUTER_ROWS - LEADING_RANKS][1 << OUTER_ROWS][SET_VECTORS];

    struct half_request request;
    struct word_format format;
    const struct order_tables *tables;
    const atomic_bool *cancel;
    struct half_list *all, *tied;
    bool out_of_memory;
    int inner_rows;
    uint32_t columns[HALF_MAX_ROWS], column_bits[HALF_MAX_ROWS]; // by rank; then zeros
    uint32_t due[HALF_MAX_ROWS]; // by row: the columns that no later row may take
    struct by_column ranks;
    struct by_column never; // the outer rows that the request shuts
    bool any_never;
    struct limit_sets limits[2]; // by whether the near columns are the left ones

    struct paths paths[MAX_INNER_ROWS + 1]; // by rows placed
    struct stems stems;
    alignas(64) uint64_t sets[BATCH * SET_WORDS + PAD]; // the orders that work, for each stem
    uint32_t nonzero[BATCH * SET_WORDS + PAD];          // which of those words have any
    uint32_t half_orders[MOST_HALVES + PAD], half_columns[MOST_HALVES + PAD];
};

// The state of the search after some rows, for a vector of paths.
struct survey {
    vec free;              // columns
    vec left, right;       // the next row's squares on used diagonals
    vec right_reversed;    // bit 31 is column 0
    vec near_columns;      // on the side of the middle that adds a 0 to the key
    vec at_limit;          // all ones if the key so far equals the limit's
    vec to_right, to_left; // where the lines that lean each way cross board row n / 2
};

// `queens` gets the queen of each row.
ALWAYS_INLINE struct survey survey_paths(const struct lister *lister, int rows, size_t at,
                                         vec queens[MAX_INNER_ROWS]) {
    const struct half_request *const request = &lister->request;
    struct survey s = {.free = vec_splat(request->columns)};
    const vec one = vec_splat(1), left_columns = vec_splat(low_bits(request->rows));
    const uint32_t inversion = request->inverted ? UINT32_MAX : 0;
    vec path = {0}, key = {0};
    for (int row = 0; row < rows; row++, path >>= COLUMN_BITS) {
        if (row % ROWS_PER_PART == 0)
            path = vec_load(lister->paths[rows].parts[row / ROWS_PER_PART] + at);
        const vec last = queens[row] = one << (path & 31);
        s.free ^= last;
        s.left = (s.left | last) >> 1;
        s.right = (s.right | last) << 1;
        s.right_reversed = (s.right_reversed | one << (~path & 31)) >> 1;
        s.to_right |= last << (request->frame.first_distance + row);
        s.to_left |= last >> (request->frame.first_distance + row);
        if (row == 0)
            s.near_columns = left_columns ^ vec_equal(last & left_columns, (vec){0}) ^ inversion;
        else
            key = key + key - vec_equal(last & s.near_columns, (vec){0});
    }
    if (request->keyed)
        s.at_limit = vec_equal(key, vec_splat(request->key_limit >> (request->rows - rows)));
    return s;
}

// The squares of a later row that the queens of the first `rows` leap to.
ALWAYS_INLINE vec leaps_into(struct piece piece, const vec *queens, int rows, int row) {
    vec leaps = {0};
    const int from_near = row - piece.near, from_far = row - piece.far;
    if (from_near >= 0 && from_near < rows)
        leaps |= queens[from_near] << piece.far | queens[from_near] >> piece.far;
    if (from_far >= 0 && from_far < rows)
        leaps |= queens[from_far] << piece.near | queens[from_far] >> piece.near;
    return leaps;
}

static inline int column_in(uint32_t columns, int row) {
    return (int)(columns >> row * COLUMN_BITS & 31);
}

static inline bool limit_is_far(const struct lister *lister, int row) {
    return has_bit(lister->request.key_limit, lister->request.rows - 1 - row);
}

ALWAYS_INLINE uint64_t line_bits(struct word_format format, bool bottom, uint32_t to_right,
                                 uint32_t to_left) {
    const uint32_t exchange = (to_right ^ to_left) & -(uint32_t)bottom;
    return diagonal_bits(format, to_right ^ exchange, to_left ^ exchange);
}

// For the columns in the low five bits of each lane. The upper half of a result means nothing.
ALWAYS_INLINE vec look_up(const struct by_column *table, vec columns) {
    return vec_pick(table->pairs, columns) >> (columns & 16);
}

ALWAYS_INLINE vec ranks_of(const struct lister *lister, vec columns) {
    return look_up(&lister->ranks, columns) & 15;
}

// Fills in the lister's `stems` for a batch of paths.
void KERNEL_NAME(describe_stems)(struct lister *lister, size_t from, size_t count);

// Appends the halves of a batch of stems to the lists.
void KERNEL_NAME(finish_stems)(struct lister *lister, size_t from, size_t count);
