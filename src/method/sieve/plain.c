// The sieve's plain counter, to check the tuned one against. It has no lists and no bitsets of
// tops: it places a case's pieces one by one, in the order of the levels, and keeps the open
// squares of each level. It finds attacks by walking the piece's moves.
#include "method/sieve/cases.h"
#include "method/sieve/sieve.h"

#include <stdlib.h>

struct squares_by_level {
    uint32_t columns[SIEVE_MAX_N];
};

struct sieve_plain {
    struct counter_setup setup;
    struct sieve_plan plan;
    int level[SIEVE_MAX_N];                                     // of each row
    struct squares_by_level attacked[SIEVE_MAX_N][SIEVE_MAX_N]; // by a piece's level and column
    struct squares_by_level usable;
    struct sieve_case which;
};

static void walk_move(struct sieve_plain *plain, int row, int column, int down, int right,
                      bool repeats) {
    const int n = plain->plan.n;
    struct squares_by_level *const attacked = &plain->attacked[plain->level[row]][column];
    for (int steps = repeats ? n : 1; steps > 0; steps--) {
        row += down;
        column += right;
        if (plain->plan.torus) {
            row = (row % n + n) % n;
            column = (column % n + n) % n;
        }
        if (row < 0 || row >= n || column < 0 || column >= n)
            return;
        attacked->columns[plain->level[row]] |= bit_at(column);
    }
}

static void walk_moves(struct sieve_plain *plain, int row, int column) {
    const struct piece piece = plain->setup.problem->piece;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            walk_move(plain, row, column, down, right, down || right);
            if (!down || !right || !has_leap(piece))
                continue;
            walk_move(plain, row, column, down * piece.near, right * piece.far, piece.rides);
            walk_move(plain, row, column, down * piece.far, right * piece.near, piece.rides);
        }
}

static struct squares_by_level without(const struct squares_by_level *open,
                                       const struct squares_by_level *attacked) {
    struct squares_by_level left;
    for (int level = 0; level < SIEVE_MAX_N; level++)
        left.columns[level] = open->columns[level] & ~attacked->columns[level];
    return left;
}

// The ways to add the bottom's last `pieces` pieces, the first of them on level `first` to `last`.
static u128 count_bottoms(const struct sieve_plain *plain, const struct squares_by_level *open,
                          int first, int last, int pieces) {
    if (!pieces)
        return 1;
    u128 ways = 0;
    for (int level = first; level <= last; level++)
        for (uint32_t left = open->columns[level]; left; left &= left - 1) {
            if (pieces == 1) {
                ways += (unsigned)bit_count(left);
                break;
            }
            if (atomic_load_explicit(plain->setup.cancel, memory_order_relaxed))
                return 0;
            const struct squares_by_level next =
                without(open, &plain->attacked[level][lowest_index(left)]);
            ways += count_bottoms(plain, &next, level + 1, plain->plan.n - pieces + 1, pieces - 1);
        }
    return ways;
}

// The weight of the ways to add the top's last `pieces` pieces from level `first` on, and a bottom.
// Once the top has all its columns, it attacks them, so the bottom keeps to the others.
static u128 weigh_tops(const struct sieve_plain *plain, const struct squares_by_level *open,
                       int first, int pieces) {
    const struct sieve_case *const which = &plain->which;
    if (!pieces) {
        const unsigned weight = level_weight(&plain->plan, which, first - 1);
        return weight ? weight * count_bottoms(plain, open, which->cut, which->last_cut,
                                               which->bottom_pieces)
                      : 0;
    }
    u128 weighed = 0;
    for (int level = first; level + pieces <= which->cut; level++)
        for (uint32_t left = open->columns[level] & which->top_columns;
             left && !atomic_load_explicit(plain->setup.cancel, memory_order_relaxed);
             left &= left - 1) {
            const struct squares_by_level next =
                without(open, &plain->attacked[level][lowest_index(left)]);
            weighed += weigh_tops(plain, &next, level + 1, pieces - 1);
        }
    return weighed;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct sieve_plain *const plain = state;
    if (open_sieve_case(&plain->plan, index, &plain->which))
        tally[plain->which.entry] +=
            plain->which.weight * weigh_tops(plain, &plain->usable, 0, plain->which.top_pieces);
    return true;
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    const int n = problem->n;
    struct sieve_plain *const plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->setup = *setup;
    make_sieve_plan(problem, setup->scheme, &plain->plan);
    for (int level = 0; level < n; level++) {
        const int row = plain->plan.row[level];
        plain->level[row] = level;
        plain->usable.columns[level] = low_bits(n) & ~(uint32_t)problem->blocked[row];
    }
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            walk_moves(plain, row, column);
            if (has_bit(problem->given[row], column))
                plain->usable =
                    without(&plain->usable, &plain->attacked[plain->level[row]][column]);
        }
    return plain;
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return 1 << 20;
}

const struct counter sieve_plain = {create, add_case, free, memory_needed};
