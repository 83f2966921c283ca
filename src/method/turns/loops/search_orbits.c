// Fills the lead rows with whole orbits, starting in any and then always going on in the row with
// the fewest open squares. It is scalar, and is built for each kernel only to get the CPU's own
// population count.
#include "method/turns/loops/loops.h"
#include "simd/vector.h"

// A search with no more rows left takes well under a tenth of a second, so it need not look for a
// stop.
enum { MOST_ROWS_UNPOLLED = 7 };

// Gives the rows that an orbit leaves, and the place among them of the one with fewest open
// squares. False if one has none.
static inline bool place_orbit(const struct rows_left *left, const struct orbit *orbit,
                               struct rows_left *next, int *tightest) {
    // A row's rank is squares << 8 | place, so that one minimum finds both with no branch.
    int count = 0, least = (MAX_N + 1) << 8;
    for (int i = 0; i < left->count; i++) {
        const uint8_t row = left->row[i];
        const uint64_t open = left->open[i] & ~orbit->attacked[row];
        const bool filled = orbit->rows >> row & 1;
        const int rank = (filled ? MAX_N + 1 : bit_count(open)) << 8 | count;
        least = rank < least ? rank : least;
        next->row[count] = row;
        next->open[count] = open;
        count += !filled;
    }
    next->count = count;
    *tightest = least & 0xFF;
    return (least >> 8) > 0;
}

// Attacks are as symmetric as the pieces, so if a square is open, its whole orbit is.
static uint64_t search(const struct orbit_table *table, const struct rows_left *left, int place,
                       const atomic_bool *cancel) {
    if (left->count > MOST_ROWS_UNPOLLED && atomic_load_explicit(cancel, memory_order_relaxed))
        return 0;
    const struct orbit *const orbits = table->of[left->row[place]];
    uint64_t found = 0;
    for (uint64_t open = left->open[place]; open; open &= open - 1) {
        struct rows_left next;
        int tightest;
        if (!place_orbit(left, &orbits[lowest_index(open)], &next, &tightest))
            continue;
        if (next.count <= 1)
            found += next.count ? (uint64_t)bit_count(next.open[0]) : 1;
        else
            found += search(table, &next, tightest, cancel);
    }
    return found;
}

static uint64_t search_orbits(const struct orbit_table *table, const struct rows_left *left,
                              const atomic_bool *cancel) {
    return left->count ? search(table, left, 0, cancel) : 1;
}

const struct turns_loops KERNEL_NAME(turns_loops) = {search_orbits};
