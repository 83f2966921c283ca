// What the halves method and its loops hand each other. docs/methods/halves.md has the method.
//
// A half's rows are numbered from the middle of the board outward. Its signature says where its
// diagonals (low 32 bits) and antidiagonals (high 32 bits) cross board row n / 2.
#pragma once

#include "base/bits.h"
#include "base/buffer.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    HALF_MAX_ROWS = 16,
    OUTER_ROWS = 6,       // listed from tables; the rows inside them are searched
    ORDER_WORDS = 12,     // the 720 orders of the outer rows, ...
    ORDERS_PER_WORD = 60, // ... leaving each word four bits for its own index
    GAP_PATTERNS = 7776,  // five gaps between six columns, each 1 to 6 or more
    COLUMN_BITS = 5,
    MAX_GROUP_DEPTH = 6,
    JOIN_LEVELS = 2 * MAX_GROUP_DEPTH + 64,
    LIST_SLACK = 512, // bytes that a kernel may touch past the end of a list
};

// Where a half stands on the board.
struct half_frame {
    bool bottom;
    int first_distance; // from the half's row 0 to board row n / 2
};

static inline uint64_t half_signature(struct half_frame frame, int row, int column) {
    const uint64_t right = bit_at(column) << (frame.first_distance + row);
    const uint64_t left = bit_at(column) >> (frame.first_distance + row);
    return frame.bottom ? left | right << 32 : right | left << 32;
}

// What a half whose key equals the limit must do to be listed.
enum tie_rule { TIES_KEPT, TIES_BY_QUADRANT };

// Which halves to list.
struct half_request {
    struct half_frame frame;
    int rows, group_depth;
    bool knights;
    uint32_t columns;                // one for each row
    uint32_t allowed[HALF_MAX_ROWS]; // the squares of each row that may be used

    // A half's key has a bit for each row, row 0 highest: set if the row's queen is on the other
    // side of the board's middle from the queen of row 0. `inverted` flips all but that first bit.
    bool keyed, inverted;
    uint32_t key_limit;
    enum tie_rule tie_rule;
};

// A run of halves whose queens agree in the first group_depth rows.
struct half_group {
    uint32_t end;     // a list has fewer than 2^32 halves, so two have fewer than 2^64 pairs
    uint32_t columns; // of those rows, COLUMN_BITS each, row 0 lowest
};

static inline int column_in(uint32_t columns, int row) {
    return (int)(columns >> row * COLUMN_BITS & 31);
}

// Signatures, with the halves that share their inner queens next to each other.
struct half_list {
    struct half_frame frame;
    int group_depth;
    struct buffer signatures, groups;
    size_t size, group_count;
};

// A set of orders in which the outer rows can take their columns.
struct order_set {
    alignas(64) uint64_t words[16];
};

// Tables that depend on the piece alone. An order gives each outer row a rank among the columns.
struct order_tables {
    struct order_set legal[GAP_PATTERNS];                   // no two outer queens attack
    struct order_set avoiding[OUTER_ROWS][1 << OUTER_ROWS]; // [rank][rows closed to that column]
    uint32_t ranks[ORDER_WORDS * 64 + 1]; // of each row, times COLUMN_BITS, COLUMN_BITS each
};

void order_tables_build(struct order_tables *tables, bool knights);

// One worker's memory.
struct halves_workspace {
    struct order_tables tables;
    struct lister *lister; // made by the kernel on first use
    struct buffer sifted[JOIN_LEVELS][2], marks;
    size_t leaf_length; // the join splits lists that are longer; any value gives the same count
    const atomic_bool *cancel;
};

struct join_rules {
    bool knights;
    bool middle_row; // a row lies between the two halves
};

// Each of these returns false when memory is short. Once cancelled, their results mean nothing.

// Lists the requested halves in `all`, and those whose key equals the limit in `tied` as well.
typedef bool list_halves_fn(struct halves_workspace *workspace, const struct half_request *request,
                            struct half_list *all, struct half_list *tied);

// Copies the halves that fit a queen in the middle row of an odd board.
typedef bool sift_halves_fn(struct halves_workspace *workspace, const struct half_list *from,
                            int middle_column, bool knights, struct half_list *to);

// Counts the pairs of a top and a bottom half in which no queen attacks another.
typedef bool join_halves_fn(struct halves_workspace *workspace, struct join_rules rules,
                            const struct half_list *top, const struct half_list *bottom,
                            uint64_t *pairs);

// Counts the pairs of words that share no bit. Only the low `width` bits may be set.
typedef uint64_t disjoint_pairs_fn(const uint32_t *many, size_t many_count, const uint32_t *few,
                                   size_t few_count, int width);

struct halves_loops {
    list_halves_fn *list_halves;
    sift_halves_fn *sift_halves;
    join_halves_fn *join_halves;
};
