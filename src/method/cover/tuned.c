// The tuned counter of the cover method. It places pieces one by one until the live squares fit an
// end game, and leaves that to the kernel.
#include "method/cover/cover.h"
#include "method/cover/end_game.h"

#include <assert.h>
#include <stdlib.h>

LOOP_TABLES(cover_loops);

enum { MOST_CELLS_UNDER_STRESS = 100, ROOM_UNDER_STRESS = 200 };

struct tuned {
    struct counter_setup setup;
    struct cases *cases;
    struct opening opening;
    uint8_t column[MAX_N]; // of the pieces so far
    struct end_game end;
    struct player player;
};

static uint64_t weigh_cells(void *context, const struct cell_set *solution) {
    struct tuned *const tuned = context;
    for (int word = 0; word < SET_WORDS; word++)
        for (uint64_t rest = solution->word[word]; rest; rest &= rest - 1) {
            const spot at = tuned->end.square[64 * word + lowest_index(rest)];
            tuned->column[row_of_spot(at)] = (uint8_t)column_of_spot(at);
        }
    return weigh_solution(tuned->cases->rule, tuned->column);
}

static u128 search(struct tuned *tuned, const struct position *position) {
    struct cases *const cases = tuned->cases;
    for (int i = 0; i < position->placed; i++)
        tuned->column[row_of_spot(position->piece[i])] =
            (uint8_t)column_of_spot(position->piece[i]);
    if (position->placed == cases->grid.n)
        return cases->rule ? weigh_solution(cases->rule, tuned->column) : 1;
    const struct choices choices = next_choices(cases, &tuned->opening, position);
    if (!choices.count || atomic_load_explicit(tuned->setup.cancel, memory_order_relaxed))
        return 0;
    const int most_cells = tuned->setup.stress ? MOST_CELLS_UNDER_STRESS : CELLS;
    if (choices.count > 1 && (!cases->rule || position->placed > PIVOT_PIECE) &&
        set_up_game(&cases->grid, cases->rule, position, most_cells, &tuned->end))
        return cover_loops_by_kernel[tuned->setup.kernel->id]->play_game(&tuned->end.game,
                                                                         &tuned->player);
    u128 total = 0;
    for (int i = 0; i < choices.count; i++) {
        struct position next = *position;
        if (place_piece(cases, &next, choices.at[i]))
            total += search(tuned, &next);
    }
    return total;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct tuned *const tuned = state;
    for (int part = 0; part < tuned->cases->parts; part++)
        if (open_case(tuned->cases, index, part, &tuned->opening))
            *tally += tuned->opening.weight * search(tuned, &tuned->opening.position);
    return true;
}

static void destroy(void *state) {
    free_cases(((struct tuned *)state)->cases);
    free(state);
}

static void *create(const struct counter_setup *setup) {
    struct tuned *const tuned = calloc(1, sizeof *tuned);
    if (!tuned)
        return NULL;
    tuned->setup = *setup;
    tuned->cases = new_cases(setup->problem, setup->scheme);
    if (!tuned->cases) {
        free(tuned);
        return NULL;
    }
    tuned->player.cancel = setup->cancel;
    tuned->player.weigh = tuned->cases->rule ? weigh_cells : NULL;
    tuned->player.context = tuned;
    tuned->player.room = setup->stress ? ROOM_UNDER_STRESS : STACK_STATES;
    return tuned;
}

static uint64_t memory_needed(const struct problem *problem) {
    return (symmetry_of(problem) == SYMMETRY_AFFINE ? 20u : 4u) << 20;
}

const struct counter cover_tuned = {create, add_case, destroy, memory_needed};
