// A search that tallies one colour's placements by the odd columns that they take. Colours and
// necklaces both count queens with it.
//
// It can serve several sets of rows at once, each one row further down than the last. They have the
// same rows on even columns, and the search forks only when it has filled all the rows they share.
#pragma once

#include "method/colours/loops/attack.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    COLOUR_MAX_ROWS = 32,
    MAX_SLOTS = 32,
    MAX_SETS = 4,
    MAX_SET_ROWS = COLOUR_MAX_ROWS + MAX_SETS - 1, // of all the sets together
    MAX_STAGES = COLOUR_MAX_ROWS + 2 * MAX_SETS,
    LABEL_BITS = 15,
    CACHED_LABEL_BITS = 13, // the counts of so many labels fit the nearest cache
    COUNT_BITS = 21,        // asserted; counts are some thousands at n = 32

    STEP_NODES = 1024,                             // the most that one step takes
    STACK_ROOM = STEP_NODES + STEP_NODES / 2 + 96, // with room for a whole vector at the end
    STACK_FIELDS = (MAX_SET_ROWS + 1) * (MAX_SET_ROWS + 2) / 2 + 4 * MAX_SETS * MAX_SETS,
    LEAF_BATCH = 8192, // tallied together, so that their table stays in the nearest cache
    LEAF_ROOM = LEAF_BATCH + STEP_NODES + 64,
};

struct row_sets {
    int evens, odds; // a set's rows on even columns, and on odd ones
    int sets;        // set i has the rows on odd columns from the i-th on; 1, or `odds` at most
    int row[MAX_SET_ROWS]; // those on even columns, and then those on odd ones, in rising order
    int even_offset;       // bit j is column 2j + 1 in the one kind of row, and 2j + this: 0 or 2
    int span;              // two queens on odd columns must be fewer than so many bits apart
    uint16_t label_mask;   // the odd columns that a label records
};

// A search begins from several roots together, each in a slot. A placement's label is its slot's
// label, with the bit of each odd column that it takes flipped. A root's rows on even columns have
// no more columns between them than there are such rows.
struct search_roots {
    int slots;
    size_t label_count;
    uint16_t labels[MAX_SLOTS];
    uint16_t open[MAX_SLOTS][MAX_SET_ROWS]; // in the order of row_sets
};

// The filling of one row. A node that waits there has a label, and the open squares of `rows` rows:
// this one, the `shared` later ones that all its sets have, and the rest in rising order.
struct stage {
    int rows, shared;
    int evens; // of those rows, the first so many are on even columns
    int first_set, sets;
    uint16_t flips;                          // the bits of the queen that go into the label
    struct row_attack attacks[MAX_SET_ROWS]; // on each of the rows
    struct stage *next[2];                   // the second only at a fork
    struct stage *last;                 // those that follow from this one come next, up to here
    int forked_to[2][2 * MAX_SETS - 1]; // at a fork, each row's place in a next stage's nodes
    uint16_t *nodes;                    // the labels, and then each row, STACK_ROOM apart
    size_t size;
};

struct label_tally {
    alignas(64) uint32_t counts[1 << LABEL_BITS];
    uint16_t leaves[LEAF_ROOM]; // labels that wait to be counted
    size_t leaf_count;
    uint64_t total; // of the counts, to show that none wrapped
};

// One worker's memory, which must start as zeros.
struct tally_search {
    alignas(64) uint16_t stacks[STACK_FIELDS * STACK_ROOM];
    struct label_tally tallies[MAX_SETS];
    struct stage stages[MAX_STAGES];
    int first_rows[MAX_SET_ROWS]; // the first stage's rows, as places in row_sets
    const atomic_bool *cancel;
};

// Lays out the stages. There must be at least one row.
void plan_stages(struct tally_search *search, const struct row_sets *sets);

// Replaces the tally of each set. Once cancelled, the tallies mean nothing.
typedef void tally_colour_fn(struct tally_search *search, const struct search_roots *roots);

// Reads the tally of a set at `count` labels.
typedef void read_tally_fn(const struct tally_search *search, int set, const uint16_t *labels,
                           size_t count, uint32_t *counts);

// The bits at even places, side by side.
static inline uint32_t every_other_bit(uint32_t bits) {
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0F0F0F0F;
    bits = (bits | bits >> 4) & 0x00FF00FF;
    return (bits | bits >> 8) & 0xFFFF;
}

// How far a row is from all of some rows. Rows amid the others attack the most, so they go first.
static inline int remoteness(int row, const int *rows, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += rows[i] < row ? row - rows[i] : rows[i] - row;
    return sum;
}
