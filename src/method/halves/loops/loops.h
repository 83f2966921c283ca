// What the halves method and its loops hand each other. docs/methods/halves.md has the method.
//
// A half's rows are numbered from the middle of the board outward. What is kept of it is where its
// diagonals and antidiagonals cross board row n / 2, and its ranks. Those say which of the half's
// columns, counted from the left, the queens of its first rows have: a nibble each, row 0 lowest,
// for as many rows as the piece leaps.
#pragma once

#include "base/bits.h"
#include "base/buffer.h"
#include "problem/piece.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    HALF_MAX_ROWS = 16,
    OUTER_ROWS = 6,       // listed from tables; the rows inside them are searched
    ORDER_WORDS = 12,     // the 720 orders of the outer rows, ...
    ORDERS_PER_WORD = 60, // ... leaving each word four bits for its own index
    LEADING_RANKS = 3,    // the sets of orders that avoid rows with these repeat every third
    COLUMN_BITS = 5,
    RANK_BITS = 4,
    LIST_SLACK = 1024, // bytes that a kernel may touch past the end of a list
};

_Static_assert(HALF_MAX_ROWS <= 1 << RANK_BITS && LONGEST_LEAP * RANK_BITS <= 32, "ranks fit");

enum side { TOP, BOTTOM };

// Where a half stands on the board.
struct half_frame {
    bool bottom;
    int first_distance; // from the half's row 0 to board row n / 2
};

// How a half becomes a 64-bit word: its ranks lowest, then its diagonals, then its antidiagonals.
// Of each kind, one crosses the row at an end that only one half can reach, and is left out.
struct word_format {
    bool ranks_apart; // they do not fit, and have an array of their own
    int shift;        // of the diagonals
    int width;        // of each kind
    int first;        // the first column whose diagonal is kept
};

// The arguments are the columns in which lines cross board row n / 2.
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

static inline int rank_among(uint32_t columns, int column) {
    return bit_count(columns & low_bits(column));
}

// The set of the ranks of those `squares` that lie in the columns.
static inline uint32_t ranks_among(uint32_t columns, uint32_t squares) {
    uint32_t ranks = 0;
    for (squares &= columns; squares; squares &= squares - 1)
        ranks |= bit_at(rank_among(columns, lowest_index(squares)));
    return ranks;
}

// What a half whose key equals the limit must do to be listed.
enum tie_rule { TIES_KEPT, TIES_BY_QUADRANT };

// Which halves to list.
struct half_request {
    struct half_frame frame;
    int rows;
    struct piece piece;
    uint32_t columns;                // one for each row
    uint32_t allowed[HALF_MAX_ROWS]; // the squares of each row that may be used

    // A half's key has a bit for each row, row 0 highest: set if the row's queen is on the other
    // side of the board's middle from the queen of row 0. `inverted` flips all but that first bit.
    bool keyed, inverted;
    uint32_t key_limit;
    enum tie_rule tie_rule;
};

// Halves in any order. There are fewer than 2^32, so two lists have fewer than 2^64 pairs.
struct half_list {
    struct buffer words, ranks; // of 64 and 32 bits; the ranks only if they are apart
    size_t size;
};

// Makes room for `size` halves, and the slack. False when memory is short or they are too many.
static inline bool half_list_reserve(struct half_list *list, struct word_format format,
                                     size_t size) {
    return size < UINT32_MAX &&
           buffer_reserve(&list->words, size * sizeof(uint64_t) + LIST_SLACK) &&
           (!format.ranks_apart ||
            buffer_reserve(&list->ranks, size * sizeof(uint32_t) + LIST_SLACK));
}

// A set of orders in which the outer rows can take their columns.
struct order_set {
    alignas(64) uint64_t words[16];
};

// Tables that depend on the piece alone. An order gives each outer row a rank among the columns.
struct order_tables {
    // The orders in which no two outer queens attack, by the five gaps between the six columns: a
    // digit each, in base `wide_gap`. Queens that many columns apart or more never attack.
    struct order_set *legal;
    uint32_t wide_gap;
    struct order_set avoiding[OUTER_ROWS][1 << OUTER_ROWS]; // [rank][rows closed to that column]
    uint32_t ranks[ORDER_WORDS * 64 + 1]; // of each row, times COLUMN_BITS, COLUMN_BITS each
};

// False when memory is short. The caller frees `legal`.
bool order_tables_build(struct order_tables *tables, struct piece piece);

// One worker's memory.
struct halves_workspace {
    struct order_tables tables;
    struct lister *lister; // made by the kernel on first use
    struct word_format format;
    struct buffer united, sorted, lookup_tables;
    // The join splits lists that have more pairs than this, or more halves while their ranks are
    // apart. Any values give the same count.
    uint64_t most_pairs, most_words;
    const atomic_bool *cancel;
};

// The leaps across the middle from one row of a half into one row of the other half.
struct crossing {
    int from_row, to_row;
    // By the rank that they start from: the even ranks that they reach, and the odd ones.
    uint8_t targets[2][HALF_MAX_ROWS];
};

struct crossings {
    int rows; // of each half, that have any
    int count;
    struct crossing from[2][2 * LONGEST_LEAP]; // by side
};

// What the middle row's queen takes from a half.
struct shadow {
    uint64_t diagonals;
    int rows[2];       // that it leaps into
    uint32_t ranks[2]; // the set that it reaches in each
};

// Each of these returns false when memory is short. Once cancelled, their results mean nothing.

// Lists the requested halves in `all`, and those whose key equals the limit in `tied` as well.
typedef bool list_halves_fn(struct halves_workspace *workspace, const struct half_request *request,
                            struct half_list *all, struct half_list *tied);

// Copies the halves that keep out of the shadow.
typedef bool sift_halves_fn(struct word_format format, const struct half_list *from,
                            const struct shadow *shadow, struct half_list *to);

// Counts the pairs of a top and a bottom half in which no queen attacks another. It reorders both.
typedef bool join_halves_fn(struct halves_workspace *workspace, const struct crossings *crossings,
                            struct half_list lists[2], uint64_t *pairs);

struct halves_loops {
    list_halves_fn *list_halves;
    sift_halves_fn *sift_halves;
    join_halves_fn *join_halves;
};
