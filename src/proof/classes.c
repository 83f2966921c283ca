#include "proof/classes.h"

#include <assert.h>

bool find_classes(const struct result *total, const struct result *symmetric,
                  u128 figures[FIGURE_KINDS], struct error *error) {
    assert(total || symmetric);
    const struct problem *const problem = &(total ? total : symmetric)->plan.problem;
    const u128 p = symmetric ? symmetric->answer[0] : 0, r = symmetric ? symmetric->answer[1] : 0;
    const u128 t = total ? total->count : p;
    if (symmetric && (p > t || (t - p) % 8))
        return FAIL(
            error, EXIT_DISAGREEMENT,
            "%s solutions, with %s unchanged by a half turn and %s by a quarter turn, do not "
            "make whole orbits, so a count is wrong",
            decimal(t).digits, decimal(p).digits, decimal(r).digits);
    figures[FIGURE_TOTAL] = t;
    figures[FIGURE_OF_8] = (t - p) / 8;
    figures[FIGURE_OF_4] = (p - r) / 4;
    figures[FIGURE_OF_2] = r / 2;
    figures[FIGURE_FUNDAMENTAL] = (t + p + 2 * r) / 8 + (problem->n == 1); // an orbit of one
    figures[FIGURE_HALF_TURN] = p;
    figures[FIGURE_QUARTER_TURN] = r;
    for (enum figure figure = 0; figure < FIGURE_KINDS; figure++) {
        struct phrase verdict;
        if ((total || !needs_total(figure)) && (symmetric || !needs_symmetric(figure)) &&
            !judge_figure(problem, figure, figures[figure], &verdict, error))
            return false;
    }
    return true;
}
