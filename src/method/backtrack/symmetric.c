// The top half is searched, and each queen takes its image's column and diagonals too.
#include "method/backtrack/symmetric.h"

#include "base/bits.h"

struct walk {
    const struct search *search;
    const struct problem *problem;
    struct placement placement;
    uint32_t steps;
    bool ended;
};

// Knight's moves across the middle are left to the end, since they rule out few halves.
static bool middle_is_safe(const struct walk *walk) {
    const int *const column = walk->placement.column, n = walk->problem->n;
    for (int row = n / 2 > 2 ? n / 2 - 2 : 0; row < n / 2; row++)
        for (int other = n / 2; other < n && other <= row + 2; other++)
            if (attack_between(walk->problem, (struct square){row, column[row]},
                               (struct square){other, column[other]}))
                return false;
    return true;
}

// `falling` and `rising` are the diagonals in use, numbered over the whole board.
static void walk_rows(struct walk *walk, int row, uint32_t free, uint64_t falling,
                      uint64_t rising) {
    const struct search *const search = walk->search;
    const int last = walk->problem->n - 1;
    int *const column = walk->placement.column;
    if (row == walk->problem->n / 2) {
        if (middle_is_safe(walk))
            walk->ended = !search->visit(search->context, &walk->placement);
        return;
    }
    walk->ended = is_interrupted(search, &walk->steps);
    uint32_t open = free & ~(uint32_t)(falling >> (last - row) | rising >> row);
    for (int up = 1; has_knight_moves(walk->problem) && up <= 2 && up <= row; up++)
        open &= ~both_sides(bit_at(column[row - up]), 3 - up);
    if (row < search->fixed_rows)
        open &= bit_at(search->start.column[row]);
    for (; open && !walk->ended; open &= open - 1) {
        column[row] = lowest_index(open);
        column[last - row] = last - column[row];
        const uint64_t queen = bit_at(column[row]), image = bit_at(last - column[row]);
        walk_rows(walk, row + 1, free ^ (uint32_t)(queen | image),
                  falling | queen << (last - row) | image << row,
                  rising | queen << row | image << (last - row));
    }
}

void search_half_turn_solutions(const struct search *search) {
    const int n = search->problem->n;
    struct walk walk = {.search = search, .problem = search->problem, .placement.n = n};
    // A queen on a long diagonal would attack its image, unless it is in the centre.
    const uint64_t long_diagonal = UINT64_C(1) << (n - 1);
    walk.placement.column[n / 2] = n / 2;
    walk_rows(&walk, 0, low_bits(n) ^ (n % 2 ? bit_at(n / 2) : 0), long_diagonal, long_diagonal);
}
