#include "method/colours/loops/loops.h"
#include "simd/vector.h"

tally_colour_fn KERNEL_NAME(tally_colour);
read_tally_fn KERNEL_NAME(read_tally);
search_colour_fn KERNEL_NAME(search_colour);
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
    KERNEL_NAME(tally_colour),  KERNEL_NAME(read_tally), weigh_counts,
    KERNEL_NAME(search_colour), KERNEL_NAME(lay_planes), KERNEL_NAME(count_planes),
    KERNEL_NAME(pair_colours),
};
