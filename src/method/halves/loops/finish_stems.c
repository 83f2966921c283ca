// The second stage of listing halves. A stem has queens in its inner rows, and six columns left for
// its six outer rows. A batch of stems goes through four passes:
//
// 1. describe_stems finds each stem's six columns, and the outer rows that it shuts to each.
// 2. combine_sets ANDs the sets of orders that those allow, and keeps the words that are not zero.
// 3. expand_words makes a half of each bit in those words.
// 4. place_outer_queens adds the outer queens' diagonals to each half's signature.
#include "method/halves/loops/lister.h"

// The ranks of the columns in the low five bits of each lane.
ALWAYS_INLINE vec ranks_of(const struct lister *lister, vec columns) {
    return vec_pick(lister->rank_pairs, columns) >> (columns & 16) & 15;
}

ALWAYS_INLINE void describe_vector(struct lister *lister, size_t from, size_t i) {
    struct stems *const stems = &lister->stems;
    const struct piece piece = lister->request.piece;
    const int rows = lister->inner_rows;
    const uint32_t wide_gap = lister->tables->wide_gap;
    vec queens[MAX_INNER_ROWS], leaps[LONGEST_LEAP], ranks = {0};
    struct survey s = survey_paths(lister, rows, from + i, queens);
    for (int row = 0; row < piece.far; row++)
        leaps[row] = leaps_into(piece, queens, rows, rows + row);
    const vec path = vec_load(lister->paths[rows].parts[0] + from + i);
    for (int row = 0; row < piece.far && row < rows; row++)
        ranks |= ranks_of(lister, path >> row * COLUMN_BITS) << row * RANK_BITS;
    vec columns = {0}, pattern = {0}, previous = {0};
#pragma GCC unroll 6
    for (int rank = 0; rank < OUTER_ROWS; rank++, s.free &= s.free - 1) {
        const vec column = vec_bit_index(s.free & -s.free);
        vec closed = {0};
        for (int row = piece.far; row-- > 0;)
            closed += closed + (leaps[row] >> column & 1);
        closed |= s.left >> column | s.right_reversed >> (column ^ 31);
        vec_store(stems->closed[rank] + i, (closed & low_bits(OUTER_ROWS)) * SET_BYTES);
        vec_store(stems->column[rank] + i, column);
        columns |= column << rank * COLUMN_BITS;
        if (rank > 0) { // a digit: the gap, up to a wide one, less one
            const vec excess = column - previous - wide_gap;
            pattern = pattern * wide_gap + (excess & vec_less(excess, (vec){0})) + (wide_gap - 1);
        }
        previous = column;
    }
    vec_store(stems->columns + i, columns);
    vec_store(stems->gap_pattern + i, pattern * SET_BYTES);
    vec_store(stems->at_limit + i, s.at_limit);
    vec_store(stems->signature[0] + i, s.signature[0]);
    vec_store(stems->signature[1] + i, s.signature[1]);
    vec_store(stems->ranks + i, ranks);
}

static void describe_stems(struct lister *lister, size_t from, size_t count) {
    struct stems *const stems = &lister->stems;
    for (size_t i = 0; i < count; i += LANES)
        describe_vector(lister, from, i);
    for (size_t i = 0; i < count; i++) {
        const char *const legal = (const char *)lister->tables->legal + stems->gap_pattern[i];
        __builtin_prefetch(legal);
        __builtin_prefetch(legal + SET_BYTES / 2);
    }
    for (size_t i = 0; lister->any_never && i < count; i++)
        for (int rank = 0; rank < OUTER_ROWS; rank++)
            store_scalar(&stems->closed[rank][i],
                         stems->closed[rank][i] | lister->never[stems->column[rank][i]]);
}

static bool reserve_more(struct lister *lister, struct half_list *list, size_t halves) {
    lister->out_of_memory |= !half_list_reserve(list, list->size + halves);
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
    uint64_t signature = 0;
    uint32_t ranks = 0;
    for (int row = 0; row < request->rows; row++)
        signature |= half_signature(request->frame, row, half->columns[row]);
    for (int row = 0; row < request->rows && row < request->piece.far; row++)
        ranks |= (uint32_t)rank_among(request->columns, half->columns[row]) << row * RANK_BITS;
    ((uint64_t *)list->signatures.data)[list->size] = signature;
    ((uint32_t *)list->ranks.data)[list->size++] = ranks;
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

// `ties` has the orders that take a half's key to the limit. Clears from the stem's words those
// among them that the tie rule rejects.
static void settle_ties(struct lister *lister, size_t at, uint32_t columns,
                        const struct order_set *ties, uint64_t *word, const uint64_t *end) {
    struct whole_half half = spell_stem(lister, at);
    for (; word < end; word++) {
        const size_t index = *word >> ORDERS_PER_WORD;
        for (uint64_t rest = *word & ties->words[index]; rest; rest &= rest - 1) {
            const uint32_t ranks = lister->tables->ranks[index * 64 + (size_t)lowest_index(rest)];
            for (int row = 0; row < OUTER_ROWS; row++)
                half.columns[lister->inner_rows + row] = (int)outer_column(ranks, columns, row);
            *word ^= settle_tie(lister, &half) ? 0 : rest & -rest;
        }
    }
}

ALWAYS_INLINE wide load_set(const struct order_set *table, uint32_t offset, size_t vector) {
    return wide_load((const char *)table + offset + vector * sizeof(wide));
}

// Combines each stem's sets, and packs their nonzero words. Returns how many words there are.
static size_t combine_sets(struct lister *lister, size_t from, size_t count) {
    const struct order_tables *const tables = lister->tables;
    struct stems *const stems = &lister->stems;
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        wide orders[SET_VECTORS];
        for (size_t v = 0; v < SET_VECTORS; v++)
            orders[v] = load_set(tables->legal, stems->gap_pattern[i], v);
#pragma GCC unroll 6
        for (int rank = 0; rank < OUTER_ROWS; rank++) {
            for (size_t v = 0; v < SET_VECTORS; v++)
                orders[v] &= load_set(tables->avoiding[rank], stems->closed[rank][i], v);
        }
        const struct limit_sets *limit = NULL;
        unsigned tied = 0;
        if (stems->at_limit[i]) {
            const int first = column_in(lister->paths[lister->inner_rows].parts[0][from + i], 0);
            limit = &lister->limits[(first < lister->request.rows) != lister->request.inverted];
            for (size_t v = 0; v < SET_VECTORS; v++) {
                orders[v] &= wide_load(limit->within.words + v * WIDE_LANES);
                tied |= wide_meeting(orders[v], wide_load(limit->at.words + v * WIDE_LANES));
            }
        }
        const size_t start = end;
        memset(lister->stem_of_word + end, (int)i, PAD);
        for (size_t v = 0; v < SET_VECTORS; v++) {
            const unsigned nonzero = wide_meeting(orders[v], wide_splat(ORDER_BITS));
            wide_pack(lister->words + end, orders[v], nonzero);
            end += (size_t)bit_count(nonzero);
        }
        if (tied)
            settle_ties(lister, from + i, stems->columns[i], &limit->at, lister->words + start,
                        lister->words + end);
    }
    return end;
}

// Makes a half of each order in the words: its signature and ranks start as its stem's, and its
// order and columns are noted for place_outer_queens. Returns how many halves there are.
static size_t expand_words(struct lister *lister, size_t word_count, uint64_t *restrict signatures,
                           uint32_t *restrict inner_ranks) {
    const struct stems *const stems = &lister->stems;
    const uint32_t *const all_ranks = lister->tables->ranks;
    size_t end = 0;
    for (size_t i = 0; i < word_count; i++) {
        const size_t stem = lister->stem_of_word[i];
        const uint32_t *const ranks = all_ranks + (lister->words[i] >> ORDERS_PER_WORD) * 64;
        const uint64_t signature = stems->signature[0][stem] | (uint64_t)stems->signature[1][stem]
                                                                   << 32;
        const uint32_t columns = stems->columns[stem], stem_ranks = stems->ranks[stem];
        uint64_t orders = lister->words[i] & ORDER_BITS;
        size_t at = end;
        end += (size_t)bit_count(orders);
        // Orders are taken BURST at a time, which spares a branch for each. The last group may need
        // more than are left, so four spare bits are set. What they write lies past `end`, and the
        // next word writes over it.
        orders |= ~ORDER_BITS;
        do {
            for (size_t k = 0; k < BURST; k++)
                signatures[at + k] = signature;
            for (size_t k = 0; k < BURST; k++)
                lister->half_columns[at + k] = columns;
            for (size_t k = 0; k < BURST; k++)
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
static void place_outer_queens(const struct lister *lister, uint64_t *restrict signatures,
                               size_t count) {
    const uint32_t *restrict const ranks = lister->half_orders;
    const uint32_t *restrict const columns = lister->half_columns;
    const int distance = lister->request.frame.first_distance + lister->inner_rows;
    const uint32_t swap = lister->request.frame.bottom ? UINT32_MAX : 0;
    for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++) {
        uint32_t right = 0, left = 0;
#pragma GCC unroll 6
        for (int row = OUTER_ROWS - 1; row >= 0; row--) {
            const uint32_t queen = UINT32_C(1) << outer_column(ranks[i], columns[i], row);
            right = right << 1 | queen;
            left = left >> 1 | queen;
        }
        right <<= distance;
        left >>= distance;
        const uint32_t exchange = (left ^ right) & swap;
        signatures[i] |= (right ^ exchange) | (uint64_t)(left ^ exchange) << 32;
    }
}

// On small boards, a long leap crosses the middle from outer rows too.
static void rank_outer_queens(const struct lister *lister, uint32_t *ranks, size_t count) {
    for (int row = lister->inner_rows; row < lister->request.piece.far; row++)
        for (size_t i = 0; i < count; i += LANES) {
            const vec order =
                vec_load(lister->half_orders + i) >> (row - lister->inner_rows) * COLUMN_BITS;
            const vec column = vec_load(lister->half_columns + i) >> (order & 31);
            vec_store(ranks + i, vec_load(ranks + i) | ranks_of(lister, column) << row * RANK_BITS);
        }
}

static void finish_from_tables(struct lister *lister, size_t from, size_t count) {
    struct half_list *const list = lister->all;
    describe_stems(lister, from, count);
    const size_t word_count = combine_sets(lister, from, count);
    assert(count <= BATCH && word_count <= MOST_WORDS);
    if (!reserve_more(lister, list, word_count * ORDERS_PER_WORD))
        return;
    uint64_t *const signatures = (uint64_t *)list->signatures.data + list->size;
    uint32_t *const ranks = (uint32_t *)list->ranks.data + list->size;
    const size_t added = expand_words(lister, word_count, signatures, ranks);
    place_outer_queens(lister, signatures, added);
    rank_outer_queens(lister, ranks, added);
    list->size += added;
}

void KERNEL_NAME(finish_stems)(struct lister *lister, size_t from, size_t count) {
    if (lister->inner_rows < lister->request.rows)
        finish_from_tables(lister, from, count);
    else
        finish_whole(lister, from, count);
}
