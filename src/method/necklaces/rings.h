// Groups the n x n boards of a case, so that a few searches of one colour serve them all. rings.c
// has an example.
//
// The rings are unrolled, so that rows and columns repeat with period n. A board is any n
// consecutive rows, from its top, and any n consecutive columns, from its left. Even column 2j and
// odd column 2j + 1 both have index j. One search takes a run of sets of rows, and a window of
// columns.
#pragma once

#include "method/colour_search/search.h"
#include "method/necklaces/necklaces.h"

enum { LIGHT, DARK };

// The `count` consecutive tops, or lefts, from `first` on. The colour looks the same from all of
// them.
struct cuts {
    int first, count;
};

// Up to MAX_SETS consecutive sets of rows that have the same rows on even columns.
struct row_run {
    struct row_sets sets;
    struct cuts tops[MAX_SETS]; // of the boards that have each set
};

// One set of the colour's even columns, with the odd columns of several boards. A board's start is
// the index of its first odd column, and the window serves `starts` of them, from `origin` on.
struct window {
    int origin, starts;
    int even_offset;                    // as in row_sets
    uint16_t even_columns, odd_columns; // bit 0 is the odd column of index `origin`
    struct cuts lefts[MAX_HALF];        // of the boards that have each start: one or two
};

struct colour_rings {
    int run_count, window_count;
    struct row_run runs[NECKLACES_MAX_N];
    struct window windows[NECKLACES_MAX_N];
};

// Lists a colour's runs and windows. Each board has exactly one set of one run, and one start of
// one window. Windows are `width` odd columns wide at most. The colour must have some queens.
void cut_rings(struct colour_rings *rings, int n, struct necklace_case pattern, int colour,
               int width);
