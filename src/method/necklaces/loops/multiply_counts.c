// Turns the two colours' histograms into solutions. Several boards have the same histogram of the
// larger colour, so the smaller colour's are added up first, and multiplied once.
#include "method/necklaces/loops/loops.h"
#include "simd/vector.h"

fill_histograms_fn KERNEL_NAME(fill_histograms);
read_histogram_fn KERNEL_NAME(read_histogram);

// Both arrays must have room for a whole last vector.
static void label_sets(const struct labelling *labelling, const uint16_t *sets, size_t count,
                       uint16_t *labels) {
    const struct labelling to = *labelling;
    const shorts all = shorts_splat((uint16_t)low_bits(to.half));
    const shorts wrap = shorts_splat((uint16_t)bit_at(to.half - to.turn));
    for (size_t at = 0; at < count; at += SHORT_LANES) {
        const shorts own = shorts_load(sets + at) ^ shorts_splat(to.flip);
        const shorts on_board = (shorts)((own >> to.turn | shorts_low_product(own, wrap)) & all);
        shorts_store(labels + at, (shorts)((on_board << to.shift & shorts_splat(to.mask)) |
                                           shorts_splat(to.slot_label)));
    }
}

enum { BLOCK = 512 };

_Static_assert(MOST_Z <= UINT64_MAX >> 2 * COUNT_BITS >> 6 && 2 * COLOUR_MAX_ROWS <= 1 << 6,
               "the solutions of 64 boards fit 64 bits");

static uint64_t multiply_counts(const struct count_product *product, size_t first, size_t end) {
    assert(end <= MOST_Z);
    uint64_t solutions = 0;
    for (; first < end; first += BLOCK) {
        const size_t count = end - first < BLOCK ? end - first : BLOCK;
        const uint32_t *others = product->others[0] + first;
        uint32_t sums[BLOCK];
        for (int board = 1; board < product->boards; board++, others = sums)
            for (size_t i = 0; i < count; i++)
                sums[i] = others[i] + product->others[board][first + i];
        for (size_t i = 0; i < count; i++)
            solutions += (uint64_t)others[i] * product->counts[first + i];
    }
    return solutions;
}

const struct necklaces_loops KERNEL_NAME(necklaces_loops) = {
    KERNEL_NAME(fill_histograms),
    KERNEL_NAME(read_histogram),
    label_sets,
    multiply_counts,
};
