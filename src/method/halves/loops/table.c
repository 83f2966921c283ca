#include "method/halves/loops/loops.h"
#include "simd/vector.h"

list_halves_fn KERNEL_NAME(list_halves);
sift_halves_fn KERNEL_NAME(sift_halves);
join_halves_fn KERNEL_NAME(join_halves);

const struct halves_loops KERNEL_NAME(halves_loops) = {
    KERNEL_NAME(list_halves),
    KERNEL_NAME(sift_halves),
    KERNEL_NAME(join_halves),
};
