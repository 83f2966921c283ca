#include "proof/classes.h"

#include <assert.h>

static bool needs_only_quarter_turns(enum figure figure) {
    return figure == FIGURE_OF_2 || figure == FIGURE_QUARTER_TURN;
}

const struct question *search_for(enum figure figure, enum board board) {
    if (needs_only_quarter_turns(figure))
        return &quarter_turn_question;
    return board == BOARD_TORUS ? &shifts_question : &symmetric_question;
}

// On the board of one square the reflections keep its solution too, which adds 4 to the sum.
static bool apply_burnside(const struct result *symmetric, u128 figures[FIGURE_KINDS],
                           struct error *error) {
    const struct problem *const problem = &symmetric->plan.problem;
    const bool torus = problem->board == BOARD_TORUS;
    const unsigned shifts = torus ? (unsigned)(problem->n * problem->n) : 1;
    const u128 total = figures[FIGURE_TOTAL], half = figures[FIGURE_HALF_TURN];
    const u128 quarter = figures[FIGURE_QUARTER_TURN];
    const u128 kept = total + (torus ? symmetric->answer[SHIFTS_ENTRY] : 0) +
                      shifts * (half + 2 * quarter) + (problem->n == 1 ? 4 : 0);
    figures[FIGURE_FUNDAMENTAL] = kept / 8 / shifts;
    figures[FIGURE_OF_8] = (total - half) / 8;
    return (half <= total && kept % ((u128)8 * shifts) == 0) ||
           FAIL(error, EXIT_DISAGREEMENT,
                "%s solutions, with %s unchanged by a half turn and %s by a quarter turn, do not "
                "make whole orbits, so a count is wrong",
                decimal(total).digits, decimal(half).digits, decimal(quarter).digits);
}

static bool is_known(const struct result *total, const struct result *symmetric,
                     enum figure figure) {
    const struct problem *const problem = &(symmetric ? symmetric : total)->plan.problem;
    if ((needs_total(figure) && !total) ||
        (problem->board == BOARD_TORUS && !is_torus_figure(figure)))
        return false;
    return !needs_symmetric(figure) || (symmetric && (needs_only_quarter_turns(figure) ||
                                                      counts_half_turns(problem->question)));
}

bool find_classes(const struct result *total, const struct result *symmetric,
                  u128 figures[FIGURE_KINDS], struct error *error) {
    assert(total || symmetric);
    const struct problem *const problem = &(symmetric ? symmetric : total)->plan.problem;
    const u128 half = symmetric ? symmetric->answer[0] : 0;
    const u128 quarter = symmetric ? symmetric->answer[quarter_turn_entry(problem->question)] : 0;
    figures[FIGURE_TOTAL] = total ? total->count : 0;
    figures[FIGURE_FUNDAMENTAL] = figures[FIGURE_OF_8] = 0;
    figures[FIGURE_OF_4] = (half - quarter) / 4;
    figures[FIGURE_OF_2] = quarter / 2;
    figures[FIGURE_HALF_TURN] = half;
    figures[FIGURE_QUARTER_TURN] = quarter;
    if (total && symmetric && !apply_burnside(symmetric, figures, error))
        return false;
    for (enum figure figure = 0; figure < FIGURE_KINDS; figure++) {
        struct phrase verdict;
        if (is_known(total, symmetric, figure) &&
            !judge_figure(problem, figure, figures[figure], &verdict, error))
            return false;
    }
    return true;
}
