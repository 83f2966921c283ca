// Builds the sets of orders that the listing of halves combines.
#include "method/halves/loops/loops.h"

#include <stdlib.h>
#include <string.h>

enum { ORDERS = ORDER_WORDS * ORDERS_PER_WORD, WIDE_GAP = OUTER_ROWS };

// For two ranks a gap apart, the orders in which their queens attack each other.
struct clashes {
    uint64_t words[OUTER_ROWS][OUTER_ROWS][WIDE_GAP][ORDER_WORDS];
};

static bool attacks(int rows_apart, int columns_apart, bool knights) {
    return rows_apart == columns_apart || (knights && rows_apart * columns_apart == 2);
}

// Orders are numbered lexicographically.
static void decode_order(int order, int row_of_rank[OUTER_ROWS]) {
    uint32_t unused = low_bits(OUTER_ROWS);
    for (int row = 0, block = ORDERS; row < OUTER_ROWS; row++) {
        block /= OUTER_ROWS - row;
        uint32_t rest = unused;
        for (; order >= block; order -= block)
            rest &= rest - 1;
        row_of_rank[lowest_index(rest)] = row;
        unused ^= bit_at(lowest_index(rest));
    }
}

static void add_order(struct order_tables *tables, struct clashes *clashes, int order,
                      bool knights) {
    const int word = order / ORDERS_PER_WORD, place = order % ORDERS_PER_WORD;
    const uint64_t bit = UINT64_C(1) << place;
    int row_of_rank[OUTER_ROWS] = {0};
    decode_order(order, row_of_rank);
    for (int rank = 0; rank < OUTER_ROWS; rank++) {
        const int row = row_of_rank[rank];
        tables->ranks[word * 64 + place] |= (uint32_t)(rank * COLUMN_BITS) << row * COLUMN_BITS;
        for (uint32_t closed = 0; closed < bit_at(OUTER_ROWS); closed++)
            if (has_bit(closed, row))
                tables->avoiding[rank][closed].words[word] &= ~bit;
        for (int higher = rank + 1; higher < OUTER_ROWS; higher++)
            for (int gap = 1; gap < WIDE_GAP; gap++)
                if (attacks(abs(row - row_of_rank[higher]), gap, knights))
                    clashes->words[rank][higher][gap][word] |= bit;
    }
}

static void build_legal(struct order_set *legal, int pattern, const struct clashes *clashes) {
    int columns[OUTER_ROWS] = {0};
    for (int rank = OUTER_ROWS - 2; rank >= 0; rank--, pattern /= WIDE_GAP)
        columns[rank] = columns[rank + 1] - 1 - pattern % WIDE_GAP;
    for (uint64_t word = 0; word < ORDER_WORDS; word++)
        legal->words[word] = word << ORDERS_PER_WORD | ((UINT64_C(1) << ORDERS_PER_WORD) - 1);
    for (int rank = 0; rank < OUTER_ROWS; rank++)
        for (int higher = rank + 1; higher < OUTER_ROWS; higher++) {
            const int gap = columns[higher] - columns[rank];
            for (int word = 0; gap < WIDE_GAP && word < ORDER_WORDS; word++)
                legal->words[word] &= ~clashes->words[rank][higher][gap][word];
        }
}

void order_tables_build(struct order_tables *tables, bool knights) {
    struct clashes clashes = {0};
    memset(tables, 0, sizeof *tables);
    memset(tables->avoiding, 0xFF, sizeof tables->avoiding);
    for (int order = 0; order < ORDERS; order++)
        add_order(tables, &clashes, order, knights);
    for (int pattern = 0; pattern < GAP_PATTERNS; pattern++)
        build_legal(&tables->legal[pattern], pattern, &clashes);
}
