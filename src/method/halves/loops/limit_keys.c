// Keeps the listed halves within the limit on their keys, and settles ties. The arm rule in
// docs/methods/halves.md says what keys and ties are.
//
// The search has dropped the stems whose first digits are above the limit's, and those below it may
// take any order. So only a stem at the limit needs work: its outer rows give the last six digits,
// and one more bitset says which orders keep those low enough. The few halves that equal the limit
// are then spelt out, column by column, and handled one at a time.
#include "method/halves/loops/lister.h"

// Every stem at the limit has the same digits, and so leaves the same number of free columns that
// give the digit 1. Those are all on one side, so they have the lowest ordinals or the highest.
static void build_for_side(struct lister *lister, bool zero_on_left) {
    const struct half_request *const request = &lister->request;
    const int on_left = bit_count(request->columns & low_bits(request->rows));
    // In the second plan, row 0 has taken one of those columns too, though its digit is 0.
    const int ones = (zero_on_left ? request->rows - on_left : on_left) -
                     bit_count(request->key_limit >> OUTER_ROWS) - request->inverted;
    for (size_t at = 0; at < SET_WORDS; at += WIDE_LANES) {
        wide equal = wide_splat(ORDER_BITS), over = {0};
        for (int row = 0; row < OUTER_ROWS; row++) {
            wide zero = wide_splat(ORDER_BITS); // the orders in which this row gives a 0
            for (int k = 0; k < ones && k < OUTER_ROWS; k++) {
                const int ordinal = zero_on_left ? OUTER_ROWS - 1 - k : k;
                zero &= wide_load(lister->tables->avoiding[ordinal][bit_at(row)].words + at);
            }
            if (limit_digit(lister, lister->stem_rows + row)) {
                equal &= ~zero;
            } else {
                over |= equal & ~zero;
                equal &= zero;
            }
        }
        wide_store(lister->limits[zero_on_left].within.words + at, ~over);
        wide_store(lister->limits[zero_on_left].at.words + at, equal);
    }
}

void KERNEL_NAME(build_limit_sets)(struct lister *lister) {
    build_for_side(lister, false);
    build_for_side(lister, true);
}

// A half with the column of every row. Only ties and small boards need that much.
struct whole_half {
    int columns[HALF_MAX_ROWS];
};

static struct whole_half spell_stem(const struct lister *lister, size_t at) {
    const struct paths *const paths = &lister->paths[lister->stem_rows];
    struct whole_half half = {0};
    for (int row = 0; row < lister->stem_rows; row++)
        half.columns[row] = column_in(paths->parts[row / ROWS_PER_PART][at], row % ROWS_PER_PART);
    return half;
}

static void append_half(struct lister *lister, struct half_list *list,
                        const struct whole_half *half) {
    const struct half_request *const request = &lister->request;
    if (!reserve_more(lister, list, 1))
        return;
    uint32_t to_right = 0, to_left = 0, ordinals = 0;
    for (int row = 0; row < request->rows; row++) {
        to_right |= bit_at(half->columns[row]) << (request->frame.first_distance + row);
        to_left |= bit_at(half->columns[row]) >> (request->frame.first_distance + row);
    }
    for (int row = 0; row < request->rows && row < request->piece.far; row++)
        ordinals |= (uint32_t)ordinal_among(request->columns, half->columns[row])
                    << row * ORDINAL_BITS;
    if (lister->format.ordinals_apart)
        ((uint32_t *)list->ordinals.data)[list->size] = ordinals;
    ((uint64_t *)list->words.data)[list->size++] =
        line_bits(lister->format, request->frame.bottom, to_right, to_left) |
        (ordinals & low_bits(lister->format.shift));
}

// Whether the left arm wins the tie with the half's arm. Of the queens that are left of the middle
// and do not have x = y, the one with the least x + y must have y < x.
static bool left_arm_wins(const struct whole_half *half, int rows) {
    // A queen scores twice x + y, plus one if y > x. Those that do not count get the greatest
    // score.
    unsigned least = UINT32_MAX;
    for (int y = 0; y < rows; y++) {
        const int x = rows - 1 - half->columns[y];
        const unsigned score = (unsigned)(2 * (x + y) + (y > x)) | -(unsigned)((x < 0) | (x == y));
        least = score < least ? score : least;
    }
    return least % 2 == 0;
}

// Whether a half whose key equals the limit is listed. If so, it is appended to the tied ones.
static bool settle_tie(struct lister *lister, const struct whole_half *half) {
    const bool kept =
        lister->request.tie_rule == TIES_KEPT || left_arm_wins(half, lister->request.rows);
    if (kept)
        append_half(lister, lister->tied, half);
    return kept;
}

void KERNEL_NAME(append_whole_halves)(struct lister *lister, size_t from, size_t count) {
    vec queens[MAX_STEM_ROWS];
    for (size_t i = 0; i < count; i += LANES)
        vec_store(lister->stems.at_limit + i,
                  survey_paths(lister, lister->stem_rows, from + i, queens).at_limit);
    for (size_t i = 0; i < count; i++) {
        const struct whole_half half = spell_stem(lister, from + i);
        if (!lister->stems.at_limit[i] || settle_tie(lister, &half))
            append_half(lister, lister->all, &half);
    }
}

// Clears from a stem's set the orders that take its key past the limit, or to the limit if the tie
// rule rejects them.
static void limit_key(struct lister *lister, size_t from, size_t stem) {
    const int first = column_in(lister->paths[lister->stem_rows].parts[0][from + stem], 0);
    const struct limit_sets *const limit =
        &lister->limits[(first < lister->request.rows) != lister->request.inverted];
    uint64_t *const set = lister->sets + stem * SET_WORDS;
    unsigned tied = 0; // the words that have an order whose key equals the limit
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
            const uint32_t order = lister->tables->orders[word * 64 + lowest_index(rest)];
            for (int row = 0; row < OUTER_ROWS; row++)
                half.columns[lister->stem_rows + row] =
                    (int)outer_column(order, lister->stems.free_columns[stem], row);
            set[word] ^= settle_tie(lister, &half) ? 0 : rest & -rest;
        }
    }
}

void KERNEL_NAME(limit_keys)(struct lister *lister, size_t from, size_t count) {
    for (size_t start = 0; start < count; start += 64) {
        uint64_t stems = 0; // which of the next 64 are at the limit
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
