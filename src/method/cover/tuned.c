// The tuned counter of the cover method. From a case's opening it places pieces one by one, until
// few enough squares are live for an end game, which the kernel searches.
#include "method/cover/cover.h"
#include "method/cover/end_game.h"
#include "method/cover/plan/cases.h"

#include <stdlib.h>
#include <string.h>

LOOP_TABLES(cover_loops);

// Tests shrink the end game and its stack, so that small boards take the paths of large ones.
enum { MOST_CELLS_UNDER_STRESS = 100, ROOM_UNDER_STRESS = 200 };

struct cover_tuned {
    struct counter_setup setup;
    struct cover_cases *cases;
    struct least_image *rule; // NULL unless the board is the empty torus
    struct opening opening;
    uint8_t column[MAX_N]; // by row, of the pieces so far
    struct end_game end;
    struct player player;
};

// Completes the board with the cells that an end game chose, and weighs it.
static uint64_t weigh_cells(void *context, const struct cell_set *solution) {
    struct cover_tuned *const tuned = context;
    for (int word = 0; word < SET_WORDS; word++)
        for (uint64_t rest = solution->word[word]; rest; rest &= rest - 1) {
            const spot at = tuned->end.square[64 * word + lowest_index(rest)];
            tuned->column[row_of_spot(at)] = (uint8_t)column_of_spot(at);
        }
    return weigh_solution(tuned->rule, tuned->column);
}

// Puts a piece on a live square, and prunes. False if that is known to leave nothing to count.
static bool place_and_prune(struct cover_tuned *tuned, struct position *position, spot at) {
    const int piece = position->placed;
    add_piece(&tuned->cases->grid, position, at);
    if (!tuned->rule)
        return true;
    struct strikes strikes;
    strikes.count = 0;
    memcpy(strikes.live, position->live, sizeof strikes.live);
    enter_position(tuned->rule, position);
    // Rule 2 needs the pivot piece, so the pairs of the fixed triple have waited for it.
    for (int i = piece == PIVOT_PIECE ? 1 : piece; i <= piece; i++)
        if (!strike_squares(tuned->rule, position->piece[i], i, &strikes))
            return false;
    memcpy(position->live, strikes.live, sizeof strikes.live);
    return true;
}

// The total weight of the solutions that complete the position, apart from the opening's own
// weight.
static u128 search(struct cover_tuned *tuned, const struct position *position) {
    const struct cover_cases *const cases = tuned->cases;
    for (int i = 0; i < position->placed; i++)
        tuned->column[row_of_spot(position->piece[i])] =
            (uint8_t)column_of_spot(position->piece[i]);
    if (position->placed == cases->grid.n)
        return tuned->rule ? weigh_solution(tuned->rule, tuned->column) : 1;
    const struct choices choices = next_choices(cases, &tuned->opening, position);
    if (!choices.count || atomic_load_explicit(tuned->setup.cancel, memory_order_relaxed))
        return 0;
    const int most_cells = tuned->setup.stress ? MOST_CELLS_UNDER_STRESS : CELLS;
    if (choices.count > 1 && (!tuned->rule || position->placed > PIVOT_PIECE) &&
        set_up_game(&cases->grid, tuned->rule, position, most_cells, &tuned->end))
        return cover_loops_by_kernel[tuned->setup.kernel->id]->play_game(&tuned->end.game,
                                                                         &tuned->player);
    u128 total = 0;
    for (int i = 0; i < choices.count; i++) {
        struct position next = *position;
        if (place_and_prune(tuned, &next, choices.at[i]))
            total += search(tuned, &next);
    }
    return total;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct cover_tuned *const tuned = state;
    for (int part = 0; part < tuned->cases->parts; part++) {
        if (!open_case(tuned->cases, index, part, &tuned->opening))
            continue;
        if (tuned->rule)
            enter_class(tuned->rule, tuned->opening.class_index);
        *tally += tuned->opening.weight * search(tuned, &tuned->opening.position);
    }
    return true;
}

static void destroy(void *state) {
    struct cover_tuned *const tuned = state;
    free(tuned->rule);
    free_cases(tuned->cases);
    free(tuned);
}

static void *create(const struct counter_setup *setup) {
    struct cover_tuned *const tuned = calloc(1, sizeof *tuned);
    if (!tuned)
        return NULL;
    tuned->setup = *setup;
    tuned->cases = new_cases(setup->problem, setup->scheme);
    const struct triples *const triples = tuned->cases ? tuned->cases->triples : NULL;
    if (triples)
        tuned->rule = new_least_image(&tuned->cases->grid, triples, setup->problem->piece);
    if (!tuned->cases || (triples && !tuned->rule)) {
        destroy(tuned);
        return NULL;
    }
    tuned->player.cancel = setup->cancel;
    tuned->player.weigh = tuned->rule ? weigh_cells : NULL;
    tuned->player.context = tuned;
    tuned->player.room = setup->stress ? ROOM_UNDER_STRESS : STACK_STATES;
    return tuned;
}

static uint64_t memory_needed(const struct problem *problem) {
    return (symmetry_of(problem) == SYMMETRY_AFFINE ? 20u : 4u) << 20;
}

const struct counter cover_tuned = {create, add_case, destroy, memory_needed};
