// Turns a batch of stems into halves. list_halves.c has the idea.
//
// A stem gives about one half, and a loop over its orders would mispredict. So each step is a pass
// over the whole batch:
//
// 1. describe_stems.c finds each stem's free columns, and the outer rows that it closes to each.
// 2. combine_sets ANDs the bitsets of orders that those allow.
// 3. limit_keys.c takes out the orders that make a key too great.
// 4. find_nonzero_words lists the words of the bitsets that still have an order.
// 5. expand_words starts a half for each of their bits, as a copy of its stem's word.
// 6. add_outer_diagonals and add_outer_ordinals complete those.
#include "method/halves/loops/lister.h"

enum { BURST = 4 }; // the orders taken from a word without asking whether it has that many

// One vector of the bitset that is `offset` bytes into a table.
ALWAYS_INLINE wide load_set(const void *table, uint32_t offset, size_t vector) {
    return wide_load((const char *)table + offset + vector * sizeof(wide));
}

// Fills the lister's `sets`. The bitsets of the leading ordinals repeat every third, so only a
// third of them is loaded.
static void combine_sets(struct lister *lister, size_t count) {
    const struct order_set *const legal = lister->tables->legal;
    const struct stems *const stems = &lister->stems;
    for (size_t i = 0; i < count; i++) {
        wide orders[SET_VECTORS], leading[THIRD_VECTORS];
        for (size_t v = 0; v < THIRD_VECTORS; v++) {
            leading[v] = load_set(lister->leading[0], stems->closed[0][i], v);
            for (int ordinal = 1; ordinal < LEADING_ORDINALS; ordinal++)
                leading[v] &= load_set(lister->leading[ordinal], stems->closed[ordinal][i], v);
        }
        for (size_t v = 0; v < SET_VECTORS; v++)
            orders[v] = leading[v % THIRD_VECTORS] & load_set(legal, stems->gap_pattern[i], v);
        for (int ordinal = LEADING_ORDINALS; ordinal < OUTER_ROWS; ordinal++)
            for (size_t v = 0; v < SET_VECTORS; v++)
                orders[v] &= load_set(lister->trailing[ordinal - LEADING_ORDINALS],
                                      stems->closed[ordinal][i], v);
        for (size_t v = 0; v < SET_VECTORS; v++)
            wide_store(lister->sets + i * SET_WORDS + v * WIDE_LANES, orders[v]);
    }
}

// Fills the lister's `nonzero`, and returns how many words it lists.
static size_t find_nonzero_words(struct lister *lister, size_t count) {
    memset(lister->sets + count * SET_WORDS, 0, LANES * sizeof *lister->sets);
    vec places = vec_load((const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
    size_t found = 0;
#pragma GCC unroll 2
    for (size_t at = 0; at < count * SET_WORDS; at += LANES, places += LANES) {
        unsigned empty = 0;
        for (size_t lane = 0; lane < LANES; lane += WIDE_LANES)
            empty |= wide_missing(wide_load(lister->sets + at + lane), wide_splat(ORDER_BITS))
                     << lane;
        const unsigned lanes = empty ^ low_bits(LANES);
        vec_pack(lister->nonzero + found, places, lanes);
        found += (size_t)bit_count(lanes);
    }
    return found;
}

// Starts a half for each order in the nonzero words, notes its order and free columns, and returns
// how many there are. `ordinals_apart` is NULL unless the format has them so.
ALWAYS_INLINE size_t expand_words(struct lister *lister, size_t word_count,
                                  uint64_t *restrict halves, uint32_t *restrict ordinals_apart) {
    const struct stems *const stems = &lister->stems;
    const uint32_t *const all_orders = lister->tables->orders;
    size_t end = 0;
    for (size_t i = 0; i < word_count; i++) {
        const uint32_t place = lister->nonzero[i], stem = place / SET_WORDS;
        const uint64_t word = lister->sets[place];
        // The word's top bits say which word of its bitset it is.
        const uint32_t *const order_of_bit = all_orders + (word >> ORDERS_PER_WORD) * 64;
        const uint64_t stem_word = stems->words[stem];
        const uint32_t columns = stems->free_columns[stem], stem_ordinals = stems->ordinals[stem];
        uint64_t orders = word & ORDER_BITS;
        size_t at = end;
        end += (size_t)bit_count(orders);
        // Orders are taken BURST at a time, which spares a branch for each. The last group may need
        // more than are left, so four spare bits are set. What they write lies past `end`, and the
        // next word writes over it.
        orders |= ~ORDER_BITS;
        do {
            for (size_t k = 0; k < BURST; k++)
                halves[at + k] = stem_word;
            for (size_t k = 0; k < BURST; k++)
                lister->half_columns[at + k] = columns;
            for (size_t k = 0; ordinals_apart && k < BURST; k++)
                ordinals_apart[at + k] = stem_ordinals;
#pragma GCC unroll 4
            for (size_t k = 0; k < BURST; k++, orders &= orders - 1)
                store_scalar(&lister->half_orders[at + k], order_of_bit[lowest_index(orders)]);
            at += BURST;
        } while (at < end);
    }
    assert(end <= MOST_HALVES);
    return end;
}

// The compiler vectorises this. Each outer queen is shifted by its row, to where its two lines
// cross outer row 0, and then all of them by the distance from there to board row n / 2.
static void add_outer_diagonals(const struct lister *lister, uint64_t *restrict halves,
                                size_t count) {
    const uint32_t *restrict const orders = lister->half_orders;
    const uint32_t *restrict const columns = lister->half_columns;
    const int distance = lister->request.frame.first_distance + lister->stem_rows;
    const struct word_format format = lister->format;
    const bool bottom = lister->request.frame.bottom;
    for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++) {
        uint32_t right = 0, left = 0;
#pragma GCC unroll 6
        for (int row = OUTER_ROWS - 1; row >= 0; row--) {
            const uint32_t queen = UINT32_C(1) << outer_column(orders[i], columns[i], row);
            right = right << 1 | queen;
            left = left >> 1 | queen;
        }
        halves[i] |= line_bits(format, bottom, right << distance, left >> distance);
    }
}

// On small boards, a long leap crosses the middle from outer rows too. `ordinals` is NULL unless
// they are apart.
static void add_outer_ordinals(const struct lister *lister, uint64_t *halves, uint32_t *ordinals,
                               size_t count) {
    for (int row = lister->stem_rows; row < lister->request.piece.far; row++)
        for (size_t i = 0; i < count; i += LANES) {
            const vec order =
                vec_load(lister->half_orders + i) >> (row - lister->stem_rows) * COLUMN_BITS;
            const vec column = vec_load(lister->half_columns + i) >> (order & 31);
            uint32_t more[LANES];
            vec_store(more, ordinals_of(lister, column) << row * ORDINAL_BITS);
            if (ordinals)
                vec_store(ordinals + i, vec_load(ordinals + i) | vec_load(more));
            for (size_t lane = 0; !ordinals && lane < LANES; lane++)
                halves[i + lane] |= more[lane];
        }
}

void KERNEL_NAME(finish_stems)(struct lister *lister, size_t from, size_t count) {
    struct half_list *const list = lister->all;
    KERNEL_NAME(describe_stems)(lister, from, count);
    combine_sets(lister, count);
    if (lister->request.keyed)
        KERNEL_NAME(limit_keys)(lister, from, count);
    const size_t word_count = find_nonzero_words(lister, count);
    assert(count <= BATCH && word_count <= MOST_SET_WORDS);
    if (!reserve_more(lister, list, word_count * ORDERS_PER_WORD))
        return;
    uint64_t *const halves = (uint64_t *)list->words.data + list->size;
    uint32_t *const ordinals =
        lister->format.ordinals_apart ? (uint32_t *)list->ordinals.data + list->size : NULL;
    const size_t added = ordinals ? expand_words(lister, word_count, halves, ordinals)
                                  : expand_words(lister, word_count, halves, NULL);
    add_outer_diagonals(lister, halves, added);
    add_outer_ordinals(lister, halves, ordinals, added);
    list->size += added;
}
