#include "method/colours/loops/loops.h"
#include "simd/vector.h"

search_colour_fn KERNEL_NAME(search_colour);
lay_planes_fn KERNEL_NAME(lay_planes);
count_planes_fn KERNEL_NAME(count_planes);
pair_colours_fn KERNEL_NAME(pair_colours);

const struct colours_loops KERNEL_NAME(colours_loops) = {
    KERNEL_NAME(search_colour),
    KERNEL_NAME(lay_planes),
    KERNEL_NAME(count_planes),
    KERNEL_NAME(pair_colours),
};
