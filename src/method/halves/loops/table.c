// The entry points of one kernel's build of the loops. simd/kernel.h says how one is chosen.
#include "method/halves/loops/loops.h"
#include "simd/vector.h"

list_halves_fn KERNEL_NAME(list_halves);
filter_halves_fn KERNEL_NAME(filter_halves);
join_halves_fn KERNEL_NAME(join_halves);

const struct halves_loops KERNEL_NAME(halves_loops) = {
    KERNEL_NAME(list_halves),
    KERNEL_NAME(filter_halves),
    KERNEL_NAME(join_halves),
};
