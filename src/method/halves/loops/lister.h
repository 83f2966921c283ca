// What the stages of listing halves share. list_halves.c explains them.
//
// A path is a placement of a half's first rows, kept as just their columns. A stem is a path that
// lacks only the outer rows. Columns and ordinals are packed into 32-bit words, the first lowest:
//
//     a part of a path        | row 5 | ... | row 1 | row 0 |   the column of each row
//     a stem's free columns   |   5   | ... |   1   |   0   |   the column with each ordinal
//     an order                | row 5 | ... | row 1 | row 0 |   5 times each outer row's ordinal
//
// So a field of an order is the shift that brings its row's column out of the free columns.
#pragma once

#include "method/halves/loops/loops.h"
#include "simd/vector.h"

enum {
    SET_VECTORS = (ORDER_WORDS + WIDE_LANES - 1) / WIDE_LANES,       // in a bitset of orders
    THIRD_VECTORS = (ORDER_WORDS / 3 + WIDE_LANES - 1) / WIDE_LANES, // in a third of one
    SET_WORDS = SET_VECTORS * WIDE_LANES,
    SET_BYTES = sizeof(struct order_set),
    ROWS_PER_PART = 32 / COLUMN_BITS,
    MAX_STEM_ROWS = HALF_MAX_ROWS - OUTER_ROWS,
    BATCH = 128,                          // the paths that go through a stage together
    PAD = 16,                             // room for a vector that starts at an array's last item
    MOST_SET_WORDS = BATCH * ORDER_WORDS, // in the bitsets of a batch of stems
    MOST_HALVES = MOST_SET_WORDS * ORDERS_PER_WORD, // that such a batch can give
};

// The bits of a bitset's word that stand for orders.
#define ORDER_BITS ((UINT64_C(1) << ORDERS_PER_WORD) - 1)

_Static_assert(MAX_STEM_ROWS <= 2 * ROWS_PER_PART, "a path has two parts");

// The children of one batch of paths. Part 0 has the first six rows of each, and part 1 the rest.
struct paths {
    uint32_t parts[2][BATCH * HALF_MAX_ROWS + PAD];
};

// A batch of stems, with what each leaves to its outer rows. `closed` and `gap_pattern` are indices
// into tables of bitsets, and are kept as byte offsets.
struct stems {
    uint32_t free_columns[BATCH];
    uint32_t closed[OUTER_ROWS][BATCH]; // for each free column: the outer rows that cannot take it
    uint32_t gap_pattern[BATCH];        // of the free columns
    uint32_t at_limit[BATCH], to_right[BATCH], to_left[BATCH]; // as in struct survey
    uint32_t ordinals[BATCH];                                  // as in a half's word
    uint64_t words[BATCH]; // a half's word, without its outer queens
};

// For a stem that is at the limit: the orders that do not take its key past the limit, and those
// that make the two equal.
struct limit_sets {
    struct order_set within, at;
};

// Up to 16 bits for each of 32 columns, in the 16 words that vec_pick can choose from. Entry c has
// column c in its low half, and column c + 16 in its high half.
struct by_column {
    uint32_t pairs[16];
};

struct lister {
    // The tables' `avoiding`, without repeats or padding, so that it fits the first-level cache.
    wide leading[LEADING_ORDINALS][1 << OUTER_ROWS][THIRD_VECTORS];
    wide trailing[OUTER_ROWS - LEADING_ORDINALS][1 << OUTER_ROWS][SET_VECTORS];

    struct half_request request;
    struct word_format format;
    const struct order_tables *tables;
    const atomic_bool *cancel;
    struct half_list *all, *tied;
    bool out_of_memory;
    uint64_t batches; // of stems, that the search has come to
    int stem_rows;
    // By ordinal: the half's columns as numbers, and as single bits. Zeros follow the last.
    uint32_t columns[HALF_MAX_ROWS], column_bits[HALF_MAX_ROWS];
    uint32_t due[HALF_MAX_ROWS]; // by row: the columns that no later row may take
    struct by_column ordinals;
    struct by_column forbidden; // the outer rows in which the request does not allow the column
    bool any_forbidden;
    struct limit_sets limits[2]; // by whether the zero columns are the left ones

    struct paths paths[MAX_STEM_ROWS + 1]; // by rows placed
    struct stems stems;
    alignas(64) uint64_t sets[BATCH * SET_WORDS + PAD]; // the orders that work, for each stem
    uint32_t nonzero[BATCH * SET_WORDS + PAD];          // which of those words have any
    // For each half that the batch has added: its order, and its stem's free columns.
    uint32_t half_orders[MOST_HALVES + PAD], half_columns[MOST_HALVES + PAD];
};

// What a search would know after some rows, with a path in each lane. All but `at_limit` are
// bitsets of columns.
struct survey {
    vec free;           // no queen has them
    vec left, right;    // the next row's squares on the queens' lines that lean each way
    vec right_reversed; // as `right`, but bit 31 is column 0, so that no line falls off the end
    vec zero_columns;   // the side of the board on which a queen adds the digit 0 to the key
    vec at_limit;       // all ones if the key so far equals the limit's first digits, else zero
    vec to_right,
        to_left; // where the lines that lean each way, towards the middle, cross row n / 2
};

// Replays a vector of paths of so many rows, from number `at` on. `queens` gets each row's queen as
// a bit.
ALWAYS_INLINE struct survey survey_paths(const struct lister *lister, int rows, size_t at,
                                         vec queens[MAX_STEM_ROWS]) {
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
        // vec_equal gives -1 where it holds. That flips every bit, or, subtracted, adds one.
        if (row == 0)
            s.zero_columns = left_columns ^ vec_equal(last & left_columns, (vec){0}) ^ inversion;
        else
            key = key + key - vec_equal(last & s.zero_columns, (vec){0});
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

// Unpacks one column from a part of a path.
static inline int column_in(uint32_t columns, int row) {
    return (int)(columns >> row * COLUMN_BITS & 31);
}

// The column that an order gives to an outer row.
ALWAYS_INLINE uint32_t outer_column(uint32_t order, uint32_t free_columns, int row) {
    return free_columns >> (order >> row * COLUMN_BITS & 31) & 31;
}

// The limit's digit for a row after row 0.
static inline bool limit_digit(const struct lister *lister, int row) {
    return has_bit(lister->request.key_limit, lister->request.rows - 1 - row);
}

// The part of a word for these lines. One that leans right, towards the middle, is a diagonal in
// the top half and an antidiagonal in the bottom half.
ALWAYS_INLINE uint64_t line_bits(struct word_format format, bool bottom, uint32_t to_right,
                                 uint32_t to_left) {
    const uint32_t exchange = (to_right ^ to_left) & -(uint32_t)bottom;
    return diagonal_bits(format, to_right ^ exchange, to_left ^ exchange);
}

// For the columns in the low five bits of each lane. The upper half of a result means nothing.
ALWAYS_INLINE vec look_up(const struct by_column *table, vec columns) {
    return vec_pick(table->pairs, columns) >> (columns & 16);
}

ALWAYS_INLINE vec ordinals_of(const struct lister *lister, vec columns) {
    return look_up(&lister->ordinals, columns) & 15;
}

// Makes room for more halves in a list. False, and the listing stops, when memory is short.
static inline bool reserve_more(struct lister *lister, struct half_list *list, size_t halves) {
    lister->out_of_memory |= !half_list_reserve(list, lister->format, list->size + halves);
    return !lister->out_of_memory;
}

// Fills in the lister's `limits` for its request.
void KERNEL_NAME(build_limit_sets)(struct lister *lister);

// The rest take a batch of stems: `count` of the longest paths, from number `from` on.

// Appends their halves to the lists.
void KERNEL_NAME(finish_stems)(struct lister *lister, size_t from, size_t count);

// The same for a small board, which has no outer rows, so that a stem is a half.
void KERNEL_NAME(append_whole_halves)(struct lister *lister, size_t from, size_t count);

// Fills in the lister's `stems`.
void KERNEL_NAME(describe_stems)(struct lister *lister, size_t from, size_t count);

// Clears from the lister's `sets` the orders that the key's limit or the tie rule rejects, and
// appends the tied halves that are left to their list.
void KERNEL_NAME(limit_keys)(struct lister *lister, size_t from, size_t count);
