// Finds what a batch of stems leaves to the outer rows: six columns, and the rows shut to each.
#include "method/halves/loops/lister.h"

// `far` is at least the piece's.
ALWAYS_INLINE void describe_vector(struct lister *lister, size_t from, size_t i, int far) {
    struct stems *const stems = &lister->stems;
    const struct piece piece = lister->request.piece;
    const int rows = lister->inner_rows;
    const uint32_t wide_gap = lister->tables->wide_gap;
    vec queens[MAX_INNER_ROWS], leaps[LONGEST_LEAP], ranks = {0};
    struct survey s = survey_paths(lister, rows, from + i, queens);
    for (int row = 0; row < far; row++)
        leaps[row] = leaps_into(piece, queens, rows, rows + row);
    const vec path = vec_load(lister->paths[rows].parts[0] + from + i);
    for (int row = 0; row < piece.far && row < rows; row++)
        ranks |= ranks_of(lister, path >> row * COLUMN_BITS) << row * RANK_BITS;
    vec columns = {0}, pattern = {0}, previous = {0};
#pragma GCC unroll 6
    for (int rank = 0; rank < OUTER_ROWS; rank++, s.free &= s.free - 1) {
        const vec queen = s.free & -s.free, column = vec_bit_index(queen);
        vec closed = {0};
        for (int row = far; row-- > 0;)
            closed += closed - vec_equal(leaps[row] & queen, queen);
        closed |= s.left >> column | s.right_reversed >> (column ^ 31);
        if (lister->any_never)
            closed |= look_up(&lister->never, column);
        const uint32_t bytes =
            rank < LEADING_RANKS ? sizeof lister->leading[0][0] : sizeof lister->trailing[0][0];
        vec_store(stems->closed[rank] + i, (closed & low_bits(OUTER_ROWS)) * bytes);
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
    vec_store(stems->to_right + i, s.to_right);
    vec_store(stems->to_left + i, s.to_left);
    vec_store(stems->ranks + i, ranks);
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
                          (stems->ranks[i] & low_bits(format.shift));
    for (size_t i = 0; i < count; i++) {
        const char *const legal = (const char *)lister->tables->legal + stems->gap_pattern[i];
        __builtin_prefetch(legal);
        __builtin_prefetch(legal + SET_BYTES / 2);
    }
}
