#include "plan/sample.h"

#include <math.h>

// Student's t, within a few percent.
static double t_95(double freedom) { return 1.96 + 2.4 / freedom + 4.4 / (freedom * freedom); }

// A sum that rests on fewer terms says nothing of the larger ones that the sample has missed.
enum { FEWEST_TERMS = 5 };

struct projection project(struct sample sample, double population) {
    const double mean = sample.sum / sample.size, unseen = 1 - sample.size / population;
    if (unseen <= 0)
        return (struct projection){sample.sum, 0};
    if (effective_size(sample) < FEWEST_TERMS)
        return (struct projection){mean * population, INFINITY};
    const double variance = fmax(0, sample.squares - sample.sum * mean) / (sample.size - 1);
    const double freedom = effective_size(sample) - 1;
    return (struct projection){mean * population,
                               t_95(freedom) * population * sqrt(variance * unseen / sample.size)};
}
