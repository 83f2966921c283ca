#include "formation/conflicts.h"

#include "base/bits.h"

#include <assert.h>

const char *statistic_name(enum statistic statistic) {
    static const char *const names[] = {"conflicts", "engaged", "components", "largest"};
    return names[statistic];
}

static uint64_t component_of(const struct conflicts *conflicts, int row) {
    uint64_t reached = bit_at_64(row);
    for (uint64_t visited = 0; visited != reached;) {
        const int next = lowest_index(reached & ~visited);
        visited |= bit_at_64(next);
        reached |= conflicts->rivals[next];
    }
    return reached;
}

struct conflicts conflicts_of(const struct placement *placement) {
    const int n = placement->n;
    struct conflicts conflicts = {0};
    uint64_t on_diagonal[2 * MAX_N] = {0}, on_antidiagonal[2 * MAX_N] = {0}, engaged = 0;
    for (int row = 0; row < n; row++) {
        const int column = placement->column[row];
        if (column == NO_PIECE)
            continue;
        uint64_t *const diagonal = &on_diagonal[row - column + (row < column ? n : 0)];
        uint64_t *const antidiagonal = &on_antidiagonal[row + column - (row + column < n ? 0 : n)];
        conflicts.rivals[row] = *diagonal | *antidiagonal;
        for (uint64_t earlier = conflicts.rivals[row]; earlier; earlier &= earlier - 1) {
            conflicts.rivals[lowest_index(earlier)] |= bit_at_64(row);
            conflicts.value[STATISTIC_CONFLICTS]++;
            engaged |= bit_at_64(row) | (earlier & -earlier);
        }
        *diagonal |= bit_at_64(row);
        *antidiagonal |= bit_at_64(row);
        conflicts.value[STATISTIC_LARGEST] = 1;
    }
    conflicts.value[STATISTIC_ENGAGED] = bit_count(engaged);
    while (engaged) {
        const uint64_t component = component_of(&conflicts, lowest_index(engaged));
        engaged ^= component;
        conflicts.value[STATISTIC_COMPONENTS]++;
        if (bit_count(component) > conflicts.value[STATISTIC_LARGEST])
            conflicts.value[STATISTIC_LARGEST] = bit_count(component);
    }
    return conflicts;
}

void tally_conflicts(const struct placement *placement, unsigned weight, u128 *tally) {
    const struct conflicts conflicts = conflicts_of(placement);
    for (int statistic = 0; statistic < STATISTICS; statistic++) {
        assert(conflicts.value[statistic] <= placement->n); // the conflicts form paths
        tally[statistic * (placement->n + 1) + conflicts.value[statistic]] += weight;
    }
}
