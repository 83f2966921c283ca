#include "plan/sample.h"

#include <math.h>

// Student's t, within a few percent.
static double t_95(double freedom) {
    return freedom < 2 ? 12.71 : 1.96 + 2.4 / freedom + 4.4 / (freedom * freedom);
}

struct projection project(struct sample sample, double population) {
    const double mean = sample.sum / sample.size, unseen = 1 - sample.size / population;
    if (unseen <= 0)
        return (struct projection){sample.sum, 0};
    if (sample.size < 2 || sample.sum == 0)
        return (struct projection){mean * population, INFINITY};
    const double variance = fmax(0, sample.squares - sample.sum * mean) / (sample.size - 1);
    // Most cases are empty and a few are large, so only the terms that carry the sum count as
    // degrees of freedom (Kish's effective size).
    const double freedom = sample.sum * sample.sum / sample.squares - 1;
    return (struct projection){mean * population,
                               t_95(freedom) * population * sqrt(variance * unseen / sample.size)};
}
