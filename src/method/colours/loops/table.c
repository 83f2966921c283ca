// Gathers one kernel's loops for colours.
#include "method/colours/loops/loops.h"
#include "simd/vector.h"

fill_histograms_fn KERNEL_NAME(fill_histograms);
read_histogram_fn KERNEL_NAME(read_histogram);
list_placements_fn KERNEL_NAME(list_placements);
lay_planes_fn KERNEL_NAME(lay_planes);
count_planes_fn KERNEL_NAME(count_planes);
pair_colours_fn KERNEL_NAME(pair_colours);

static uint64_t weigh_counts(const uint32_t *weights, const uint32_t *light, const uint32_t *dark,
                             size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (uint64_t)(weights[i] * light[i]) * dark[i];
    return sum;
}

const struct colours_loops KERNEL_NAME(colours_loops) = {
    KERNEL_NAME(fill_histograms), KERNEL_NAME(read_histogram), weigh_counts,
    KERNEL_NAME(list_placements), KERNEL_NAME(lay_planes),     KERNEL_NAME(count_planes),
    KERNEL_NAME(pair_colours),
};
