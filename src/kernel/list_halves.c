// Lists the halves on a set of columns.
//
// Searching every row costs about ten nodes a half, most of them in the last rows, so only the
// inner rows are searched. Each placement of those, a stem, leaves six columns for the six outer
// rows, in one of 720 orders. The orders that work are the AND of seven sets from tables: those
// legal among themselves, and for each column those that keep it off the rows the stem attacks.
//
// A depth-first search mispredicts a branch at nearly every node. So each stage here is a flat
// loop over a batch, and a node is only its path, from which the rest is worked out in vectors.
// Batches keep their order, so halves with the same inner queens come out next to each other.
#include "kernel/halves.h"
#include "kernel/vector.h"

list_halves_fn KERNEL_NAME(list_halves);

enum {
    SET_VECTORS = (ORDER_WORDS + WIDE_LANES - 1) / WIDE_LANES,
    ROWS_PER_PART = 32 / COLUMN_BITS,
    MAX_INNER_ROWS = HALF_MAX_ROWS - OUTER_ROWS,
    SET_BYTES = sizeof(struct order_set),
    BATCH = 128,
    PAD = 16,  // for a vector that starts at the last item
    BURST = 4, // orders expanded from a word without asking whether it has that many
    MOST_WORDS = BATCH * ORDER_WORDS,
    MOST_HALVES = MOST_WORDS * ORDERS_PER_WORD,
};

#define ORDER_BITS ((UINT64_C(1) << ORDERS_PER_WORD) - 1)

// Placements of the first few rows: the column of each, COLUMN_BITS a row, in two parts.
struct paths {
    uint32_t parts[2][BATCH * HALF_MAX_ROWS + PAD];
};

// What finishing a batch of stems needs. Indices into tables of sets are kept as byte offsets.
struct stems {
    uint32_t closed[OUTER_ROWS][BATCH]; // by rank: the outer rows shut to that column
    uint32_t column[OUTER_ROWS][BATCH];
    uint32_t columns[BATCH]; // the same, COLUMN_BITS each
    uint32_t gap_pattern[BATCH], at_limit[BATCH];
    uint32_t signature[2][BATCH];
    uint32_t words_end[BATCH];
};

// The outer orders that keep a key within the limit, and those that take it to the limit.
struct limit_sets {
    struct order_set within, at;
};

struct lister {
    struct half_request request;
    const struct order_tables *tables;
    const atomic_bool *cancel;
    struct half_list *all, *tied;
    bool out_of_memory;
    int inner_rows;
    uint32_t columns[HALF_MAX_ROWS], column_bits[HALF_MAX_ROWS]; // by rank; then zeros
    bool any_never;
    uint32_t never[32];          // by column: the outer rows that the request shuts
    struct limit_sets limits[2]; // by whether the first queen is on the left

    struct paths paths[MAX_INNER_ROWS + 1]; // by rows placed
    struct stems stems;
    uint64_t words[MOST_WORDS + PAD]; // the nonzero words of the stems' sets
    uint8_t stem_of_word[MOST_WORDS + PAD];
    uint32_t halves_before[MOST_WORDS + 1]; // by word
    uint32_t half_ranks[MOST_HALVES + PAD], half_columns[MOST_HALVES + PAD];
};

// The state of the search after some rows, for a vector of paths.
struct survey {
    vec free;                  // columns
    vec left, right;           // the next row's squares on used diagonals
    vec right_reversed;        // bit 31 is column 0
    vec next_leaps, far_leaps; // knight's moves into the next row, and the one after
    vec near_columns;          // on the first queen's side of the middle
    vec at_limit;              // all ones if the key so far equals the limit's
    vec signature[2];
};

ALWAYS_INLINE struct survey survey_paths(const struct lister *lister, int rows, size_t at) {
    const struct half_request *const request = &lister->request;
    struct survey s = {.free = vec_splat(request->columns)};
    const vec one = vec_splat(1), left_columns = vec_splat(low_bits(request->rows));
    vec path = {0}, last = {0}, before_last = {0}, key = {0}, to_right = {0}, to_left = {0};
    for (int row = 0; row < rows; row++, path >>= COLUMN_BITS) {
        if (row % ROWS_PER_PART == 0)
            path = vec_load(lister->paths[rows].parts[row / ROWS_PER_PART] + at);
        before_last = last;
        last = one << (path & 31);
        s.free ^= last;
        s.left = (s.left | last) >> 1;
        s.right = (s.right | last) << 1;
        s.right_reversed = (s.right_reversed | one << (~path & 31)) >> 1;
        to_right |= last << (request->frame.first_distance + row);
        to_left |= last >> (request->frame.first_distance + row);
        if (row == 0)
            s.near_columns = left_columns ^ vec_equal(last & left_columns, (vec){0});
        key = key + key - vec_equal(last & s.near_columns, (vec){0});
    }
    if (request->knights) {
        s.next_leaps = last << 2 | last >> 2 | before_last << 1 | before_last >> 1;
        s.far_leaps = last << 1 | last >> 1;
    }
    if (request->keyed)
        s.at_limit = vec_equal(key, vec_splat(request->key_limit >> (request->rows - rows)));
    s.signature[0] = request->frame.bottom ? to_left : to_right;
    s.signature[1] = request->frame.bottom ? to_right : to_left;
    return s;
}

static bool limit_is_far(const struct lister *lister, int row) {
    return has_bit(lister->request.key_limit, lister->request.rows - 1 - row);
}

// Fills the next row's paths with the children of a batch, and returns how many there are.
static size_t branch(struct lister *lister, int row, size_t from, size_t count) {
    uint32_t open[BATCH];
    const uint32_t only_near = row > 0 && !limit_is_far(lister, row) ? UINT32_MAX : 0;
    for (size_t i = 0; i < count; i += LANES) {
        const struct survey s = survey_paths(lister, row, from + i);
        const vec shut =
            s.left | s.right | s.next_leaps | (s.at_limit & only_near & ~s.near_columns);
        vec_store(open + i, s.free & lister->request.allowed[row] & ~shut);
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
    return born;
}

static void describe_stems(struct lister *lister, size_t from, size_t count) {
    struct stems *const stems = &lister->stems;
    for (size_t i = 0; i < count; i += LANES) {
        struct survey s = survey_paths(lister, lister->inner_rows, from + i);
        vec columns = {0}, pattern = {0}, previous = {0};
#pragma GCC unroll 6
        for (int rank = 0; rank < OUTER_ROWS; rank++, s.free &= s.free - 1) {
            const vec column = vec_bit_index(s.free & -s.free);
            const vec closed = s.left >> column | s.right_reversed >> (column ^ 31) |
                               (s.next_leaps >> column & 1) | (s.far_leaps >> column & 1) << 1;
            vec_store(stems->closed[rank] + i, (closed & low_bits(OUTER_ROWS)) * SET_BYTES);
            vec_store(stems->column[rank] + i, column);
            columns |= column << rank * COLUMN_BITS;
            if (rank > 0) {
                const vec excess = column - previous - OUTER_ROWS;
                pattern = pattern * OUTER_ROWS + (excess & vec_less(excess, (vec){0})) + 5;
            }
            previous = column;
        }
        vec_store(stems->columns + i, columns);
        vec_store(stems->gap_pattern + i, pattern * SET_BYTES);
        vec_store(stems->at_limit + i, s.at_limit);
        vec_store(stems->signature[0] + i, s.signature[0]);
        vec_store(stems->signature[1] + i, s.signature[1]);
    }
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

static bool reserve(struct lister *lister, struct buffer *buffer, size_t bytes) {
    if (bytes / sizeof(uint64_t) < UINT32_MAX && buffer_reserve(buffer, bytes + LIST_SLACK))
        return true;
    lister->out_of_memory = true;
    return false;
}

// Says that the list so far ends in a half with this path. There must be room for a group.
ALWAYS_INLINE void extend_groups(struct half_list *list, uint32_t path, size_t end) {
    struct half_group *const groups = list->groups.data;
    const uint32_t columns = path & low_bits(list->group_depth * COLUMN_BITS);
    list->group_count += !list->group_count || groups[list->group_count - 1].columns != columns;
    groups[list->group_count - 1] = (struct half_group){(uint32_t)end, columns};
}

static bool reserve_more(struct lister *lister, struct half_list *list, size_t halves,
                         size_t groups) {
    return reserve(lister, &list->signatures, (list->size + halves) * sizeof(uint64_t)) &&
           reserve(lister, &list->groups, (list->group_count + groups) * sizeof(struct half_group));
}

// One half, spelled out. Only ties and small boards need this.
struct whole_half {
    uint32_t path;
    int columns[HALF_MAX_ROWS];
};

static struct whole_half spell_stem(const struct lister *lister, size_t at) {
    const struct paths *const paths = &lister->paths[lister->inner_rows];
    struct whole_half half = {.path = paths->parts[0][at]};
    for (int row = 0; row < lister->inner_rows; row++)
        half.columns[row] = column_in(paths->parts[row / ROWS_PER_PART][at], row % ROWS_PER_PART);
    return half;
}

static void append_half(struct lister *lister, struct half_list *list,
                        const struct whole_half *half) {
    if (!reserve_more(lister, list, 1, 1))
        return;
    uint64_t signature = 0;
    for (int row = 0; row < lister->request.rows; row++)
        signature |= half_signature(list->frame, row, half->columns[row]);
    ((uint64_t *)list->signatures.data)[list->size++] = signature;
    extend_groups(list, half->path, list->size);
}

// Whether a half whose key equals the limit is listed; if so, it joins the tied ones. The quadrant
// rule looks at the queens left of the middle: the innermost one off the board's diagonal must be
// nearer the middle row than the middle column.
static bool settle_tie(struct lister *lister, const struct whole_half *half) {
    unsigned innermost = UINT32_MAX; // twice the queen's distance, plus one if it loses the tie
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
    for (size_t i = 0; i < count; i += LANES)
        vec_store(lister->stems.at_limit + i,
                  survey_paths(lister, lister->inner_rows, from + i).at_limit);
    for (size_t i = 0; i < count; i++) {
        const struct whole_half half = spell_stem(lister, from + i);
        if (!lister->stems.at_limit[i] || settle_tie(lister, &half))
            append_half(lister, lister->all, &half);
    }
}

ALWAYS_INLINE uint32_t outer_column(uint32_t ranks, uint32_t columns, int row) {
    return columns >> (ranks >> row * COLUMN_BITS & 31) & 31;
}

// Drops from a stem's words the orders that lose their tie.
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
            limit = &lister->limits[first < lister->request.rows];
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
        stems->words_end[i] = (uint32_t)end;
        if (tied)
            settle_ties(lister, from + i, stems->columns[i], &limit->at, lister->words + start,
                        lister->words + end);
    }
    return end;
}

// Gives each order in the words a place in `signatures`, with its stem's queens in it.
static size_t expand_words(struct lister *lister, size_t word_count, uint64_t *signatures) {
    const struct stems *const stems = &lister->stems;
    const uint32_t *const all_ranks = lister->tables->ranks;
    size_t end = 0;
    for (size_t i = 0; i < word_count; i++) {
        const size_t stem = lister->stem_of_word[i];
        const uint32_t *const ranks = all_ranks + (lister->words[i] >> ORDERS_PER_WORD) * 64;
        const uint64_t signature = stems->signature[0][stem] | (uint64_t)stems->signature[1][stem]
                                                                   << 32;
        const uint32_t columns = stems->columns[stem];
        uint64_t orders = lister->words[i] & ORDER_BITS;
        size_t at = end;
        lister->halves_before[i] = (uint32_t)end;
        end += (size_t)bit_count(orders);
        orders |= ~ORDER_BITS; // a burst that runs dry finds these bits, and writes past `end`
        do {
            for (size_t k = 0; k < BURST; k++)
                signatures[at + k] = signature;
            for (size_t k = 0; k < BURST; k++)
                lister->half_columns[at + k] = columns;
#pragma GCC unroll 4
            for (size_t k = 0; k < BURST; k++, orders &= orders - 1)
                store_scalar(&lister->half_ranks[at + k], ranks[lowest_index(orders)]);
            at += BURST;
        } while (at < end);
    }
    lister->halves_before[word_count] = (uint32_t)end;
    return end;
}

// Written for the compiler to vectorise.
static void place_outer_queens(const struct lister *lister, uint64_t *restrict signatures,
                               size_t count) {
    const uint32_t *restrict const ranks = lister->half_ranks;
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

static void finish_from_tables(struct lister *lister, size_t from, size_t count) {
    struct half_list list = *lister->all;
    describe_stems(lister, from, count);
    const size_t word_count = combine_sets(lister, from, count);
    if (reserve_more(lister, &list, word_count * ORDERS_PER_WORD, count)) {
        uint64_t *const signatures = (uint64_t *)list.signatures.data + list.size;
        const size_t added = expand_words(lister, word_count, signatures);
        place_outer_queens(lister, signatures, added);
        for (size_t i = 0; i < count; i++)
            extend_groups(&list, lister->paths[lister->inner_rows].parts[0][from + i],
                          list.size + lister->halves_before[lister->stems.words_end[i]]);
        list.size += added;
    }
    *lister->all = list;
}

static void search(struct lister *lister, int rows, size_t count) {
    for (size_t from = 0; from < count; from += BATCH) {
        if (lister->out_of_memory || atomic_load_explicit(lister->cancel, memory_order_relaxed))
            return;
        const size_t batch = count - from < BATCH ? count - from : BATCH;
        if (rows < lister->inner_rows)
            search(lister, rows + 1, branch(lister, rows, from, batch));
        else if (rows < lister->request.rows)
            finish_from_tables(lister, from, batch);
        else
            finish_whole(lister, from, batch);
    }
}

// All stems at the limit leave the same number of far columns: the lowest or the highest ranks.
static void build_limit_sets(struct lister *lister, bool first_on_left) {
    const struct half_request *const request = &lister->request;
    const int on_left = bit_count(request->columns & low_bits(request->rows));
    const int far_count = (first_on_left ? request->rows - on_left : on_left) -
                          bit_count(request->key_limit >> OUTER_ROWS);
    for (size_t at = 0; at < (size_t)SET_VECTORS * WIDE_LANES; at += WIDE_LANES) {
        wide equal = wide_splat(ORDER_BITS), over = {0};
        for (int row = 0; row < OUTER_ROWS; row++) {
            wide near = wide_splat(ORDER_BITS);
            for (int k = 0; k < far_count && k < OUTER_ROWS; k++) {
                const int rank = first_on_left ? OUTER_ROWS - 1 - k : k;
                near &= wide_load(lister->tables->avoiding[rank][bit_at(row)].words + at);
            }
            if (limit_is_far(lister, lister->inner_rows + row)) {
                equal &= ~near;
            } else {
                over |= equal & ~near;
                equal &= near;
            }
        }
        wide_store(lister->limits[first_on_left].within.words + at, ~over);
        wide_store(lister->limits[first_on_left].at.words + at, equal);
    }
}

static void describe_columns(struct lister *lister) {
    const struct half_request *const request = &lister->request;
    memset(lister->column_bits, 0, sizeof lister->column_bits);
    lister->any_never = false;
    int rank = 0;
    for (uint32_t rest = request->columns; rest; rest &= rest - 1, rank++) {
        const int column = lowest_index(rest);
        uint32_t closed = 0;
        for (int row = lister->inner_rows; row < request->rows; row++)
            closed |= has_bit(~request->allowed[row], column) << (row - lister->inner_rows);
        lister->never[column] = closed * SET_BYTES;
        lister->any_never |= closed != 0;
        lister->columns[rank] = (uint32_t)column;
        lister->column_bits[rank] = bit_at(column);
    }
}

static void start_list(struct half_list *list, const struct half_request *request) {
    list->frame = request->frame;
    list->group_depth = request->group_depth;
    list->size = list->group_count = 0;
}

bool KERNEL_NAME(list_halves)(struct halves_workspace *workspace,
                              const struct half_request *request, struct half_list *all,
                              struct half_list *tied) {
    if (!workspace->lister)
        workspace->lister = allocate_aligned(sizeof(struct lister));
    struct lister *const lister = workspace->lister;
    if (!lister)
        return false;
    const bool use_tables = request->rows >= request->group_depth + OUTER_ROWS;
    lister->request = *request;
    lister->tables = &workspace->tables;
    lister->cancel = workspace->cancel;
    lister->all = all;
    lister->tied = tied;
    lister->out_of_memory = false;
    lister->inner_rows = use_tables ? request->rows - OUTER_ROWS : request->rows;
    start_list(all, request);
    start_list(tied, request);
    describe_columns(lister);
    if (use_tables && request->keyed) {
        build_limit_sets(lister, false);
        build_limit_sets(lister, true);
    }
    search(lister, 0, 1);
    return !lister->out_of_memory;
}
