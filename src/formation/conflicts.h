// The conflicts of a solution once its board is wrapped into a torus: the pairs of queens whose
// row - column, or row + column, are equal mod n.
#pragma once

#include "base/u128.h"
#include "formation/placement.h"

// In the order of their rows in a tally, and of OEIS A181499 to A181502.
enum statistic {
    STATISTIC_CONFLICTS,
    STATISTIC_ENGAGED,    // queens in a conflict
    STATISTIC_COMPONENTS, // connected, with two or more queens
    STATISTIC_LARGEST,    // queens in the largest component; a lone queen counts 1
    STATISTICS,
};

const char *statistic_name(enum statistic statistic);

struct conflicts {
    uint64_t rivals[MAX_N]; // by row: the rows of the queens that it conflicts with
    int value[STATISTICS];
};

// No two of its pieces may attack each other.
struct conflicts conflicts_of(const struct placement *placement);

// Adds the weight to each statistic's histogram, at the placement's value. The tally holds the
// histograms end to end, with n + 1 entries each.
void tally_conflicts(const struct placement *placement, unsigned weight, u128 *tally);
