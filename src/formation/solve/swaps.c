#include "formation/solve/swaps.h"

#include <assert.h>
#include <stdlib.h>

enum { TRIES_PER_ROW = 1000 }; // before it starts afresh

struct swapper {
    int n;
    struct piece piece;
    uint64_t draws;
    int *column;
    int on_diagonal[2 * LARGEST_BOARD], on_antidiagonal[2 * LARGEST_BOARD];
    int attacks; // the pairs of pieces that attack each other
};

static int draw(struct swapper *swapper, int limit) {
    return (int)(scramble(++swapper->draws) % (uint64_t)limit);
}

// Whether the row has a piece so many columns from this one.
static bool stands_at(const struct swapper *swapper, int row, int column, int apart) {
    return row >= 0 && row < swapper->n && swapper->column[row] != NO_PIECE &&
           abs(swapper->column[row] - column) == apart;
}

// The pieces that attack a square of an empty row. No two pieces ever share a column.
static int attackers(const struct swapper *swapper, int row, int column) {
    const int near = swapper->piece.near, far = swapper->piece.far;
    return swapper->on_diagonal[swapper->n + row - column] +
           swapper->on_antidiagonal[row + column] + stands_at(swapper, row - near, column, far) +
           stands_at(swapper, row + near, column, far) +
           stands_at(swapper, row - far, column, near) +
           stands_at(swapper, row + far, column, near);
}

static void put(struct swapper *swapper, int row, int column) {
    swapper->attacks += attackers(swapper, row, column);
    swapper->on_diagonal[swapper->n + row - column]++;
    swapper->on_antidiagonal[row + column]++;
    swapper->column[row] = column;
}

static int lift(struct swapper *swapper, int row) {
    const int column = swapper->column[row];
    swapper->column[row] = NO_PIECE;
    swapper->on_diagonal[swapper->n + row - column]--;
    swapper->on_antidiagonal[row + column]--;
    swapper->attacks -= attackers(swapper, row, column);
    return column;
}

static void swap(struct swapper *swapper, int a, int b) {
    if (a == b)
        return;
    const int column_a = lift(swapper, a), column_b = lift(swapper, b);
    put(swapper, a, column_b);
    put(swapper, b, column_a);
}

static bool is_attacked(struct swapper *swapper, int row) {
    const int before = swapper->attacks, column = lift(swapper, row), without = swapper->attacks;
    put(swapper, row, column);
    return without < before;
}

void fill_by_swaps(int n, struct piece piece, uint64_t seed, int column[LARGEST_BOARD]) {
    assert(n > USUAL_MAX_N && n <= LARGEST_BOARD && !piece.rides);
    struct swapper swapper = {.n = n, .piece = piece, .draws = seed, .column = column};
    for (int row = 0; row < n; row++)
        column[row] = NO_PIECE;
    for (int row = 0; row < n; row++)
        put(&swapper, row, row);
    while (swapper.attacks) {
        for (int row = 1; row < n; row++)
            swap(&swapper, row, draw(&swapper, row + 1));
        for (int tries = 0, row = 0; swapper.attacks && tries < TRIES_PER_ROW * n; tries++) {
            if (tries % 8 == 0) // finding an attacked piece costs more than a try
                row = (row + 1) % n;
            while (!is_attacked(&swapper, row))
                row = (row + 1) % n;
            const int before = swapper.attacks, other = draw(&swapper, n);
            swap(&swapper, row, other);
            if (swapper.attacks > before)
                swap(&swapper, row, other);
        }
    }
}
