// Finds what each of a batch of stems leaves to its outer rows: six free columns, the pattern of
// the gaps between them, and for each the rows in which the stem attacks it. A lane handles a stem.
#include "method/halves/loops/lister.h"

// The outer rows that cannot take a free column, which is given both as a bit and as a number.
// `leaps` has the squares that the stem leaps to, in each of the first `far` outer rows.
ALWAYS_INLINE vec closed_rows(const struct lister *lister, const struct survey *s, const vec *leaps,
                              int far, vec queen, vec column) {
    vec closed = {0};
    for (int row = far; row-- > 0;) // shifts in a 1 where a leap lands, since vec_equal gives -1
        closed += closed - vec_equal(leaps[row] & queen, queen);
    // A line that is r columns away in outer row 0 reaches this column in outer row r.
    closed |= s->left >> column | s->right_reversed >> (column ^ 31);
    if (lister->any_forbidden)
        closed |= look_up(&lister->forbidden, column);
    return closed & low_bits(OUTER_ROWS);
}

// Describes a vector of stems, from the batch's number i on. `far` is at least the piece's.
ALWAYS_INLINE void describe_vector(struct lister *lister, size_t from, size_t i, int far) {
    struct stems *const stems = &lister->stems;
    const struct piece piece = lister->request.piece;
    const int rows = lister->stem_rows;
    const uint32_t wide_gap = lister->tables->wide_gap;
    vec queens[MAX_STEM_ROWS], leaps[LONGEST_LEAP], ordinals = {0};
    struct survey s = survey_paths(lister, rows, from + i, queens);
    for (int row = 0; row < far; row++)
        leaps[row] = leaps_into(piece, queens, rows, rows + row);
    const vec path = vec_load(lister->paths[rows].parts[0] + from + i);
    for (int row = 0; row < piece.far && row < rows; row++)
        ordinals |= ordinals_of(lister, path >> row * COLUMN_BITS) << row * ORDINAL_BITS;
    vec columns = {0}, pattern = {0}, previous = {0};
#pragma GCC unroll 6
    for (int ordinal = 0; ordinal < OUTER_ROWS; ordinal++, s.free &= s.free - 1) {
        const vec queen = s.free & -s.free, column = vec_bit_index(queen);
        const uint32_t bytes = ordinal < LEADING_ORDINALS ? sizeof lister->leading[0][0]
                                                          : sizeof lister->trailing[0][0];
        vec_store(stems->closed[ordinal] + i,
                  closed_rows(lister, &s, leaps, far, queen, column) * bytes);
        columns |= column << ordinal * COLUMN_BITS;
        if (ordinal > 0) { // the next digit is min(gap, wide_gap) - 1
            const vec excess = column - previous - wide_gap;
            pattern = pattern * wide_gap + (excess & vec_less(excess, (vec){0})) + (wide_gap - 1);
        }
        previous = column;
    }
    vec_store(stems->free_columns + i, columns);
    vec_store(stems->gap_pattern + i, pattern * SET_BYTES);
    vec_store(stems->at_limit + i, s.at_limit);
    vec_store(stems->to_right + i, s.to_right);
    vec_store(stems->to_left + i, s.to_left);
    vec_store(stems->ordinals + i, ordinals);
}

void KERNEL_NAME(describe_stems)(struct lister *lister, size_t from, size_t count) {
    struct stems *const stems = &lister->stems;
    for (size_t i = 0; i < count; i += LANES)
        switch (lister->request.piece.far) { // a constant unrolls
        case 2:
            describe_vector(lister, from, i, 2);
            break;
        case 3:
            describe_vector(lister, from, i, 3);
            break;
        case 4:
            describe_vector(lister, from, i, 4);
            break;
        case 5:
            describe_vector(lister, from, i, 5);
            break;
        default:
            describe_vector(lister, from, i, LONGEST_LEAP);
        }
    const struct word_format format = lister->format;
    const bool bottom = lister->request.frame.bottom;
    for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++)
        stems->words[i] = line_bits(format, bottom, stems->to_right[i], stems->to_left[i]) |
                          (stems->ordinals[i] & low_bits(format.shift));
    // The table of legal orders is too large for the nearer caches.
    for (size_t i = 0; i < count; i++) {
        const char *const legal = (const char *)lister->tables->legal + stems->gap_pattern[i];
        __builtin_prefetch(legal);
        __builtin_prefetch(legal + SET_BYTES / 2);
    }
}
