// Row-by-row bitmask search: slow, but it serves every board and number of pieces.
#pragma once

#include "board/placement.h"

// Returns false to end the search.
typedef bool placement_visitor(void *context, const struct placement *placement);

struct search {
    const struct problem *problem;
    placement_visitor *visit;          // NULL to only count
    bool (*keep_going)(void *context); // polled every millisecond or so; may be NULL
    void *context;
    // Where the first `fixed_rows` rows have their pieces.
    int fixed_rows;
    struct placement start;
};

// Visits the placements in lexicographic order, and returns how many it met. No search could
// outlast 64 bits: it adds at most 32 in a step.
uint64_t search_placements(const struct search *search);

// By Polya's theorem, n pieces fit the n x n torus only if n is prime to 6.
static inline bool ruled_out_by_polya(const struct problem *problem) {
    return problem->board == BOARD_TORUS && problem->pieces == problem->n &&
           (problem->n % 2 == 0 || problem->n % 3 == 0);
}

// Call it at every step of a search.
static inline bool is_interrupted(const struct search *search, uint32_t *steps) {
    return ++*steps % (1 << 16) == 0 && search->keep_going && !search->keep_going(search->context);
}
