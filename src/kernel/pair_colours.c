// Puts light and dark placements together, for the questions that two tallies cannot answer.
//
// On an even board, wrapping keeps a square's colour, so each colour has its own conflicts. Each
// group's statistics are then a product of two polynomials, and no pair is visited.
//
// Otherwise the smaller colour is sorted by group, and each placement of the larger meets a run of
// it. A knight's move always changes colour, so an AND of two masks tests a pair of superqueen
// placements. Pairs whose conflicts are wanted are copied into lanes, and measured there.
#include "board/conflicts.h"
#include "kernel/conflict_lanes.h"

#include <stdlib.h>

pair_colours_fn KERNEL_NAME(pair_colours);

enum { SMALL, LARGE };
enum {
    SQUARE_WORDS = 4, // for a bit on each square of the smaller colour's rows
    SHORT_TERMS = 12, // of a polynomial, if that is enough
    MOST_TERMS = 20,  // the smaller colour has 16 queens at most
    VALUES = COLOUR_MAX_ROWS + 1,
    PAD = 16,
};

typedef uint64_t squares __attribute__((vector_size(SQUARE_WORDS * sizeof(uint64_t))));

struct pairer {
    squares masks[2][COLOUR_MAX_ROWS][16]; // by colour, row and j: occupied, or attacked
    struct wrapped_queens colour, pairs;
    struct conflict_lanes measured;
    uint32_t pair_weights[CHUNK_ROOM];
    size_t pair_count;
    uint64_t products[STATISTICS][VALUES][MOST_TERMS]; // by the larger's value, and the smaller's

    const struct colour_pairing *pairing;
    u128 *tally;
    int words;             // of `squares` in use
    size_t stride;         // between the fields of the sorted placements
    uint32_t *starts;      // of each group among them
    uint64_t *occupied;    // [word][stride]
    uint32_t *small_lines; // [queen][direction][stride]
};

ALWAYS_INLINE size_t group_at(const struct colour_pairing *pairing, int colour, size_t at) {
    return pairing->group_of[((const uint16_t *)pairing->lists[colour]->labels.data)[at]];
}

ALWAYS_INLINE size_t chunk_size(const struct colour_pairing *pairing, int colour, size_t from) {
    const size_t left = pairing->lists[colour]->size - from;
    return left < CHUNK ? left : CHUNK;
}

ALWAYS_INLINE void read_statistics(const struct conflict_lanes *measured, size_t at,
                                   uint32_t values[STATISTICS]) {
    values[STATISTIC_ENGAGED] = measured->engaged[at];
    values[STATISTIC_COMPONENTS] = measured->components[at];
    values[STATISTIC_CONFLICTS] = values[STATISTIC_ENGAGED] - values[STATISTIC_COMPONENTS];
    values[STATISTIC_LARGEST] = measured->largest[at];
}

static void wrap_chunk(struct pairer *pairer, int colour, size_t from) {
    const struct colour_pairing *const pairing = pairer->pairing;
    wrap_queens(pairing->n, pairing->rows[colour], pairing->lists[colour], from,
                chunk_size(pairing, colour, from), &pairer->colour);
}

// The smaller colour's placements make a weighted polynomial for each group and statistic. Each
// of the larger's adds its group's polynomials to a table of products.
ALWAYS_INLINE void use_polynomials(struct pairer *pairer, int colour, size_t from,
                                   uint64_t *restrict polynomials, size_t terms) {
    const struct colour_pairing *const pairing = pairer->pairing;
    const size_t count = chunk_size(pairing, colour, from);
    wrap_chunk(pairer, colour, from);
    measure_conflicts(&pairer->colour, pairing->rows[colour]->count, count, &pairer->measured);
    for (size_t i = 0; i < count; i++) {
        const size_t group = group_at(pairing, colour, from + i);
        uint64_t *polynomial = polynomials + group * STATISTICS * terms;
        uint32_t values[STATISTICS];
        read_statistics(&pairer->measured, i, values);
#pragma GCC unroll 4
        for (int s = 0; s < STATISTICS; s++, polynomial += terms) {
            uint64_t *const product = pairer->products[s][values[s]];
            if (colour == SMALL)
                polynomial[values[s]] += pairing->weight[group];
            for (size_t t = 0; colour == LARGE && t < terms; t++)
                product[t] += polynomial[t];
        }
    }
}

static void fold_products(const struct pairer *pairer) {
    const struct colour_pairing *const pairing = pairer->pairing;
    for (int s = 0; s < STATISTICS; s++)
        for (int large = 0; large <= pairing->rows[LARGE]->count; large++)
            for (int small = 0; small <= pairing->rows[SMALL]->count; small++) {
                const int value = s != STATISTIC_LARGEST ? large + small
                                  : large > small        ? large
                                                         : small;
                pairer->tally[s * (pairing->n + 1) + value] += pairer->products[s][large][small];
            }
}

ALWAYS_INLINE bool multiply_polynomials(struct colours_workspace *workspace, size_t terms) {
    struct pairer *const pairer = workspace->pairer;
    const struct colour_pairing *const pairing = pairer->pairing;
    const size_t bytes = pairing->group_count * STATISTICS * terms * sizeof(uint64_t);
    if (!buffer_reserve(&workspace->by_group, bytes))
        return false;
    memset(workspace->by_group.data, 0, bytes);
    memset(pairer->products, 0, sizeof pairer->products);
#pragma GCC unroll 2
    for (int colour = SMALL; colour <= LARGE; colour++)
        for (size_t from = 0;
             from < pairing->lists[colour]->size && !atomic_load(workspace->cancel); from += CHUNK)
            use_polynomials(pairer, colour, from, workspace->by_group.data, terms);
    fold_products(pairer);
    return true;
}

static void describe_knights(struct pairer *pairer) {
    const struct colour_rows *const small = pairer->pairing->rows[SMALL];
    const struct colour_rows *const large = pairer->pairing->rows[LARGE];
    const int width = (pairer->pairing->n + 1) / 2, rows_per_word = 64 / width;
    pairer->words = (small->count + rows_per_word - 1) / rows_per_word;
    const size_t rows = (size_t)(large->count + ROWS_PER_PATH - 1) / ROWS_PER_PATH * ROWS_PER_PATH;
    for (int colour = SMALL; colour <= LARGE; colour++)
        memset(pairer->masks[colour], 0, rows * sizeof pairer->masks[0][0]);
    for (int r = 0; r < small->count; r++) {
        const int word = r / rows_per_word, shift = r % rows_per_word * width;
        for (int j = 0; j < width; j++)
            pairer->masks[SMALL][r][j][word] = UINT64_C(1) << (shift + j);
        for (int other = 0; other < large->count; other++) {
            const int apart = abs(large->row[other] - small->row[r]);
            for (int j = 0; apart <= 2 && j < 2 * width; j++) {
                const int leap = j % 2 ? 3 - apart : apart - 3;
                const int twice_target = j / 2 * 2 + large->parity[other] + leap - small->parity[r];
                if (twice_target >= 0 && twice_target < 2 * width)
                    pairer->masks[LARGE][other][j / 2][word] |= UINT64_C(1)
                                                                << (shift + twice_target / 2);
            }
        }
    }
}

ALWAYS_INLINE void mask_of(const struct pairer *pairer, int colour, size_t at, squares *mask) {
    const struct placement_list *const list = pairer->pairing->lists[colour];
    squares all = {0};
    // Rows past the last read as j = 0, and their masks are zero.
    for (int r = 0; r < pairer->pairing->rows[colour]->count; r += ROWS_PER_PATH)
#pragma GCC unroll 4
        for (int i = 0; i < ROWS_PER_PATH; i++)
            all |=
                pairer->masks[colour][r + i]
                             [((const uint16_t *)list->paths[r / ROWS_PER_PATH].data)[at] >> 4 * i &
                              15];
    *mask = all;
}

// Leaves out the groups that have no weight.
static bool find_group_starts(struct colours_workspace *workspace) {
    struct pairer *const pairer = workspace->pairer;
    const struct colour_pairing *const pairing = pairer->pairing;
    const size_t size = pairing->lists[SMALL]->size, groups = pairing->group_count;
    const size_t lines = pairing->conflicts ? 2 * (size_t)pairing->rows[SMALL]->count : 0;
    pairer->stride = size + PAD;
    if (size > UINT32_MAX ||
        !buffer_reserve(&workspace->group_starts, (groups + 1) * sizeof(uint32_t)) ||
        !buffer_reserve(&workspace->by_group,
                        pairer->stride * ((size_t)pairer->words * sizeof(uint64_t) +
                                          (lines + 1) * sizeof(uint32_t))))
        return false;
    pairer->starts = memset(workspace->group_starts.data, 0, (groups + 1) * sizeof(uint32_t));
    pairer->occupied = workspace->by_group.data;
    pairer->small_lines = (uint32_t *)(pairer->occupied + pairer->stride * (size_t)pairer->words);
    for (size_t at = 0; at < size; at++)
        pairer->starts[group_at(pairing, SMALL, at)]++;
    for (size_t group = 0, end = 0; group <= groups; group++) {
        end += group < groups && pairing->weight[group] ? pairer->starts[group] : 0;
        pairer->starts[group] = (uint32_t)end; // each group fills downward from its end
    }
    return true;
}

static void sort_chunk(struct pairer *pairer, size_t from) {
    const struct colour_pairing *const pairing = pairer->pairing;
    const size_t lines = pairing->conflicts ? 2 * (size_t)pairing->rows[SMALL]->count : 0;
    for (size_t i = 0; i < chunk_size(pairing, SMALL, from); i++) {
        const size_t group = group_at(pairing, SMALL, from + i);
        if (!pairing->weight[group])
            continue;
        const size_t to = --pairer->starts[group];
        squares mask = {0};
        if (pairing->knights)
            mask_of(pairer, SMALL, from + i, &mask);
        for (size_t word = 0; word < (size_t)pairer->words; word++)
            pairer->occupied[word * pairer->stride + to] = mask[word];
        for (size_t line = 0; line < lines; line++)
            pairer->small_lines[line * pairer->stride + to] =
                pairer->colour.lines[line / 2][line % 2][i];
    }
}

static void measure_pairs(struct pairer *pairer) {
    const int n = pairer->pairing->n;
    measure_conflicts(&pairer->pairs, n, pairer->pair_count, &pairer->measured);
    for (size_t i = 0; i < pairer->pair_count; i++) {
        uint32_t values[STATISTICS];
        read_statistics(&pairer->measured, i, values);
        for (int s = 0; s < STATISTICS; s++) // neighbours use different terms, so as not to wait
            pairer->products[s][values[s]][i % 4] += pairer->pair_weights[i];
    }
    pairer->pair_count = 0;
}

// Pairs placement `large` of the chunk with up to a vector of the smaller colour's.
ALWAYS_INLINE void add_pairs(struct pairer *pairer, size_t large, size_t small, size_t count,
                             uint32_t weight) {
    const int small_rows = pairer->pairing->rows[SMALL]->count, n = pairer->pairing->n;
    const size_t to = pairer->pair_count, stride = pairer->stride;
    const uint32_t *from = pairer->small_lines + small;
    for (int q = 0; q < small_rows; q++)
        for (int way = 0; way < 2; way++, from += stride)
            vec_store(pairer->pairs.lines[q][way] + to, vec_load(from));
    for (int q = small_rows; q < n; q++)
        for (int way = 0; way < 2; way++)
            vec_store(pairer->pairs.lines[q][way] + to,
                      vec_splat(pairer->colour.lines[q - small_rows][way][large]));
    vec_store(pairer->pair_weights + to, vec_splat(weight));
    pairer->pair_count = to + count;
    if (pairer->pair_count > CHUNK / 2)
        measure_pairs(pairer);
}

// How many of a run of the smaller colour's placements are safe from knight's moves.
ALWAYS_INLINE uint64_t meet_knights(struct pairer *pairer, size_t from, size_t large, size_t group,
                                    int words) {
    squares attacked;
    mask_of(pairer, LARGE, from + large, &attacked);
    uint64_t pairs = 0;
    const size_t end = pairer->starts[group + 1];
    for (size_t at = pairer->starts[group]; at < end; at += WIDE_LANES) {
        wide hit = {0};
#pragma GCC unroll 4
        for (int word = 0; word < words; word++)
            hit |=
                wide_load(pairer->occupied + (size_t)word * pairer->stride + at) & attacked[word];
        uint32_t safe =
            wide_missing(hit, hit) & low_bits(end - at < WIDE_LANES ? (int)(end - at) : WIDE_LANES);
        pairs += (uint64_t)bit_count(safe);
        for (; pairer->pairing->conflicts && safe; safe &= safe - 1)
            add_pairs(pairer, large, at + (size_t)lowest_index(safe), 1,
                      pairer->pairing->weight[group]);
    }
    return pairs;
}

static void meet_chunk(struct pairer *pairer, size_t from) {
    const struct colour_pairing *const pairing = pairer->pairing;
    uint64_t total = 0;
    for (size_t i = 0; i < chunk_size(pairing, LARGE, from); i++) {
        const size_t group = group_at(pairing, LARGE, from + i);
        const size_t start = pairer->starts[group], end = pairer->starts[group + 1];
        const uint32_t weight = pairing->weight[group];
        if (pairing->knights && start < end)
            total += weight * (pairer->words == 2 ? meet_knights(pairer, from, i, group, 2)
                               : pairer->words == 3
                                   ? meet_knights(pairer, from, i, group, 3)
                                   : meet_knights(pairer, from, i, group, pairer->words));
        for (size_t at = start; !pairing->knights && at < end; at += LANES)
            add_pairs(pairer, i, at, end - at < LANES ? end - at : LANES, weight);
    }
    pairer->tally[0] += pairing->conflicts ? 0 : total;
}

static bool visit_pairs(struct colours_workspace *workspace) {
    struct pairer *const pairer = workspace->pairer;
    const struct colour_pairing *const pairing = pairer->pairing;
    pairer->words = 0;
    if (pairing->knights)
        describe_knights(pairer);
    if (!find_group_starts(workspace))
        return false;
    if (pairing->conflicts)
        memset(pairer->products, 0, sizeof pairer->products);
    for (int colour = SMALL; colour <= LARGE; colour++)
        for (size_t from = 0;
             from < pairing->lists[colour]->size && !atomic_load(workspace->cancel);
             from += CHUNK) {
            if (pairing->conflicts)
                wrap_chunk(pairer, colour, from);
            (colour == SMALL ? sort_chunk : meet_chunk)(pairer, from);
        }
    measure_pairs(pairer);
    for (int s = 0; pairing->conflicts && s < STATISTICS; s++)
        for (int value = 0; value <= pairing->n; value++)
            for (int term = 0; term < 4; term++)
                pairer->tally[s * (pairing->n + 1) + value] += pairer->products[s][value][term];
    return true;
}

bool KERNEL_NAME(pair_colours)(struct colours_workspace *workspace,
                               const struct colour_pairing *pairing, u128 *tally) {
    if (!workspace->pairer)
        workspace->pairer = allocate_aligned(sizeof(struct pairer));
    if (!workspace->pairer)
        return false;
    workspace->pairer->pairing = pairing;
    workspace->pairer->tally = tally;
    if (pairing->knights || pairing->n % 2)
        return visit_pairs(workspace);
    return pairing->rows[SMALL]->count < SHORT_TERMS ? multiply_polynomials(workspace, SHORT_TERMS)
                                                     : multiply_polynomials(workspace, MOST_TERMS);
}
