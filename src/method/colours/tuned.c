// The tuned counter of colours. Queens need only histograms of each colour's placements. Knight's
// moves and conflicts need the placements themselves, in pairs.
#include "method/colours/histograms.h"
#include "method/colours/pairs.h"
#include "method/marked.h"

#include <math.h>
#include <stdlib.h>

LOOP_TABLES(colours_loops);

static bool add_x(struct colours *colours, uint64_t index, uint64_t step, u128 *tally) {
    if (!start_colour_case(colours, index, step))
        return true;
    return needs_placements(&colours->board) ? pair_colour_placements(colours, tally)
                                             : multiply_colour_histograms(colours, tally);
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct colours *const colours = state;
    return add_x(colours, index, 0, tally) &&
           (!colours->staggered ||
            add_x(colours, (index + 1) % colours_case_count(colours->board.n), 1, tally));
}

// Pairs of placements must have every row, so only histograms have settled ones.
static void set_board(struct colours *colours, struct problem problem) {
    for (int row = 0; row < problem.n; row++)
        if (problem.given[row] && !needs_placements(&problem))
            colours->settled |= bit_at(row);
    colours->board = with_only_blocks(&problem);
}

static void *create(const struct counter_setup *setup) {
    struct colours *const colours = calloc(1, sizeof *colours);
    struct colour_search *const search = allocate_aligned(sizeof *search);
    if (!colours || !search) {
        free(colours);
        free(search);
        return NULL;
    }
    colours->search = search;
    search->cancel = setup->cancel;
    colours->marked = setup->scheme.marked;
    colours->staggered = is_staggered(setup->scheme);
    set_board(colours, colours_board(setup->problem, setup->scheme));
    colours->loops = colours_loops_by_kernel[setup->kernel->id];
    colours->second_plan = setup->scheme.variant == VARIANT_SECOND;
    colours->always_planes = setup->stress;
    colours->workspace.cancel = setup->cancel;
    prepare_colour_cases(colours);
    return colours;
}

static void destroy(void *state) {
    struct colours *const colours = state;
    for (int colour = LIGHT; colour <= DARK; colour++) {
        buffer_free(&colours->planes[colour].tiers);
        buffer_free(&colours->planes[colour].block_starts);
        buffer_free(&colours->planes[colour].lane_of);
        buffer_free(&colours->planes[colour].counts);
        buffer_free(&colours->lists[colour].labels);
        for (int p = 0; p < MAX_PACKED; p++)
            buffer_free(&colours->lists[colour].packed[p]);
    }
    buffer_free(&colours->workspace.group_starts);
    buffer_free(&colours->workspace.by_group);
    free(colours->search);
    free(colours->workspace.levels);
    free(colours->workspace.plane_tables);
    free(colours->workspace.pairer);
    free(colours->workspace.multiplier);
    free(colours);
}

// Fitted above the peaks measured: for lists at n = 24 and 27, and for planes up to 32.
static uint64_t memory_needed(const struct problem *problem) {
    const double planes = problem->n < 26 ? 4 : 20;
    const double lists = needs_placements(problem) ? 12 * pow(2, problem->n - 24) : planes;
    return (uint64_t)((12 + lists) * 1024 * 1024);
}

const struct counter colours_tuned = {create, add_case, destroy, memory_needed};
