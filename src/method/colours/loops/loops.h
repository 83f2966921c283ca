// What the colours method and its hot loops hand each other. docs/methods/colours.md has the
// method, and case.h says what batches, slots and groups are.
//
// A row's squares are a bitset in which bit j is column 2j or 2j + 1 (colour_search/rows.h). A
// listed placement is packed: it has each queen's j in four bits, in the order of colour_rows.
//
//                  placement 0      placement 1 ...
//     labels       its group        its group
//     packed[0]    j3 j2 j1 j0      j3 j2 j1 j0        a field of 16 bits
//     packed[1]    j7 j6 j5 j4      j7 j6 j5 j4
#pragma once

#include "base/bits.h"
#include "base/buffer.h"
#include "base/u128.h"
#include "method/colour_search/search.h"

#include <stdatomic.h>

enum {
    ROWS_PER_FIELD = 4, // of a packed placement
    MAX_PACKED = COLOUR_MAX_ROWS / ROWS_PER_FIELD,
    MAX_PART_ROWS = 6, // on either parity of column, for a colour to be counted by planes
};

// The rows of one colour, in the order of the search.
struct colour_rows {
    int count;
    int row[COLOUR_MAX_ROWS];
    int parity[COLOUR_MAX_ROWS]; // of the queen's column
    uint16_t open[COLOUR_MAX_ROWS];
};

// A batch searches several sets of even columns together, each in a slot. A placement's label is
// its slot's label, with the bit of each odd column that it takes flipped.
struct colour_batch {
    int slots;
    uint16_t even_columns[MAX_SLOTS], labels[MAX_SLOTS];
};

struct placement_list {
    size_t size;
    struct buffer labels, packed[MAX_PACKED]; // of uint16_t
};

// A light and a dark placement make a solution when their groups are equal.
struct colour_pairing {
    int n;
    bool knights, conflicts;
    const struct colour_rows *rows[2]; // the colour with fewer rows first
    const struct placement_list *lists[2];
    size_t group_count;
    const uint32_t *weight; // by group
};

// A colour that is counted by bit planes.
struct colour_planes {
    struct colour_rows parts[2];       // its rows on even columns, and on odd ones
    int even_columns;                  // on the board
    struct buffer tiers, block_starts; // as count_planes.c draws them
    size_t lanes;                      // one for each Z, rounded up to whole blocks
    struct buffer lane_of;             // of uint32_t, by Z's place
    struct buffer counts; // of uint32_t: placements by slot, then by lane; 720^2 at most
};

// One worker's memory.
struct colours_workspace {
    struct colour_levels *levels; // these four are made by the kernel on first use
    struct plane_tables *plane_tables;
    struct pairer *pairer;
    struct multiplier *multiplier;
    struct buffer group_starts, by_group; // scratch, for whichever loop sorts by group
    const atomic_bool *cancel;
};

// All return false when memory is short. Once cancelled, their results mean nothing.

// Replaces the list with the placements, each labelled with its group, unless that is zero. If
// `group_of` is NULL, the label is the group.
typedef bool list_placements_fn(struct colours_workspace *workspace, const struct colour_rows *rows,
                                const struct colour_batch *batch, const uint16_t *group_of,
                                struct placement_list *list);

// Takes every placement of the rows on odd columns. Its group is its Z's place, from 1.
typedef bool lay_planes_fn(struct colours_workspace *workspace, struct colour_planes *planes,
                           const struct placement_list *odd_parts, size_t z_count);

// Takes placements of the rows on even columns, whose group is their slot, from 1. Sets the counts.
typedef bool count_planes_fn(struct colours_workspace *workspace, struct colour_planes *planes,
                             const struct placement_list *even_parts, int slots);

// Adds the weights of the solutions to a count, or to the four rows of conflict statistics.
typedef bool pair_colours_fn(struct colours_workspace *workspace,
                             const struct colour_pairing *pairing, u128 *tally);

// The sum of weights[i] * light[i] * dark[i].
typedef uint64_t weigh_counts_fn(const uint32_t *weights, const uint32_t *light,
                                 const uint32_t *dark, size_t count);

struct colours_loops {
    fill_histograms_fn *fill_histograms;
    read_histogram_fn *read_histogram;
    weigh_counts_fn *weigh_counts;
    list_placements_fn *list_placements;
    lay_planes_fn *lay_planes;
    count_planes_fn *count_planes;
    pair_colours_fn *pair_colours;
};
