// Lists the halves on a set of columns.
//
// Searching every row costs about ten nodes a half, most of them in the last rows, so only the
// inner rows are searched. Each placement of those, a stem, leaves six columns for the six outer
// rows, in one of 720 orders. The orders that work are the AND of seven sets from tables: those
// legal among themselves, and for each column those that keep it off the rows the stem attacks.
//
// A depth-first search mispredicts a branch at nearly every node. So each stage here is a flat
// loop over a batch, and a node is only its path, from which the rest is worked out in vectors.
#include "method/halves/loops/lister.h"

list_halves_fn KERNEL_NAME(list_halves);

// Fills the next row's paths with the children of a batch, and returns how many there are.
static size_t branch(struct lister *lister, int row, size_t from, size_t count) {
    uint32_t open[BATCH];
    const uint32_t only_near = row > 0 && !limit_is_far(lister, row) ? UINT32_MAX : 0;
    for (size_t i = 0; i < count; i += LANES) {
        vec queens[MAX_INNER_ROWS];
        const struct survey s = survey_paths(lister, row, from + i, queens);
        const vec shut = s.left | s.right | leaps_into(lister->request.piece, queens, row, row) |
                         (s.at_limit & only_near & ~s.near_columns);
        const vec due = s.free & lister->due[row];
        const vec wanted = due | (s.free & vec_equal(due, (vec){0}));
        vec_store(open + i, wanted & lister->request.allowed[row] & ~shut);
    }
    const int part = row / ROWS_PER_PART, shift = row % ROWS_PER_PART * COLUMN_BITS;
    const struct paths *const parents = &lister->paths[row];
    struct paths *const children = &lister->paths[row + 1];
    const int ranks = LANES >= 8 ? HALF_MAX_ROWS : lister->request.rows; // a constant unrolls
    size_t born = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t path = shift ? parents->parts[part][from + i] : 0;
        for (int rank = 0; rank < ranks; rank += LANES) {
            const unsigned legal =
                vec_meeting(vec_load(lister->column_bits + rank), vec_splat(open[i]));
            vec_pack(children->parts[part] + born, vec_load(lister->columns + rank) << shift | path,
                     legal);
            if (part)
                vec_store(children->parts[0] + born, vec_splat(parents->parts[0][from + i]));
            born += (size_t)bit_count(legal);
        }
    }
    assert(born <= (size_t)BATCH * HALF_MAX_ROWS);
    return born;
}

static void search(struct lister *lister, int rows, size_t count) {
    for (size_t from = 0; from < count; from += BATCH) {
        if (lister->out_of_memory || atomic_load_explicit(lister->cancel, memory_order_relaxed))
            return;
        const size_t batch = count - from < BATCH ? count - from : BATCH;
        if (rows < lister->inner_rows)
            search(lister, rows + 1, branch(lister, rows, from, batch));
        else
            KERNEL_NAME(finish_stems)(lister, from, batch);
    }
}

// All stems at the limit leave the same number of far columns: the lowest or the highest ranks.
static void build_limit_sets(struct lister *lister, bool near_on_left) {
    const struct half_request *const request = &lister->request;
    const int on_left = bit_count(request->columns & low_bits(request->rows));
    const int far_count = (near_on_left ? request->rows - on_left : on_left) -
                          bit_count(request->key_limit >> OUTER_ROWS) - request->inverted;
    for (size_t at = 0; at < SET_WORDS; at += WIDE_LANES) {
        wide equal = wide_splat(ORDER_BITS), over = {0};
        for (int row = 0; row < OUTER_ROWS; row++) {
            wide near = wide_splat(ORDER_BITS);
            for (int k = 0; k < far_count && k < OUTER_ROWS; k++) {
                const int rank = near_on_left ? OUTER_ROWS - 1 - k : k;
                near &= wide_load(lister->tables->avoiding[rank][bit_at(row)].words + at);
            }
            if (limit_is_far(lister, lister->inner_rows + row)) {
                equal &= ~near;
            } else {
                over |= equal & ~near;
                equal &= near;
            }
        }
        wide_store(lister->limits[near_on_left].within.words + at, ~over);
        wide_store(lister->limits[near_on_left].at.words + at, equal);
    }
}

static void describe_columns(struct lister *lister) {
    const struct half_request *const request = &lister->request;
    memset(lister->column_bits, 0, sizeof lister->column_bits);
    lister->ranks = lister->never = (struct by_column){0};
    lister->any_never = false;
    uint32_t later = 0;
    for (int row = request->rows; row-- > 0; later |= request->allowed[row])
        lister->due[row] = ~later;
    int rank = 0;
    for (uint32_t rest = request->columns; rest; rest &= rest - 1, rank++) {
        const int column = lowest_index(rest);
        uint32_t closed = 0;
        for (int row = lister->inner_rows; row < request->rows; row++)
            closed |= has_bit(~request->allowed[row], column) << (row - lister->inner_rows);
        lister->never.pairs[column & 15] |= closed << (column & 16);
        lister->any_never |= closed != 0;
        lister->columns[rank] = (uint32_t)column;
        lister->column_bits[rank] = bit_at(column);
        lister->ranks.pairs[column & 15] |= (uint32_t)rank << (column & 16);
    }
}

static struct lister *make_lister(const struct order_tables *tables) {
    struct lister *const lister = allocate_aligned(sizeof *lister);
    for (int rank = 0; lister && rank < OUTER_ROWS; rank++)
        for (uint32_t closed = 0; closed < bit_at(OUTER_ROWS); closed++) {
            const uint64_t *const words = tables->avoiding[rank][closed].words;
            if (rank < LEADING_RANKS)
                memcpy(lister->leading[rank][closed], words, sizeof lister->leading[0][0]);
            else
                memcpy(lister->trailing[rank - LEADING_RANKS][closed], words,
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
    lister->inner_rows = use_tables ? request->rows - OUTER_ROWS : request->rows;
    assert(lister->inner_rows <= MAX_INNER_ROWS);
    all->size = tied->size = 0;
    describe_columns(lister);
    if (use_tables && request->keyed) {
        build_limit_sets(lister, false);
        build_limit_sets(lister, true);
    }
    search(lister, 0, 1);
    return !lister->out_of_memory;
}
