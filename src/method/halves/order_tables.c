// Builds the bitsets of orders that loops/list_halves.c combines. An order is one of the 720 ways
// in which six outer rows can take six columns. Here a column's ordinal is its place among those
// six.
#include "method/halves/loops/loops.h"

#include <stdlib.h>
#include <string.h>

enum { ORDERS = ORDER_WORDS * ORDERS_PER_WORD, WIDEST_GAP = LONGEST_LEAP + 1 };

_Static_assert((int)WIDEST_GAP >= (int)OUTER_ROWS, "no diagonal spans a wide gap");

// By two ordinals and the gap between their columns: the orders in which their queens attack.
struct clashes {
    uint64_t words[OUTER_ROWS][OUTER_ROWS][WIDEST_GAP][ORDER_WORDS];
};

// Finds the row that takes each column in the order with this number.
//
// In a dictionary's numbering, each run of six orders agrees on the rows of the three leading
// ordinals. Here such a run is dealt out, two to each third of the numbers. So a bitset that
// depends only on those ordinals is the same in all three thirds, and a third of it is enough.
static void decode_order(int order, int row_of_ordinal[OUTER_ROWS]) {
    enum { THIRD = ORDERS / 3 };
    int lexicographic = order % THIRD / 2 * 6 + order / THIRD * 2 + order % 2;
    uint32_t unused = low_bits(OUTER_ROWS);
    for (int ordinal = 0, block = ORDERS; ordinal < OUTER_ROWS; ordinal++) {
        block /= OUTER_ROWS - ordinal;
        uint32_t rest = unused;
        for (; lexicographic >= block; lexicographic -= block)
            rest &= rest - 1;
        row_of_ordinal[ordinal] = lowest_index(rest);
        unused ^= rest & -rest;
    }
}

// Enters an order in `orders`, `avoiding` and the clashes.
static void add_order(struct order_tables *tables, struct clashes *clashes, int order,
                      struct piece piece) {
    const int word = order / ORDERS_PER_WORD, place = order % ORDERS_PER_WORD;
    const uint64_t bit = UINT64_C(1) << place;
    int row_of_ordinal[OUTER_ROWS] = {0};
    decode_order(order, row_of_ordinal);
    for (int ordinal = 0; ordinal < OUTER_ROWS; ordinal++) {
        const int row = row_of_ordinal[ordinal];
        tables->orders[word * 64 + place] |= (uint32_t)(ordinal * COLUMN_BITS) << row * COLUMN_BITS;
        for (uint32_t closed = 0; closed < bit_at(OUTER_ROWS); closed++)
            if (has_bit(closed, row))
                tables->avoiding[ordinal][closed].words[word] &= ~bit;
        for (int higher = ordinal + 1; higher < OUTER_ROWS; higher++) {
            const int apart = abs(row - row_of_ordinal[higher]);
            for (uint32_t gaps = bit_at(apart) | leap_targets(piece, 1, apart); gaps;
                 gaps &= gaps - 1)
                clashes->words[ordinal][higher][lowest_index(gaps)][word] |= bit;
        }
    }
}

// Finds the orders with no clash, on columns that have this pattern of gaps. Each word gets its own
// index in its top bits. They survive every AND, since the other bitsets have ones there.
static void build_legal(struct order_set *legal, int pattern, int wide_gap,
                        const struct clashes *clashes) {
    int columns[OUTER_ROWS] = {0};
    for (int ordinal = OUTER_ROWS - 2; ordinal >= 0; ordinal--, pattern /= wide_gap)
        columns[ordinal] = columns[ordinal + 1] - 1 - pattern % wide_gap;
    for (uint64_t word = 0; word < ORDER_WORDS; word++)
        legal->words[word] = word << ORDERS_PER_WORD | ((UINT64_C(1) << ORDERS_PER_WORD) - 1);
    for (int ordinal = 0; ordinal < OUTER_ROWS; ordinal++)
        for (int higher = ordinal + 1; higher < OUTER_ROWS; higher++) {
            const int gap = columns[higher] - columns[ordinal];
            for (int word = 0; gap < wide_gap && word < ORDER_WORDS; word++)
                legal->words[word] &= ~clashes->words[ordinal][higher][gap][word];
        }
}

bool order_tables_build(struct order_tables *tables, struct piece piece) {
    const int wide_gap = piece.far < OUTER_ROWS ? OUTER_ROWS : piece.far + 1;
    int patterns = 1;
    for (int gap = 1; gap < OUTER_ROWS; gap++)
        patterns *= wide_gap;
    memset(tables, 0, sizeof *tables);
    memset(tables->avoiding, 0xFF, sizeof tables->avoiding);
    tables->wide_gap = (uint32_t)wide_gap;
    tables->legal = allocate_aligned((size_t)patterns * sizeof *tables->legal);
    if (!tables->legal)
        return false;
    struct clashes clashes = {0};
    for (int order = 0; order < ORDERS; order++)
        add_order(tables, &clashes, order, piece);
    for (int pattern = 0; pattern < patterns; pattern++)
        build_legal(&tables->legal[pattern], pattern, wide_gap, &clashes);
    return true;
}
