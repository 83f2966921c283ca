// What the necklaces method and its loops hand each other. The search itself is that of colours.
#pragma once

#include "base/u128.h"
#include "method/colours/loops/tally.h"

enum { MOST_Z = 12870 }; // 8 of 16 odd columns

// Where a start of a window finds the ring's sets of odd columns in a tally.
struct labelling {
    int half;      // odd columns on the ring
    int turn;      // the start's first odd column, on the ring
    int shift;     // and in the window
    uint16_t flip; // all of them, for the dark colour
    uint16_t mask, slot_label;
};

typedef void label_sets_fn(const struct labelling *labelling, const uint16_t *sets, size_t count,
                           uint16_t *labels);

// One colour's counts by Z, and the other's on each board that has them.
struct count_product {
    const uint32_t *counts;
    const uint32_t *others[2 * COLOUR_MAX_ROWS];
    int boards;
};

// The solutions on those boards, for the Z from `first` to before `end`.
typedef uint64_t multiply_counts_fn(const struct count_product *product, size_t first, size_t end);

struct necklaces_loops {
    tally_colour_fn *tally_colour;
    read_tally_fn *read_tally;
    label_sets_fn *label_sets;
    multiply_counts_fn *multiply_counts;
};
