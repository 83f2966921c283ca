// The hot loops, built once for each instruction set and chosen at run time.
#pragma once

#include "kernel/colours.h"
#include "kernel/halves.h"

enum isa { ISA_AUTO, ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON };

// NULL past the last value.
const char *isa_name(enum isa isa);

struct kernel {
    const char *name; // an instruction set may have several builds
    enum isa isa;
    bool (*runs_here)(void);
    bool (*suits_here)(void); // false where an earlier build of the same set is faster
    size_t leaf_length;       // the best one for the join of halves
    list_halves_fn *list_halves;
    sift_halves_fn *sift_halves;
    join_halves_fn *join_halves;
    search_colour_fn *search_colour;
    lay_planes_fn *lay_planes;
    count_planes_fn *count_planes;
    pair_colours_fn *pair_colours;
    bool always_planes; // for checks: use planes wherever they can be, even if they are slower
};

// The kernels that this CPU can run, slowest first. NULL past the last.
const struct kernel *available_kernel(int index);

// The fastest kernel of an instruction set, or of any for ISA_AUTO. NULL if this CPU has none.
const struct kernel *choose_kernel(enum isa isa);
