// Row-by-row bitmask search: slow, but it serves every problem.
#pragma once

#include "formation/placement.h"

// A problem's attacks and squares as masks. Working them out takes longer than a small search.
struct rules {
    const struct problem *problem;
    uint64_t usable[MAX_N]; // by row: the squares that the given and blocked ones leave
    uint64_t given_rows;
    // The numbers of rows that a leap or ride can span, and for each the squares that a piece
    // attacks so many rows away, by its column plus one. An empty row attacks none.
    int spans, rows_apart[MAX_N];
    uint64_t leaps[MAX_N][MAX_N + 1];
};

// The problem must outlive the rules.
void work_out_rules(const struct problem *problem, struct rules *rules);

// The squares of a row that leaps from the rows above it attack. `column` has those rows.
static inline uint64_t under_leaps(const struct rules *rules, const int *column, int row) {
    uint64_t attacked = 0;
    for (int i = 0; i < rules->spans && rules->rows_apart[i] <= row; i++)
        attacked |= rules->leaps[i][column[row - rules->rows_apart[i]] + 1];
    return attacked;
}

// Returns false to end the search.
typedef bool placement_visitor(void *context, const struct placement *placement);

struct search {
    const struct rules *rules;
    placement_visitor *visit;          // NULL to only count
    bool (*keep_going)(void *context); // polled every millisecond or so; may be NULL
    void *context;
    // Where the first `fixed_rows` rows have their pieces.
    int fixed_rows;
    struct placement start;
};

// Visits the placements in lexicographic order, and returns how many it met. No search could
// outlast 64 bits: it adds at most MAX_N in a step.
uint64_t search_placements(const struct search *search);

// Call it at every step of a search.
static inline bool is_interrupted(const struct search *search, uint32_t *steps) {
    return ++*steps % (1 << 16) == 0 && search->keep_going && !search->keep_going(search->context);
}
