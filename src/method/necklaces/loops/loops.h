// What the necklaces method and its hot loops hand each other. The search is that of colour_search.
#pragma once

#include "base/u128.h"
#include "method/colour_search/search.h"

enum { MOST_Z = 12870 }; // 8 of 16 odd columns

// How to find a Z in a window's histogram, for one start. Z is numbered round the ring and names
// light's columns, while a label is numbered from the window's origin and names the colour's own.
struct labelling {
    int half;            // odd columns on the ring
    int turn;            // the start's first odd column, on the ring
    int shift;           // and in the window
    uint16_t flip;       // all the odd columns for dark, which takes those outside Z; else 0
    uint16_t mask;       // the columns that a label records
    uint16_t slot_label; // the high bits, which tell the windows of one search apart
};

// Gives the label of each of `count` sets Z.
typedef void label_sets_fn(const struct labelling *labelling, const uint16_t *sets, size_t count,
                           uint16_t *labels);

// One histogram by Z of the larger colour, and the smaller colour's on each board that has it.
struct count_product {
    const uint32_t *counts;
    const uint32_t *others[2 * COLOUR_MAX_ROWS];
    int boards;
};

// The solutions on those boards, for the Z from `first` to before `end`.
typedef uint64_t multiply_counts_fn(const struct count_product *product, size_t first, size_t end);

struct necklaces_loops {
    fill_histograms_fn *fill_histograms;
    read_histogram_fn *read_histogram;
    label_sets_fn *label_sets;
    multiply_counts_fn *multiply_counts;
};
