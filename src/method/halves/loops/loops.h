// What the halves method and its loops hand each other. docs/methods/halves.md has the method.
//
// A half's rows are numbered from the middle of the board outward. Only what can touch the other
// half is kept of it, as one 64-bit word with the lowest bits on the right:
//
//     | antidiagonals: n - 1 bits | diagonals: n - 1 bits | ... | ordinal of row 1 | ordinal of row
//     0 |
//
// Diagonals run down to the right, and antidiagonals down to the left. Each has the bit of the
// column in which it crosses board row n / 2, so two halves share a line if those bits meet. Where
// the difference does not matter, both kinds are called diagonals.
//
// A queen's ordinal is the place of its column among the half's columns, from 0 on the left. It
// takes a nibble, where a column would take five bits. There is one for each row that a leap can
// cross the middle from.
#pragma once

#include "base/bits.h"
#include "base/buffer.h"
#include "problem/piece.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    HALF_MAX_ROWS = 16,
    OUTER_ROWS = 6,       // the last rows of a half, which are filled from tables and not searched
    ORDER_WORDS = 12,     // in a bitset of the 720 orders in which those can take six columns
    ORDERS_PER_WORD = 60, // which leaves each word four bits for its own index
    LEADING_ORDINALS = 3, // for ordinals below this, `avoiding` is the same four words thrice
    COLUMN_BITS = 5,
    ORDINAL_BITS = 4,
    LIST_SLACK = 1024, // bytes that a kernel may touch past the end of a list
};

_Static_assert(HALF_MAX_ROWS <= 1 << ORDINAL_BITS && LONGEST_LEAP * ORDINAL_BITS <= 32,
               "ordinals fit");

enum side { TOP, BOTTOM };

// Where a half stands on the board.
struct half_frame {
    bool bottom;
    int first_distance; // from the half's row 0 to board row n / 2
};

// The layout of a half's word. Of the n lines of each kind, one at an end of the row is left out:
// only one half can use it.
struct word_format {
    bool ordinals_apart; // the ordinals do not fit, and have an array of their own
    int shift;           // the lowest bit of the diagonals
    int width;           // the bits for each kind of line
    int first;           // the first column whose diagonal is kept
};

// The part of a word for these lines, given as bitsets of the columns where they cross row n / 2.
static inline uint64_t diagonal_bits(struct word_format format, uint32_t diagonals,
                                     uint32_t antidiagonals) {
    const uint32_t kept = low_bits(format.width);
    return (uint64_t)(diagonals >> format.first & kept) << format.shift |
           (uint64_t)(antidiagonals & kept) << (format.shift + format.width);
}

// The squares that pieces on the `squares` of one row leap to, so many rows away.
static inline uint32_t leap_targets(struct piece piece, uint32_t squares, int rows_apart) {
    return rows_apart == piece.near  ? both_sides(squares, piece.far)
           : rows_apart == piece.far ? both_sides(squares, piece.near)
                                     : 0;
}

static inline int ordinal_among(uint32_t columns, int column) {
    return bit_count(columns & low_bits(column));
}

// The set of the ordinals of those `squares` that lie in the columns.
static inline uint32_t ordinals_among(uint32_t columns, uint32_t squares) {
    uint32_t ordinals = 0;
    for (squares &= columns; squares; squares &= squares - 1)
        ordinals |= bit_at(ordinal_among(columns, lowest_index(squares)));
    return ordinals;
}

// Which halves are listed when their key equals the limit: all, or only those against which the
// left arm wins the tie.
enum tie_rule { TIES_KEPT, TIES_BY_QUADRANT };

// Which halves to list.
struct half_request {
    struct half_frame frame;
    int rows;
    struct piece piece;
    uint32_t columns;                // one for each row
    uint32_t allowed[HALF_MAX_ROWS]; // the squares of each row that may be used

    // If `keyed`, halves whose key by the arm rule is above `key_limit` are left out. `inverted`
    // asks for the keys of the second plan.
    bool keyed, inverted;
    uint32_t key_limit;
    enum tie_rule tie_rule;

    // A long list is made in parts. One starts at this batch of stems, which is 0 for the first,
    // and ends with the batch that takes it past `part_size` halves.
    uint64_t first_batch;
    size_t part_size;
};

// Halves in any order. There are fewer than 2^32, so two lists have fewer than 2^64 pairs.
struct half_list {
    struct buffer words, ordinals; // arrays of uint64_t and, if the ordinals are apart, of uint32_t
    size_t size;
    uint64_t next_batch; // at which the next part starts, or 0 if there is none
};

// Makes room for `size` halves, and the slack. False when memory is short or they are too many.
static inline bool half_list_reserve(struct half_list *list, struct word_format format,
                                     size_t size) {
    return size < UINT32_MAX &&
           buffer_reserve(&list->words, size * sizeof(uint64_t) + LIST_SLACK) &&
           (!format.ordinals_apart ||
            buffer_reserve(&list->ordinals, size * sizeof(uint32_t) + LIST_SLACK));
}

// A bitset of the orders in which the outer rows can take their columns, padded to whole vectors.
struct order_set {
    alignas(64) uint64_t words[16];
};

// Tables that depend on the piece alone. An order gives each outer row one of six columns.
struct order_tables {
    // The orders in which no two outer queens attack, by the five gaps between the six columns: a
    // digit each, in base `wide_gap`. Queens that many columns apart or more never attack.
    struct order_set *legal;
    uint32_t wide_gap;
    // By a column's ordinal among the six and a bitset of outer rows: the orders that keep that
    // column out of those rows.
    struct order_set avoiding[OUTER_ROWS][1 << OUTER_ROWS];
    // By 64 times a word's index plus a bit's: that order, packed as lister.h draws it.
    uint32_t orders[ORDER_WORDS * 64 + 1];
};

// False when memory is short. The caller frees `legal`.
bool order_tables_build(struct order_tables *tables, struct piece piece);

// One worker's memory.
struct halves_workspace {
    struct order_tables tables;
    struct lister *lister; // made by the kernel on first use
    struct word_format format;
    struct buffer packed, sorted, lookup_tables; // scratch space for stages 1, 3 and 4 of the join
    // The join splits lists that have more than `most_pairs` pairs, or more than `most_words`
    // halves while their ordinals are apart. Any values give the same count.
    uint64_t most_pairs, most_words;
    const atomic_bool *cancel;
};

// The leaps across the middle from one row of a half into one row of the other half.
struct crossing {
    int from_row, to_row;
    // Bit j of targets[odd][r] is set if a queen of ordinal r leaps to ordinal 2j + odd.
    uint8_t targets[2][HALF_MAX_ROWS];
};

// All the leaps across the middle, for one choice of each half's columns.
struct crossings {
    int rows;                                  // how many of a half's first rows they involve
    int count;                                 // of the crossings from each side
    struct crossing from[2][2 * LONGEST_LEAP]; // by the side that they start from
};

// The squares of a bottom half that the middle row's queen attacks.
struct middle_attacks {
    uint64_t diagonals;   // its two lines, as bits of a word
    int rows[2];          // the rows that it leaps into
    uint32_t ordinals[2]; // a bitset of the ordinals that it reaches in each
};

// Each of these returns false when memory is short. Once cancelled, their results mean nothing.

// Lists a part of the requested halves in `all`, and those of them whose key equals the limit in
// `tied` as well.
typedef bool list_halves_fn(struct halves_workspace *workspace, const struct half_request *request,
                            struct half_list *all, struct half_list *tied);

// Copies the halves that the middle row's queen does not attack.
typedef bool filter_halves_fn(struct word_format format, const struct half_list *from,
                              const struct middle_attacks *attacks, struct half_list *to);

// Counts the pairs of a top and a bottom half in which no queen attacks another. It reorders both.
typedef bool join_halves_fn(struct halves_workspace *workspace, const struct crossings *crossings,
                            struct half_list lists[2], uint64_t *pairs);

struct halves_loops {
    list_halves_fn *list_halves;
    filter_halves_fn *filter_halves;
    join_halves_fn *join_halves;
};
