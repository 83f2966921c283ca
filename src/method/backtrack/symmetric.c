// A half turn takes the piece at (r, c) to (n - 1 - r, n - 1 - c), so the top half of such a
// solution decides the rest. Only that half is searched, and each piece takes its image's column
// and diagonals as well as its own. On an odd board the middle row's piece must be in the centre.
#include "method/backtrack/symmetric.h"

#include <assert.h>

struct half_turn_walk {
    const struct search *search;
    int n;
    struct placement placement;
    uint32_t steps;
    bool ended;
};

// Leaps across the middle are left to the end, since they rule out few halves.
static bool middle_is_safe(const struct half_turn_walk *walk) {
    const int *const column = walk->placement.column;
    for (int row = walk->n / 2; row < walk->n; row++)
        if (has_bit(under_leaps(walk->search->rules, column, row), column[row]))
            return false;
    return true;
}

// `free` has the unused columns. `falling` and `rising` are bitsets of the diagonals in use: the
// square (r, c) is on bit c + n - 1 - r of the first, and bit c + r of the second.
static void walk_rows(struct half_turn_walk *walk, int row, uint64_t free, uint64_t falling,
                      uint64_t rising) {
    const struct search *const search = walk->search;
    const int last = walk->n - 1;
    int *const column = walk->placement.column;
    if (row == walk->n / 2) {
        if (middle_is_safe(walk))
            walk->ended = !search->visit(search->context, &walk->placement);
        return;
    }
    walk->ended = is_interrupted(search, &walk->steps);
    uint64_t open = free & ~(falling >> (last - row) | rising >> row);
    open &= ~under_leaps(search->rules, column, row);
    if (row < search->fixed_rows)
        open &= bit_at_64(search->start.column[row]);
    for (; open && !walk->ended; open &= open - 1) {
        column[row] = lowest_index(open);
        column[last - row] = last - column[row];
        const uint64_t queen = bit_at_64(column[row]), image = bit_at_64(last - column[row]);
        walk_rows(walk, row + 1, free ^ (queen | image),
                  falling | queen << (last - row) | image << row,
                  rising | queen << row | image << (last - row));
    }
}

void search_half_turn_solutions(const struct search *search) {
    const int n = search->rules->problem->n;
    assert(n <= SYMMETRIC_MAX_N && is_usual_board(search->rules->problem));
    struct half_turn_walk walk = {.search = search, .n = n, .placement.n = n};
    // A queen on a long diagonal would attack its image, unless it is in the centre.
    const uint64_t long_diagonal = bit_at_64(n - 1);
    walk.placement.column[n / 2] = n / 2;
    walk_rows(&walk, 0, low_bits_64(n) ^ (n % 2 ? bit_at_64(n / 2) : 0), long_diagonal,
              long_diagonal);
}
