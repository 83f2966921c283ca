// The case that the tuned counter has in hand: its sets of columns, in batches, and their weights.
//
// A case is X, the rows whose queen stands in an even column. Within it, Y is the even columns and
// Z the odd columns that the light queens take.
#pragma once

#include "method/colours/colours.h"
#include "method/colours/loops/loops.h"

enum { LIGHT, DARK, PATTERNS = 1 << 16, BATCH_COUNTS = 1 << LABEL_BITS };

// The sets of so many columns out of the even, or the odd, ones.
struct patterns {
    uint16_t by_size[PATTERNS];
    uint32_t start[COLOURS_MAX_N / 2 + 2];
};

struct colours {
    struct colours_workspace workspace;
    const struct problem *problem;
    const struct colours_loops *loops;
    bool second_plan;   // its keys are in the opposite order
    bool always_planes; // wherever they can be used, even if they are slower
    int evens, odds, slots;
    struct patterns even_sets, odd_sets;
    uint16_t key[PATTERNS], reversed[PATTERNS]; // of sets of `evens` columns or rows
    uint16_t odd_keys[PATTERNS];                // in the order of odd_sets
    struct placement_list lists[2];
    struct colour_planes planes[2];

    // The case.
    uint32_t x_even, x_odd; // X's even rows and odd rows
    struct colour_rows rows[2];
    uint16_t y[PATTERNS]; // those with any weight
    const uint16_t *z, *z_keys;
    size_t y_count, z_count;

    // A batch of its Y.
    struct colour_batch batches[2];
    uint32_t weight[PATTERNS]; // by group: from 1, by slot, then by place in `z`
    uint16_t group_of[PATTERNS];
    bool seen[PATTERNS]; // by group

    // For counting queens. The arrays are by slot, then by place in `z`.
    struct tally_search *search;
    uint16_t tally_labels[BATCH_COUNTS];
    uint32_t counts[2][BATCH_COUNTS];
};

// Builds the tables that serve every case of the problem.
void prepare_colour_cases(struct colours *colours);

// False if nothing in the case has any weight.
bool start_colour_case(struct colours *colours, uint64_t index);

// Fills the batches and the weights with the next `slots` of the case's Y, or those before `end`.
void start_colour_batch(struct colours *colours, size_t first, size_t end);

static inline bool needs_placements(const struct problem *problem) {
    return has_leap(problem->piece) || wants_conflicts(problem);
}

static inline uint16_t even_columns_of(const struct colours *colours, int colour, size_t y) {
    return (uint16_t)(colours->y[y] ^ (colour == DARK ? low_bits(colours->evens) : 0));
}

// A placement flips the bits of its odd columns in this, which leaves Z for either colour.
static inline uint16_t first_label(const struct colours *colours, int colour) {
    return (uint16_t)(colour == DARK ? low_bits(colours->odds) : 0);
}
