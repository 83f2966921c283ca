// The search that colours and necklaces share. It counts the placements of one colour's queens, in
// a histogram by the odd columns that they take. No plain counter uses it.
//
// A recursive search spends its time on mispredicted branches. This one has a stack of waiting
// nodes for each row, called a stage, and expands a vector of nodes at a time. A node is a partial
// placement: its label, which is its index in the histogram so far, and a bitset of open squares
// (rows.h) for each row still to fill. A stack is stored field by field:
//
//                                   node 0  node 1  node 2 ...
//     nodes                         label   label   label
//     nodes + STACK_ROOM            open    open    open       the row that this stage fills
//     nodes + 2 * STACK_ROOM        open    open    open       a later row, and so on
//
// One search can serve up to four sets of rows, each with its own histogram. They have the same
// rows on even columns, and each drops the first row on odd columns of the set before and adds one
// at the end. The rows that all have are filled once, and then the stages fork:
//
//     rows on odd columns   a b c d e      stages:  even rows - c -+- b -+- a    set 0
//     set 0                 a b c                                  |     +- d    set 1
//     set 1                   b c d                                +- d --- e    set 2
//     set 2                     c d e
//
// Colours uses one set, and necklaces several.
#pragma once

#include "method/colour_search/rows.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    COLOUR_MAX_ROWS = 32,
    MAX_SLOTS = 32, // the most roots of one search
    MAX_SETS = 4,
    MAX_SET_ROWS = COLOUR_MAX_ROWS + MAX_SETS - 1, // of all the sets together
    MAX_STAGES = COLOUR_MAX_ROWS + 2 * MAX_SETS,
    LABEL_BITS = 15,
    CACHED_LABEL_BITS = 13, // the counts of so many labels fit the nearest cache
    COUNT_BITS = 21,        // of an entry of a histogram, asserted; they pass 100,000 at n = 32

    STEP_NODES = 1024,                             // the most that one step takes
    STACK_ROOM = STEP_NODES + STEP_NODES / 2 + 96, // with room for a whole vector at the end
    // Of all stages together: a chain with one row fewer at each stage, and the forks.
    STACK_FIELDS = (MAX_SET_ROWS + 1) * (MAX_SET_ROWS + 2) / 2 + 4 * MAX_SETS * MAX_SETS,
    LEAF_BATCH = 8192, // counted together, so that the histogram stays in the nearest cache
    LEAF_ROOM = LEAF_BATCH + STEP_NODES + 64,
};

// The rows to fill. A "place" in the code is an index into `row`. With several sets, the rows
// on odd columns must be in rising order.
struct row_sets {
    int evens, odds; // a set's rows on even columns, and on odd ones
    int sets;        // set i has the rows on odd columns from the i-th on; 1, or `odds` at most
    int row[MAX_SET_ROWS]; // those on even columns, and then those on odd ones
    int even_offset;       // 0 or 2: bit j of a row on even columns is column 2j + this
    int span;              // two queens on odd columns must be fewer than so many bits apart
    uint16_t label_mask;   // the odd columns that a label records
};

// A search begins from several empty placements together, such as one for each set of even columns.
// A root's number is its slot. A placement's label is its root's, with the bit of each odd column
// that it takes flipped; so roots whose labels differ in the high bits get separate parts of the
// histogram. A root's rows on even columns must have no more columns in all than there are such
// rows.
struct search_roots {
    int slots;
    size_t label_count; // all labels are less than this
    uint16_t labels[MAX_SLOTS];
    uint16_t open[MAX_SLOTS][MAX_SET_ROWS]; // in the order of row_sets
};

// The filling of one row. A node that waits here has the open squares of `rows` rows: this one, the
// `shared` later ones that all the stage's sets have, and then those that only some have.
struct stage {
    int rows, shared;
    int evens;                               // of those rows, the first so many are on even columns
    int first_set, sets;                     // the sets that it serves
    uint16_t flips;                          // the bits of the queen that go into the label
    struct row_attack attacks[MAX_SET_ROWS]; // on each of the rows
    struct stage *next[2];                   // the second only at a fork
    struct stage *last;                 // in `stages`, its descendants follow it, up to this one
    int forked_to[2][2 * MAX_SETS - 1]; // at a fork, each row's place in a next stage's nodes
    uint16_t *nodes;                    // the labels, and then each row, STACK_ROOM apart
    size_t size;                        // nodes that wait
};

struct label_histogram {
    alignas(64) uint32_t counts[1 << LABEL_BITS];
    uint16_t leaves[LEAF_ROOM]; // the labels of whole placements, still to be counted
    size_t leaf_count;
    uint64_t total; // of the counts, to show that none wrapped
};

// One worker's memory, which must start as zeros.
struct colour_search {
    alignas(64) uint16_t stacks[STACK_FIELDS * STACK_ROOM];
    struct label_histogram histograms[MAX_SETS];
    struct stage stages[MAX_STAGES];
    int first_rows[MAX_SET_ROWS]; // the first stage's rows, as places in row_sets
    const atomic_bool *cancel;
};

// Lays out the stages. There must be at least one row.
void plan_stages(struct colour_search *search, const struct row_sets *sets);

// Runs the search, and replaces the histogram of each set. Once cancelled, they mean nothing.
typedef void fill_histograms_fn(struct colour_search *search, const struct search_roots *roots);

// Copies the entries of a set's histogram at `count` labels into `counts`.
typedef void read_histogram_fn(const struct colour_search *search, int set, const uint16_t *labels,
                               size_t count, uint32_t *counts);
