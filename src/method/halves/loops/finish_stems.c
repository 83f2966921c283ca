// The second stage of listing halves. A stem has queens in its inner rows, and six columns left for
// its six outer rows. A batch of stems goes through four passes:
//
// 1. describe_stems.c finds each stem's six columns, and the outer rows that it shuts to each.
// 2. combine_sets ANDs the sets of orders that those allow, and limit_keys cuts them to the key's
// limit.
// 3. expand_words makes a half of each bit in the sets' words, once find_words has left out the
// zeros.
// 4. place_outer_queens adds the outer queens' diagonals to each half's word.
#include "method/halves/loops/lister.h"

static bool reserve_more(struct lister *lister, struct half_list *list, size_t halves) {
    lister->out_of_memory |= !half_list_reserve(list, lister->format, list->size + halves);
    return !lister->out_of_memory;
}

// A half with the column of every row. Only ties and small boards need that much.
struct whole_half {
    int columns[HALF_MAX_ROWS];
};

static struct whole_half spell_stem(const struct lister *lister, size_t at) {
    const struct paths *const paths = &lister->paths[lister->inner_rows];
    struct whole_half half = {0};
    for (int row = 0; row < lister->inner_rows; row++)
        half.columns[row] = column_in(paths->parts[row / ROWS_PER_PART][at], row % ROWS_PER_PART);
    return half;
}

static void append_half(struct lister *lister, struct half_list *list,
                        const struct whole_half *half) {
    const struct half_request *const request = &lister->request;
    if (!reserve_more(lister, list, 1))
        return;
    uint32_t to_right = 0, to_left = 0, ranks = 0;
    for (int row = 0; row < request->rows; row++) {
        to_right |= bit_at(half->columns[row]) << (request->frame.first_distance + row);
        to_left |= bit_at(half->columns[row]) >> (request->frame.first_distance + row);
    }
    for (int row = 0; row < request->rows && row < request->piece.far; row++)
        ranks |= (uint32_t)rank_among(request->columns, half->columns[row]) << row * RANK_BITS;
    if (lister->format.ranks_apart)
        ((uint32_t *)list->ranks.data)[list->size] = ranks;
    ((uint64_t *)list->words.data)[list->size++] =
        line_bits(lister->format, request->frame.bottom, to_right, to_left) |
        (ranks & low_bits(lister->format.shift));
}

// Whether a half whose key equals the limit is listed; if so, it joins the tied ones. The quadrant
// rule looks at the queens left of the middle: the innermost one off the board's diagonal must be
// nearer the middle row than the middle column.
static bool settle_tie(struct lister *lister, const struct whole_half *half) {
    // A queen's rank is twice its distance from the centre, plus one if it would lose the tie.
    // Queens right of the middle, or on the diagonal, get the greatest rank and so never decide.
    unsigned innermost = UINT32_MAX;
    for (int row = 0; row < lister->request.rows; row++) {
        const int outward = lister->request.rows - 1 - half->columns[row];
        const unsigned rank = (unsigned)(2 * (row + outward) + (row > outward)) |
                              -(unsigned)((outward < 0) | (outward == row));
        innermost = rank < innermost ? rank : innermost;
    }
    const bool kept = lister->request.tie_rule == TIES_KEPT || innermost % 2 == 0;
    if (kept)
        append_half(lister, lister->tied, half);
    return kept;
}

// Small boards have no outer rows, and a stem is a half.
static void finish_whole(struct lister *lister, size_t from, size_t count) {
    vec queens[MAX_INNER_ROWS];
    for (size_t i = 0; i < count; i += LANES)
        vec_store(lister->stems.at_limit + i,
                  survey_paths(lister, lister->inner_rows, from + i, queens).at_limit);
    for (size_t i = 0; i < count; i++) {
        const struct whole_half half = spell_stem(lister, from + i);
        if (!lister->stems.at_limit[i] || settle_tie(lister, &half))
            append_half(lister, lister->all, &half);
    }
}

ALWAYS_INLINE uint32_t outer_column(uint32_t ranks, uint32_t columns, int row) {
    return columns >> (ranks >> row * COLUMN_BITS & 31) & 31;
}

// Clears from a stem's set the orders that take its key past the limit, or to the limit if the tie
// rule rejects them.
static void limit_key(struct lister *lister, size_t from, size_t stem) {
    const int first = column_in(lister->paths[lister->inner_rows].parts[0][from + stem], 0);
    const struct limit_sets *const limit =
        &lister->limits[(first < lister->request.rows) != lister->request.inverted];
    uint64_t *const set = lister->sets + stem * SET_WORDS;
    unsigned tied = 0;
    for (size_t at = 0; at < SET_WORDS; at += WIDE_LANES) {
        const wide orders = wide_load(set + at) & wide_load(limit->within.words + at);
        wide_store(set + at, orders);
        tied |= wide_meeting(orders, wide_load(limit->at.words + at)) << at;
    }
    if (!tied)
        return;
    struct whole_half half = spell_stem(lister, from + stem);
    for (; tied; tied &= tied - 1) {
        const int word = lowest_index(tied);
        for (uint64_t rest = set[word] & limit->at.words[word]; rest; rest &= rest - 1) {
            const uint32_t ranks = lister->tables->ranks[word * 64 + lowest_index(rest)];
            for (int row = 0; row < OUTER_ROWS; row++)
                half.columns[lister->inner_rows + row] =
                    (int)outer_column(ranks, lister->stems.columns[stem], row);
            set[word] ^= settle_tie(lister, &half) ? 0 : rest & -rest;
        }
    }
}

static void limit_keys(struct lister *lister, size_t from, size_t count) {
    for (size_t start = 0; start < count; start += 64) {
        uint64_t stems = 0;
        for (size_t i = 0; i < 64; i += LANES)
            stems |=
                (uint64_t)vec_meeting(vec_load(lister->stems.at_limit + start + i), vec_splat(1))
                << i;
        if (count - start < 64)
            stems &= low_bits_64((int)(count - start));
        for (; stems; stems &= stems - 1)
            limit_key(lister, from, start + (size_t)lowest_index(stems));
    }
}

ALWAYS_INLINE wide load_set(const void *table, uint32_t offset, size_t vector) {
    return wide_load((const char *)table + offset + vector * sizeof(wide));
}

static void combine_sets(struct lister *lister, size_t count) {
    const struct order_set *const legal = lister->tables->legal;
    const struct stems *const stems = &lister->stems;
    for (size_t i = 0; i < count; i++) {
        wide orders[SET_VECTORS], leading[THIRD_VECTORS];
        for (size_t v = 0; v < THIRD_VECTORS; v++) {
            leading[v] = load_set(lister->leading[0], stems->closed[0][i], v);
            for (int rank = 1; rank < LEADING_RANKS; rank++)
                leading[v] &= load_set(lister->leading[rank], stems->closed[rank][i], v);
        }
        for (size_t v = 0; v < SET_VECTORS; v++)
            orders[v] = leading[v % THIRD_VECTORS] & load_set(legal, stems->gap_pattern[i], v);
        for (int rank = LEADING_RANKS; rank < OUTER_ROWS; rank++)
            for (size_t v = 0; v < SET_VECTORS; v++)
                orders[v] &=
                    load_set(lister->trailing[rank - LEADING_RANKS], stems->closed[rank][i], v);
        for (size_t v = 0; v < SET_VECTORS; v++)
            wide_store(lister->sets + i * SET_WORDS + v * WIDE_LANES, orders[v]);
    }
}

// Lists the words of the sets that have an order, and returns how many there are.
static size_t find_words(struct lister *lister, size_t count) {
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

// Makes a half of each order in the words. It starts as its stem, and its order and columns are
// noted for place_outer_queens. `inner_ranks` is NULL unless ranks are apart. Returns how many
// there are.
ALWAYS_INLINE size_t expand_words(struct lister *lister, size_t word_count,
                                  uint64_t *restrict halves, uint32_t *restrict inner_ranks) {
    const struct stems *const stems = &lister->stems;
    const uint32_t *const all_ranks = lister->tables->ranks;
    size_t end = 0;
    for (size_t i = 0; i < word_count; i++) {
        const uint32_t place = lister->nonzero[i], stem = place / SET_WORDS;
        const uint64_t word = lister->sets[place];
        const uint32_t *const ranks = all_ranks + (word >> ORDERS_PER_WORD) * 64;
        const uint64_t stem_word = stems->words[stem];
        const uint32_t columns = stems->columns[stem], stem_ranks = stems->ranks[stem];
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
            for (size_t k = 0; inner_ranks && k < BURST; k++)
                inner_ranks[at + k] = stem_ranks;
#pragma GCC unroll 4
            for (size_t k = 0; k < BURST; k++, orders &= orders - 1)
                store_scalar(&lister->half_orders[at + k], ranks[lowest_index(orders)]);
            at += BURST;
        } while (at < end);
    }
    assert(end <= MOST_HALVES);
    return end;
}

// Written for the compiler to vectorise.
static void place_outer_queens(const struct lister *lister, uint64_t *restrict halves,
                               size_t count) {
    const uint32_t *restrict const ranks = lister->half_orders;
    const uint32_t *restrict const columns = lister->half_columns;
    const int distance = lister->request.frame.first_distance + lister->inner_rows;
    const struct word_format format = lister->format;
    const bool bottom = lister->request.frame.bottom;
    for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++) {
        uint32_t right = 0, left = 0;
#pragma GCC unroll 6
        for (int row = OUTER_ROWS - 1; row >= 0; row--) {
            const uint32_t queen = UINT32_C(1) << outer_column(ranks[i], columns[i], row);
            right = right << 1 | queen;
            left = left >> 1 | queen;
        }
        halves[i] |= line_bits(format, bottom, right << distance, left >> distance);
    }
}

// On small boards, a long leap crosses the middle from outer rows too.
static void rank_outer_queens(const struct lister *lister, uint64_t *halves, uint32_t *ranks,
                              size_t count) {
    for (int row = lister->inner_rows; row < lister->request.piece.far; row++)
        for (size_t i = 0; i < count; i += LANES) {
            const vec order =
                vec_load(lister->half_orders + i) >> (row - lister->inner_rows) * COLUMN_BITS;
            const vec column = vec_load(lister->half_columns + i) >> (order & 31);
            uint32_t more[LANES];
            vec_store(more, ranks_of(lister, column) << row * RANK_BITS);
            if (ranks)
                vec_store(ranks + i, vec_load(ranks + i) | vec_load(more));
            for (size_t lane = 0; !ranks && lane < LANES; lane++)
                halves[i + lane] |= more[lane];
        }
}

static void finish_from_tables(struct lister *lister, size_t from, size_t count) {
    struct half_list *const list = lister->all;
    KERNEL_NAME(describe_stems)(lister, from, count);
    combine_sets(lister, count);
    if (lister->request.keyed)
        limit_keys(lister, from, count);
    const size_t word_count = find_words(lister, count);
    assert(count <= BATCH && word_count <= MOST_WORDS);
    if (!reserve_more(lister, list, word_count * ORDERS_PER_WORD))
        return;
    uint64_t *const halves = (uint64_t *)list->words.data + list->size;
    uint32_t *const ranks =
        lister->format.ranks_apart ? (uint32_t *)list->ranks.data + list->size : NULL;
    const size_t added = ranks ? expand_words(lister, word_count, halves, ranks)
                               : expand_words(lister, word_count, halves, NULL);
    place_outer_queens(lister, halves, added);
    rank_outer_queens(lister, halves, ranks, added);
    list->size += added;
}

void KERNEL_NAME(finish_stems)(struct lister *lister, size_t from, size_t count) {
    if (lister->inner_rows < lister->request.rows)
        finish_from_tables(lister, from, count);
    else
        finish_whole(lister, from, count);
}
