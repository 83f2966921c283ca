#include "proof/classes.h"

bool find_classes(const struct result *total, const struct result *symmetric, u128 figures[FIGURES],
                  struct error *error) {
    const u128 t = total->count, p = symmetric->answer[0], r = symmetric->answer[1];
    const bool single = total->plan.problem.n == 1; // an orbit of one
    if (!single && (r > p || p > t || r % 2 || (p - r) % 4 || (t - p) % 8))
        return FAIL(
            error, EXIT_DISAGREEMENT,
            "%s solutions, with %s unchanged by a half turn and %s by a quarter turn, do not "
            "make whole orbits, so a count is wrong",
            decimal(t).digits, decimal(p).digits, decimal(r).digits);
    figures[TOTAL] = t;
    figures[OF_8] = (t - p) / 8;
    figures[OF_4] = (p - r) / 4;
    figures[OF_2] = r / 2;
    figures[FUNDAMENTAL] = single ? t : figures[OF_8] + figures[OF_4] + figures[OF_2];
    return true;
}
