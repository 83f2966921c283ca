// The tuned counter of backtracking: below each opening it runs the bitmask search of
// formation/search.c, or that of symmetric.c.
#include "formation/conflicts.h"
#include "method/backtrack/backtrack.h"
#include "method/backtrack/cases.h"
#include "method/backtrack/symmetric.h"

#include <stdlib.h>

struct backtrack {
    struct counter_setup setup;
    struct problem board;
    struct rules rules;
    unsigned weight; // of the opening in hand
    u128 *tally;
};

static bool not_cancelled(void *backtrack) {
    return !atomic_load(((const struct backtrack *)backtrack)->setup.cancel);
}

static bool add_conflicts(void *context, const struct placement *solution) {
    const struct backtrack *const backtrack = context;
    tally_conflicts(solution, backtrack->weight, backtrack->tally);
    return true;
}

static bool add_symmetric(void *context, const struct placement *solution) {
    const struct backtrack *const backtrack = context;
    const struct placement turned = image_of(solution, QUARTER_TURN);
    backtrack->tally[0] += backtrack->weight;
    backtrack->tally[1] += compare_placements(&turned, solution) == 0 ? backtrack->weight : 0;
    return true;
}

static void add_opening(void *context, const struct first_rows *opening) {
    struct backtrack *const backtrack = context;
    const struct problem *const problem = backtrack->setup.problem;
    backtrack->weight = opening->weight;
    struct search search = {.rules = &backtrack->rules,
                            .keep_going = not_cancelled,
                            .context = backtrack,
                            .fixed_rows = opening->rows,
                            .start = opening->placement};
    if (problem->question->symmetric) {
        search.visit = add_symmetric;
        search_half_turn_solutions(&search);
    } else if (wants_conflicts(problem)) {
        search.visit = add_conflicts;
        search_placements(&search);
    } else {
        *backtrack->tally += (u128)opening->weight * search_placements(&search);
    }
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct backtrack *const backtrack = state;
    backtrack->tally = tally;
    visit_openings(&backtrack->rules, backtrack->setup.scheme, index, add_opening, backtrack);
    return true;
}

static void *create(const struct counter_setup *setup) {
    struct backtrack *const backtrack = malloc(sizeof *backtrack);
    if (backtrack) {
        backtrack->setup = *setup;
        backtrack->board = backtrack_board(setup->problem, setup->scheme);
        work_out_rules(&backtrack->board, &backtrack->rules);
    }
    return backtrack;
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return 1 << 20;
}

const struct counter backtrack_tuned = {create, add_case, free, memory_needed};
