// The conflict statistics of queens on an even board, without visiting any pair of placements.
//
// Wrapping keeps a square's colour there, so each colour has its own conflicts. For one group and
// one statistic, a colour's histogram is a polynomial: the term of degree v counts its placements
// with value v. A solution's value is the sum of its colours', so the solutions' histogram is the
// product of the two polynomials. For the largest component, the greater value takes the place of
// the sum.
#include "method/colours/loops/colour_conflicts.h"

#include <stdalign.h>

pair_colours_fn KERNEL_NAME(multiply_conflicts);

enum {
    SHORT_TERMS = 12, // of a polynomial, if that is enough
    MOST_TERMS = 20,  // the smaller colour has 16 queens at most
    VALUES = COLOUR_MAX_ROWS + 1,
};

struct multiplier {
    struct colour_lines lines;
    short_array values[STATISTICS];
    // By the larger's value, and the smaller's.
    alignas(64) uint64_t products[STATISTICS][VALUES][MOST_TERMS];
};

// The smaller colour's placements make a weighted polynomial for each group and statistic. Each
// of the larger's adds its group's polynomials to a table of products.
ALWAYS_INLINE void use_polynomials(struct multiplier *multiplier,
                                   const struct colour_pairing *pairing, int colour, size_t from,
                                   uint64_t *restrict polynomials, size_t terms) {
    const struct placement_list *const list = pairing->lists[colour];
    const uint16_t *const groups = list->labels.data, *packed[MAX_PACKED];
    for (int p = 0; p < MAX_PACKED; p++)
        packed[p] = list->packed[p].data;
    const size_t count = chunk_size(list, from);
    for (size_t at = 0; at < count; at += SHORT_LANES)
        measure_colour(&multiplier->lines, packed, from + at, multiplier->values, at);
    const uint32_t *const weights = pairing->weight;
    for (size_t i = 0; i < count; i++) {
        const size_t group = groups[from + i];
        uint64_t *polynomial = polynomials + group * STATISTICS * terms;
#pragma GCC unroll 4
        for (int s = 0; s < STATISTICS; s++, polynomial += terms) {
            uint64_t *const product = multiplier->products[s][multiplier->values[s][i]];
            if (colour == SMALL)
                polynomial[multiplier->values[s][i]] += weights[group];
            for (size_t t = 0; colour == LARGE && t < terms; t++)
                product[t] += polynomial[t];
        }
    }
}

static void fold_products(const struct multiplier *multiplier, const struct colour_pairing *pairing,
                          u128 *tally) {
    for (int s = 0; s < STATISTICS; s++)
        for (int large = 0; large <= pairing->rows[LARGE]->count; large++)
            for (int small = 0; small <= pairing->rows[SMALL]->count; small++) {
                const int value = s != STATISTIC_LARGEST ? large + small
                                  : large > small        ? large
                                                         : small;
                tally[s * (pairing->n + 1) + value] += multiplier->products[s][large][small];
            }
}

ALWAYS_INLINE bool multiply(struct colours_workspace *workspace,
                            const struct colour_pairing *pairing, size_t terms, u128 *tally) {
    struct multiplier *const multiplier = workspace->multiplier;
    enum { CACHE_LINE = 64 };
    const size_t bytes = pairing->group_count * STATISTICS * terms * sizeof(uint64_t);
    if (!buffer_reserve(&workspace->by_group, bytes + CACHE_LINE))
        return false;
    char *const memory = workspace->by_group.data;
    uint64_t *const polynomials = memset(memory + -(uintptr_t)memory % CACHE_LINE, 0, bytes);
    memset(multiplier->products, 0, sizeof multiplier->products);
#pragma GCC unroll 2
    for (int colour = SMALL; colour <= LARGE; colour++) {
        describe_colour(pairing->rows[colour], pairing->n, &multiplier->lines);
        for (size_t from = 0;
             from < pairing->lists[colour]->size && !atomic_load(workspace->cancel); from += CHUNK)
            use_polynomials(multiplier, pairing, colour, from, polynomials, terms);
    }
    fold_products(multiplier, pairing, tally);
    return true;
}

bool KERNEL_NAME(multiply_conflicts)(struct colours_workspace *workspace,
                                     const struct colour_pairing *pairing, u128 *tally) {
    // A 64-bit product is at most the pairs of placements, times a weight of 7 bits.
    assert((u128)pairing->lists[SMALL]->size * pairing->lists[LARGE]->size < (u128)1 << 57);
    assert(pairing->rows[SMALL]->count < MOST_TERMS);
    if (!workspace->multiplier)
        workspace->multiplier = allocate_aligned(sizeof(struct multiplier));
    if (!workspace->multiplier)
        return false;
    return pairing->rows[SMALL]->count < SHORT_TERMS
               ? multiply(workspace, pairing, SHORT_TERMS, tally)
               : multiply(workspace, pairing, MOST_TERMS, tally);
}
