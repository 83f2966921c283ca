// Visits the pairs of a light and a dark placement, for the questions that histograms cannot
// answer.
//
// Only placements of one group make a solution. So the colour with fewer rows, SMALL, is sorted by
// group, and each placement of LARGE meets its group's run, a vector at a time:
//
//                      group 1     group 2   group 3 ...    from starts[group]
//     sorted, word 0   s s s s s   s s       s s s s        a bitset of the occupied squares
//             word 1   s s s s s   s s       s s s s
//             ...      p p p p p   p p       p p p p        the packed placement, for conflicts
//
// A knight's move always changes colour. So an AND tests a pair of superqueen placements: SMALL's
// occupied squares against those that LARGE attacks by a knight's move. Pairs whose conflicts are
// wanted are queued, and measured a vector at a time.
#include "method/colours/loops/colour_conflicts.h"
#include "method/colours/loops/conflict_lanes.h"

#include <stdalign.h>
#include <stdlib.h>

pair_colours_fn KERNEL_NAME(pair_colours);
pair_colours_fn KERNEL_NAME(multiply_conflicts);

enum {
    SQUARE_WORDS = 8, // for a bit on each square of the smaller colour's rows
    VALUES = COLOUR_MAX_ROWS + 1,
    COPIES = 2, // of a histogram, so that neighbours do not wait for each other
    PAD = 16,
};

// What the queen of one row adds to one word of a bitset of squares, by her j. `row` is an index
// into colour_rows.
struct row_table {
    alignas(64) uint32_t squares[16];
    int row, word;
};

struct pairer {
    word_array packed[PACKED_WORDS], squares[SQUARE_WORDS]; // of the chunk in hand
    word_array pair_packed[2][PACKED_WORDS], pair_weights;
    struct wrapped_queens wrapped; // for an odd board
    struct colour_lines lines[2];  // for an even one
    struct conflict_lanes measured;
    size_t pair_count;
    uint64_t by_size[COPIES][VALUES][VALUES / 2 + 1]; // by engaged queens, and components
    uint64_t by_largest[COPIES][VALUES];

    const struct colour_pairing *pairing;
    struct row_table tables[2][2 * COLOUR_MAX_ROWS]; // by colour, in the order of their words
    int table_count[2];
    int square_words, packed_words[2]; // zero if the question has no use for them
    uint32_t *starts;                  // of each group among the sorted placements
    uint32_t *sorted;                  // [word][stride]: the squares, then the paths
    size_t stride;
};

// Finds the table for a row and a word, or adds an empty one. Words must come in rising order.
static struct row_table *table_of(struct pairer *pairer, int colour, int row, int word) {
    struct row_table *const tables = pairer->tables[colour];
    for (int i = pairer->table_count[colour] - 1; i >= 0 && tables[i].word == word; i--)
        if (tables[i].row == row)
            return &tables[i];
    assert(pairer->table_count[colour] < 2 * COLOUR_MAX_ROWS);
    tables[pairer->table_count[colour]] = (struct row_table){.row = row, .word = word};
    return &tables[pairer->table_count[colour]++];
}

// Builds the tables: the square that each queen of SMALL occupies, and the squares of SMALL's rows
// that each queen of LARGE attacks by a knight's move.
static void describe_squares(struct pairer *pairer) {
    const struct colour_rows *const small = pairer->pairing->rows[SMALL];
    const struct colour_rows *const large = pairer->pairing->rows[LARGE];
    const int width = (pairer->pairing->n + 1) / 2, rows_per_word = 32 / width;
    pairer->square_words = (small->count + rows_per_word - 1) / rows_per_word;
    assert(pairer->square_words <= SQUARE_WORDS);
    pairer->table_count[SMALL] = pairer->table_count[LARGE] = 0;
    for (int r = 0; r < small->count; r++) {
        const int word = r / rows_per_word, shift = r % rows_per_word * width;
        struct row_table *const occupied = table_of(pairer, SMALL, r, word);
        for (int j = 0; j < width; j++)
            occupied->squares[j] = bit_at(shift + j);
        for (int other = 0; other < large->count; other++) {
            const int reach = 3 - abs(large->row[other] - small->row[r]); // in columns
            if (reach <= 0)
                continue;
            struct row_table *const attacked = table_of(pairer, LARGE, other, word);
            const int back = (reach + small->parity[r] - large->parity[other]) / 2;
            for (int j = 0; j < width; j++)
                attacked->squares[j] |= ((bit_at(j) | bit_at(j + reach)) >> back & low_bits(width))
                                        << shift;
        }
    }
}

// Sets the chunk's bitsets of squares: occupied ones for SMALL, and attacked ones for LARGE.
static void find_squares(struct pairer *restrict pairer, int colour, size_t count) {
    for (int word = 0; word < pairer->square_words; word++)
        for (size_t at = 0; at < count; at += LANES)
            vec_store(pairer->squares[word] + at, vec_splat(0));
    for (int i = 0; i < pairer->table_count[colour]; i++) {
        const struct row_table table = pairer->tables[colour][i];
        uint32_t *const squares = pairer->squares[table.word];
#pragma GCC unroll 2
        for (size_t at = 0; at < count; at += LANES)
            vec_store(squares + at,
                      vec_load(squares + at) |
                          pick_by_queen(table.squares, (const word_array *)pairer->packed,
                                        table.row, at));
    }
}

static bool find_group_starts(struct colours_workspace *workspace) {
    struct pairer *const pairer = workspace->pairer;
    const struct colour_pairing *const pairing = pairer->pairing;
    const size_t size = pairing->lists[SMALL]->size, groups = pairing->group_count;
    const size_t words = (size_t)pairer->square_words + (size_t)pairer->packed_words[SMALL];
    pairer->stride =
        (size + PAD) | PAD; // never a multiple of a page, or the words would share cache sets
    if (size > UINT32_MAX ||
        !buffer_reserve(&workspace->group_starts, (groups + 1) * sizeof(uint32_t)) ||
        !buffer_reserve(&workspace->by_group, (pairer->stride * words + 1) * sizeof(uint32_t)))
        return false;
    uint32_t *const starts = memset(workspace->group_starts.data, 0, (groups + 1) * sizeof *starts);
    const uint16_t *const group_of = pairing->lists[SMALL]->labels.data;
    for (size_t at = 0; at < size; at++)
        starts[group_of[at]]++;
    for (size_t group = 1; group <= groups; group++)
        starts[group] += starts[group - 1]; // each group fills downward from its end
    pairer->starts = starts;
    pairer->sorted = workspace->by_group.data;
    return true;
}

// One pass of a counting sort: moves a chunk of SMALL's placements to their groups' runs.
static void sort_chunk(struct pairer *pairer, const uint16_t *groups, size_t count) {
    uint32_t places[CHUNK], *const starts = pairer->starts, *to = pairer->sorted;
    for (size_t i = 0; i < count; i++)
        places[i] = --starts[groups[i]];
    const int squares = pairer->square_words, words = squares + pairer->packed_words[SMALL];
    for (int word = 0; word < words; word++, to += pairer->stride) {
        const uint32_t *const from =
            word < squares ? pairer->squares[word] : pairer->packed[word - squares];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            store_scalar(&to[places[i]], from[i]);
    }
}

static void measure_on_odd_board(struct pairer *pairer, size_t count) {
    const struct colour_pairing *const pairing = pairer->pairing;
    const int split = pairing->rows[SMALL]->count;
    for (int colour = SMALL; colour <= LARGE; colour++)
        wrap_queens(pairing, colour, (const word_array *)pairer->pair_packed[colour], count,
                    &pairer->wrapped, colour == SMALL ? 0 : split);
    for (size_t at = 0; at < count; at += LANES)
        measure_odd_vector(&pairer->wrapped, split, pairing->n, at, &pairer->measured);
}

// On an even board each colour has its own conflicts, so the two are measured apart and combined.
static void measure_on_even_board(struct pairer *pairer, size_t count) {
    short_array fields[MAX_PACKED] = {{0}}, values[2][STATISTICS];
    const uint16_t *packed[MAX_PACKED];
    for (int colour = SMALL; colour <= LARGE; colour++) {
        for (int p = 0; p < MAX_PACKED; p++) {
            packed[p] = fields[p];
            for (size_t i = 0; p / 2 < pairer->packed_words[colour] && i < count; i++)
                fields[p][i] = (uint16_t)(pairer->pair_packed[colour][p / 2][i] >> p % 2 * 16);
        }
        for (size_t at = 0; at < count; at += SHORT_LANES)
            measure_colour(&pairer->lines[colour], packed, at, values[colour], at);
    }
    struct conflict_lanes *const out = &pairer->measured;
    for (size_t i = 0; i < count; i++) {
        const uint32_t small = values[SMALL][STATISTIC_LARGEST][i],
                       large = values[LARGE][STATISTIC_LARGEST][i];
        out->largest[i] = small > large ? small : large;
        out->engaged[i] =
            (uint32_t)values[SMALL][STATISTIC_ENGAGED][i] + values[LARGE][STATISTIC_ENGAGED][i];
        out->components[i] = (uint32_t)values[SMALL][STATISTIC_COMPONENTS][i] +
                             values[LARGE][STATISTIC_COMPONENTS][i];
    }
}

// Empties the queue of pairs into the histograms of conflict statistics.
static void measure_pairs(struct pairer *pairer) {
    const size_t count = pairer->pair_count;
    (pairer->pairing->n % 2 ? measure_on_odd_board : measure_on_even_board)(pairer, count);
    const struct conflict_lanes *const measured = &pairer->measured;
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        const uint64_t weight = pairer->pair_weights[i];
        pairer->by_size[i % COPIES][measured->engaged[i]][measured->components[i]] += weight;
        pairer->by_largest[i % COPIES][measured->largest[i]] += weight;
    }
    pairer->pair_count = 0;
}

// Queues placement `large` of the chunk with some lanes of a vector of the smaller colour's.
ALWAYS_INLINE void add_pairs(struct pairer *pairer, size_t large, size_t small, unsigned lanes,
                             uint32_t weight, int square_words) {
    const size_t to = pairer->pair_count, stride = pairer->stride;
    const uint32_t *const packed = pairer->sorted + (size_t)square_words * stride + small;
    for (size_t word = 0; word < (size_t)pairer->packed_words[SMALL]; word++)
        if (square_words)
            vec_pack(pairer->pair_packed[SMALL][word] + to, vec_load(packed + word * stride),
                     lanes);
        else // the lanes are the first ones
            vec_store(pairer->pair_packed[SMALL][word] + to, vec_load(packed + word * stride));
    for (int word = 0; word < pairer->packed_words[LARGE]; word++)
        vec_store(pairer->pair_packed[LARGE][word] + to, vec_splat(pairer->packed[word][large]));
    vec_store(pairer->pair_weights + to, vec_splat(weight));
    pairer->pair_count = to + (size_t)bit_count(lanes);
    if (pairer->pair_count > CHUNK / 2 - LANES)
        measure_pairs(pairer);
}

// Returns the weight of the solutions, unless their conflicts are wanted.
ALWAYS_INLINE uint64_t meet_runs(struct pairer *pairer, const uint16_t *groups, size_t count,
                                 int square_words, bool conflicts) {
    const uint32_t *const starts = pairer->starts, *const sorted = pairer->sorted;
    const uint32_t *const weights = pairer->pairing->weight;
    const size_t stride = pairer->stride;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t group = groups[i], end = starts[group + 1];
        size_t at = starts[group];
        do {
            vec hit = {0};
#pragma GCC unroll 8
            for (size_t word = 0; word < (size_t)square_words; word++)
                hit |= vec_load(sorted + word * stride + at) & pairer->squares[word][i];
            const unsigned safe =
                vec_missing(hit, hit) & low_bits(end - at < LANES ? (int)(end - at) : LANES);
            if (conflicts)
                add_pairs(pairer, i, at, safe, weights[group], square_words);
            else
                total += (uint64_t)weights[group] * (uint64_t)bit_count(safe);
            at += LANES;
        } while (at < end);
    }
    return total;
}

static uint64_t meet_chunk(struct pairer *pairer, const uint16_t *groups, size_t count) {
    const int words = pairer->square_words;
    if (pairer->pairing->conflicts)
        return words ? meet_runs(pairer, groups, count, words, true)
                     : meet_runs(pairer, groups, count, 0, true);
    // clang-format off
    switch (words) {
    case 3: return meet_runs(pairer, groups, count, 3, false);
    case 4: return meet_runs(pairer, groups, count, 4, false);
    case 5: return meet_runs(pairer, groups, count, 5, false);
    case 6: return meet_runs(pairer, groups, count, 6, false);
    case 7: return meet_runs(pairer, groups, count, 7, false);
    default: return meet_runs(pairer, groups, count, words, false);
    }
    // clang-format on
}

static void fold_histograms(struct pairer *pairer, u128 *tally) {
    const int row = pairer->pairing->n + 1;
    for (int copy = 0; copy < COPIES; copy++)
        for (int value = 0; value < row; value++) {
            tally[STATISTIC_LARGEST * row + value] += pairer->by_largest[copy][value];
            for (int components = 0; components <= value / 2; components++) {
                const uint64_t weight = pairer->by_size[copy][value][components];
                tally[STATISTIC_CONFLICTS * row + value - components] += weight;
                tally[STATISTIC_ENGAGED * row + value] += weight;
                tally[STATISTIC_COMPONENTS * row + components] += weight;
            }
        }
    memset(pairer->by_size, 0, sizeof pairer->by_size);
    memset(pairer->by_largest, 0, sizeof pairer->by_largest);
}

static void visit_pairs(struct pairer *pairer, const atomic_bool *cancel, u128 *tally) {
    const struct colour_pairing *const pairing = pairer->pairing;
    for (int colour = SMALL; colour <= LARGE; colour++) {
        const struct placement_list *const list = pairing->lists[colour];
        for (size_t from = 0; from < list->size && !atomic_load(cancel); from += CHUNK) {
            const uint16_t *const groups = (const uint16_t *)list->labels.data + from;
            const size_t count = chunk_size(list, from);
            load_packed(pairing->rows[colour], list, from, pairer->packed);
            if (pairing->knights)
                find_squares(pairer, colour, count);
            if (colour == SMALL)
                sort_chunk(pairer, groups, count);
            else
                *tally += meet_chunk(pairer, groups, count);
        }
    }
    if (pairing->conflicts) {
        measure_pairs(pairer);
        fold_histograms(pairer, tally);
    }
}

bool KERNEL_NAME(pair_colours)(struct colours_workspace *workspace,
                               const struct colour_pairing *pairing, u128 *tally) {
    if (!pairing->knights && pairing->n % 2 == 0)
        return KERNEL_NAME(multiply_conflicts)(workspace, pairing, tally);
    if (!workspace->pairer)
        workspace->pairer = allocate_aligned(sizeof(struct pairer));
    struct pairer *const pairer = workspace->pairer;
    if (!pairer)
        return false;
    // The 64-bit histograms hold at most the pairs of placements, times a weight of 7 bits.
    assert((u128)pairing->lists[SMALL]->size * pairing->lists[LARGE]->size < (u128)1 << 57);
    pairer->pairing = pairing;
    pairer->square_words = 0;
    if (pairing->knights)
        describe_squares(pairer);
    if (pairing->conflicts && pairing->n % 2)
        describe_lines(pairing, &pairer->wrapped);
    for (int colour = SMALL; colour <= LARGE && pairing->conflicts && pairing->n % 2 == 0; colour++)
        describe_colour(pairing->rows[colour], pairing->n, &pairer->lines[colour]);
    for (int colour = SMALL; colour <= LARGE; colour++)
        pairer->packed_words[colour] = pairing->conflicts ? packed_words(pairing->rows[colour]) : 0;
    if (!find_group_starts(workspace))
        return false;
    visit_pairs(pairer, workspace->cancel, tally);
    return true;
}
