// Lists the halves on a set of columns.
//
// Searching every row costs about ten nodes a half, most of them in the last rows. So the search
// stops six rows from the board's edge:
//
//     middle of the board | the stem: searched | six outer rows: from tables | edge
//
// Each stem leaves six free columns, which the outer rows can take in 720 orders. The orders that
// work are the AND of seven bitsets from tables. One has those in which the outer queens leave each
// other alone, and one for each free column has those that keep it off the squares that the stem
// attacks. finish_stems.c does that part.
//
// A depth-first search mispredicts a branch at nearly every node. So this one moves a batch of
// paths at a time, in loops with no branch that depends on a path. It stores nothing but the paths:
// to work out the rest again, in vectors, is quicker than to copy it to every child.
#include "method/halves/loops/lister.h"

list_halves_fn KERNEL_NAME(list_halves);

// For a batch of paths that have `row` rows, finds the columns that each can give to the next row.
ALWAYS_INLINE void find_open_columns(const struct lister *lister, int row, size_t from,
                                     size_t count, uint32_t open[BATCH]) {
    // Where the limit has a 0, a key that is at the limit cannot take a 1.
    const uint32_t only_zero = row > 0 && !limit_digit(lister, row) ? UINT32_MAX : 0;
    for (size_t i = 0; i < count; i += LANES) {
        vec queens[MAX_STEM_ROWS];
        const struct survey s = survey_paths(lister, row, from + i, queens);
        const vec shut = s.left | s.right | leaps_into(lister->request.piece, queens, row, row) |
                         (s.at_limit & only_zero & ~s.zero_columns);
        // If this row is the last chance of some free column, it must take such a one.
        const vec due = s.free & lister->due[row];
        const vec wanted = due | (s.free & vec_equal(due, (vec){0}));
        vec_store(open + i, wanted & lister->request.allowed[row] & ~shut);
    }
}

// Fills the next row's paths with the children of a batch, and returns how many there are. For each
// parent it makes a child on every column of the half, a lane each, and packs those that are open.
static size_t branch(struct lister *lister, int row, size_t from, size_t count) {
    uint32_t open[BATCH];
    find_open_columns(lister, row, from, count, open);
    const int part = row / ROWS_PER_PART, shift = row % ROWS_PER_PART * COLUMN_BITS;
    const struct paths *const parents = &lister->paths[row];
    struct paths *const children = &lister->paths[row + 1];
    const int ordinals = LANES >= 8 ? HALF_MAX_ROWS : lister->request.rows; // a constant unrolls
    size_t born = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t path = shift ? parents->parts[part][from + i] : 0;
        for (int ordinal = 0; ordinal < ordinals; ordinal += LANES) {
            const unsigned legal =
                vec_meeting(vec_load(lister->column_bits + ordinal), vec_splat(open[i]));
            vec_pack(children->parts[part] + born,
                     vec_load(lister->columns + ordinal) << shift | path, legal);
            if (part)
                vec_store(children->parts[0] + born, vec_splat(parents->parts[0][from + i]));
            born += (size_t)bit_count(legal);
        }
    }
    assert(born <= (size_t)BATCH * HALF_MAX_ROWS);
    return born;
}

// Appends the halves of a batch of stems, if it belongs to the part that is asked for. The search
// always meets the same batches in the same order, so a later part finds its start by counting
// them.
static void take_stems(struct lister *lister, size_t from, size_t count) {
    const uint64_t batch = lister->batches++;
    if (batch < lister->request.first_batch)
        return;
    if (lister->all->size > lister->request.part_size)
        lister->all->next_batch = batch;
    else if (lister->stem_rows < lister->request.rows)
        KERNEL_NAME(finish_stems)(lister, from, count);
    else
        KERNEL_NAME(append_whole_halves)(lister, from, count);
}

static bool must_stop(const struct lister *lister) {
    return lister->out_of_memory || lister->all->next_batch ||
           atomic_load_explicit(lister->cancel, memory_order_relaxed);
}

// Finishes the first `count` paths that have so many rows.
static void search(struct lister *lister, int rows, size_t count) {
    for (size_t from = 0; from < count && !must_stop(lister); from += BATCH) {
        const size_t batch = count - from < BATCH ? count - from : BATCH;
        if (rows < lister->stem_rows)
            search(lister, rows + 1, branch(lister, rows, from, batch));
        else
            take_stems(lister, from, batch);
    }
}

// Fills in the lister's tables of the request's columns.
static void describe_columns(struct lister *lister) {
    const struct half_request *const request = &lister->request;
    memset(lister->column_bits, 0, sizeof lister->column_bits);
    lister->ordinals = lister->forbidden = (struct by_column){0};
    lister->any_forbidden = false;
    uint32_t later = 0;
    for (int row = request->rows; row-- > 0; later |= request->allowed[row])
        lister->due[row] = ~later;
    int ordinal = 0;
    for (uint32_t rest = request->columns; rest; rest &= rest - 1, ordinal++) {
        const int column = lowest_index(rest);
        uint32_t closed = 0;
        for (int row = lister->stem_rows; row < request->rows; row++)
            closed |= has_bit(~request->allowed[row], column) << (row - lister->stem_rows);
        lister->forbidden.pairs[column & 15] |= closed << (column & 16);
        lister->any_forbidden |= closed != 0;
        lister->columns[ordinal] = (uint32_t)column;
        lister->column_bits[ordinal] = bit_at(column);
        lister->ordinals.pairs[column & 15] |= (uint32_t)ordinal << (column & 16);
    }
}

// NULL when memory is short.
static struct lister *make_lister(const struct order_tables *tables) {
    struct lister *const lister = allocate_aligned(sizeof *lister);
    for (int ordinal = 0; lister && ordinal < OUTER_ROWS; ordinal++)
        for (uint32_t closed = 0; closed < bit_at(OUTER_ROWS); closed++) {
            const uint64_t *const words = tables->avoiding[ordinal][closed].words;
            if (ordinal < LEADING_ORDINALS)
                memcpy(lister->leading[ordinal][closed], words, sizeof lister->leading[0][0]);
            else
                memcpy(lister->trailing[ordinal - LEADING_ORDINALS][closed], words,
                       sizeof lister->trailing[0][0]);
        }
    return lister;
}

bool KERNEL_NAME(list_halves)(struct halves_workspace *workspace,
                              const struct half_request *request, struct half_list *all,
                              struct half_list *tied) {
    if (!workspace->lister)
        workspace->lister = make_lister(&workspace->tables);
    struct lister *const lister = workspace->lister;
    if (!lister)
        return false;
    const bool use_tables = request->rows > OUTER_ROWS;
    assert(request->rows <= HALF_MAX_ROWS && bit_count(request->columns) == request->rows);
    lister->request = *request;
    lister->format = workspace->format;
    lister->tables = &workspace->tables;
    lister->cancel = workspace->cancel;
    lister->all = all;
    lister->tied = tied;
    lister->out_of_memory = false;
    lister->stem_rows = use_tables ? request->rows - OUTER_ROWS : request->rows;
    assert(lister->stem_rows <= MAX_STEM_ROWS);
    all->size = tied->size = 0;
    all->next_batch = lister->batches = 0;
    describe_columns(lister);
    if (use_tables && request->keyed)
        KERNEL_NAME(build_limit_sets)(lister);
    search(lister, 0, 1); // the one path with no rows
    return !lister->out_of_memory;
}
