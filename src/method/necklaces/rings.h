// How one colour's searches cover all the boards that can be cut from the rings.
//
// The rings are unrolled, so that rows and columns repeat with period n, and a board is any n rows
// and n columns in a run. Even column 2j and odd column 2j + 1 both have index j.
#pragma once

#include "method/colours/loops/tally.h"
#include "method/necklaces/necklaces.h"

enum { LIGHT, DARK };

// A board's first row, and so the colour's set of rows, for `count` boards in a run.
struct cuts {
    int first, count;
};

// Sets of rows that one search serves.
struct row_run {
    struct row_sets sets;
    struct cuts tops[MAX_SETS]; // of the boards that have each set
};

// Columns that one search serves: one set of the colour's even columns, with the odd columns of
// `starts` boards, each one further right. Bit 0 is the odd column of index `origin`.
struct window {
    int origin, starts;
    int even_offset; // as in row_sets
    uint16_t even_columns, odd_columns;
    struct cuts lefts[MAX_HALF]; // of the boards that have each start: one or two
};

struct colour_rings {
    int run_count, window_count;
    struct row_run runs[NECKLACES_MAX_N];
    struct window windows[NECKLACES_MAX_N];
};

// Windows are `width` odd columns wide at most. The colour must have some queens.
void cut_rings(struct colour_rings *rings, int n, struct necklace_case pattern, int colour,
               int width);
