// The tuned counter's state: the case in hand, its sets of columns, and their weights.
//
// A case is X, the rows whose queen stands in an even column. Within it, Y is the even columns and
// Z the odd columns that the light queens take. One Y is too little work to fill the vectors, so
// they are searched in batches. A Y's index in its batch is its slot, and a pair of a Y and a Z is
// a group:
//
//     group = 1 + slot * z_count + (Z's index in `z`)        group 0 is for what is not wanted
#pragma once

#include "method/colours/colours.h"
#include "method/colours/loops/loops.h"

enum { LIGHT, DARK, PATTERNS = 1 << 16, BATCH_COUNTS = 1 << LABEL_BITS };

// Every set of the even, or the odd, columns. Those of k columns begin at by_size[start[k]].
struct patterns {
    uint16_t by_size[PATTERNS];
    uint32_t start[COLOURS_MAX_N / 2 + 2];
};

struct colours {
    struct colours_workspace workspace;
    struct problem board; // as colours_board turns it, with its given pieces made into blocks
    uint32_t settled;     // the rows of given queens, if the search leaves them out
    const struct colours_loops *loops;
    bool marked;        // every solution weighs 1
    bool staggered;     // a case is parts of two X
    bool second_plan;   // its keys are in the opposite order
    bool always_planes; // wherever they can be used, even if they are slower
    int evens, odds;    // the board's even and odd columns
    int slots;          // the most Y in a batch
    struct patterns even_sets, odd_sets;
    uint16_t key[PATTERNS], reversed[PATTERNS]; // of sets of `evens` columns or rows
    struct placement_list lists[2];
    struct colour_planes planes[2];

    // The case.
    uint32_t x_even, x_odd; // X's even rows and odd rows
    struct colour_rows rows[2];
    // A colour's label with only its settled queens placed. Each queen on an odd column flips that
    // column's bit, so a whole placement of either colour ends with the label Z.
    uint16_t first_label[2];
    uint16_t y[PATTERNS];                   // those with any weight
    uint16_t z[PATTERNS], z_keys[PATTERNS]; // those that X and the settled queens allow
    size_t y_count, z_count;

    // A batch of its Y.
    struct colour_batch batches[2];
    uint32_t weight[PATTERNS];   // by group
    uint16_t group_of[PATTERNS]; // by label
    bool seen[PATTERNS];         // by group: whether the colour listed first has a placement there

    // For counting queens. The arrays are by slot, then by place in `z`.
    struct colour_search *search;
    uint16_t histogram_labels[BATCH_COUNTS];
    uint32_t counts[2][BATCH_COUNTS];
};

// Builds the tables that serve every case of the problem.
void prepare_colour_cases(struct colours *colours);

// Takes up X number `index`, and if the plan is staggered only the Y with that `step`. False if
// they plainly have no solution with any weight.
bool start_colour_case(struct colours *colours, uint64_t index, uint64_t step);

// Fills the batches and the weights with the next `slots` of the case's Y, or those before `end`.
void start_colour_batch(struct colours *colours, size_t first, size_t end);

static inline bool needs_placements(const struct problem *problem) {
    return has_leap(problem->piece) || wants_conflicts(problem);
}

// The even columns that a colour takes, with the case's y-th Y.
static inline uint16_t even_columns_of(const struct colours *colours, int colour, size_t y) {
    return (uint16_t)(colours->y[y] ^ (colour == DARK ? low_bits(colours->evens) : 0));
}
