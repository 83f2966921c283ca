// Backtracking row by row from the top, with a bit mask of each row's open squares. It is slow, but
// serves every problem, and meets the placements in order.
#pragma once

#include "formation/placement.h"

// A problem's attacks and squares as masks. Working them out takes longer than a small search.
struct rules {
    const struct problem *problem;
    uint64_t usable[MAX_N]; // by row: the squares that the given and blocked ones leave
    uint64_t given_rows;    // a bit for each row that has a given piece
    // A leap or ride can end rows_apart[i] rows away, for each i under `spans`: 1 and 2 for a
    // knight. leaps[i][column + 1] has the squares that a piece in that column attacks in such a
    // row. The plus one makes room for NO_PIECE, which attacks none.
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
    // Only placements that agree with `start` in the first `fixed_rows` rows are met.
    int fixed_rows;
    struct placement start;
};

// Visits the placements in lexicographic order, and returns how many it met. No search could
// outlast 64 bits: it adds at most MAX_N in a step.
uint64_t search_placements(const struct search *search);

// Counts a step of a search, and now and then asks keep_going whether to stop.
static inline bool is_interrupted(const struct search *search, uint32_t *steps) {
    return ++*steps % (1 << 16) == 0 && search->keep_going && !search->keep_going(search->context);
}
