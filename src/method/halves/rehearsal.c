// Cuts a case of a large board down to size, for the check before a job. It finds one solution,
// takes the case that weighs it, and blocks a share of the other squares. So the case is never
// empty, and its halves still have all their rows and diagonals.
#include "base/subsets.h"
#include "method/halves/halves.h"

#include <math.h>
#include <stdlib.h>

// By row, the squares that are still open. A row with a queen has only that one.
struct open_squares {
    uint32_t rows[HALVES_MAX_N];
};

static void place_queen(const struct problem *problem, struct open_squares *open, int row,
                        int column) {
    const struct piece piece = problem->piece;
    const uint32_t queen = bit_at(column);
    for (int other = 0; other < problem->n; other++) {
        const int apart = abs(other - row);
        const int leap = apart == piece.near ? piece.far : apart == piece.far ? piece.near : 0;
        open->rows[other] &= ~(queen | both_sides(queen, apart) | both_sides(queen, leap));
    }
    open->rows[row] = queen;
}

// Fills the given rows, always the one with the fewest open squares first.
static bool complete(const struct problem *problem, struct open_squares *open, uint32_t rows) {
    if (!rows)
        return true;
    int row = lowest_index(rows);
    for (uint32_t rest = rows; rest; rest &= rest - 1)
        if (bit_count(open->rows[lowest_index(rest)]) < bit_count(open->rows[row]))
            row = lowest_index(rest);
    const int start = (int)(scramble(rows) % (uint64_t)problem->n);
    for (int i = 0; i < problem->n; i++) {
        const int column = (start + i) % problem->n;
        if (!has_bit(open->rows[row], column))
            continue;
        struct open_squares next = *open;
        place_queen(problem, &next, row, column);
        if (complete(problem, &next, rows ^ bit_at(row))) {
            *open = next;
            return true;
        }
    }
    return false;
}

// Blocks all but the squares of one of the solution's eight images.
static void open_image(struct problem *problem, const struct open_squares *solution, int symmetry) {
    const int n = problem->n;
    for (int row = 0; row < n; row++) {
        const int column = lowest_index(solution->rows[row]);
        const int a = symmetry & 1 ? n - 1 - row : row, b = symmetry & 2 ? n - 1 - column : column;
        problem->blocked[symmetry & 4 ? b : a] = low_bits(n) ^ bit_at(symmetry & 4 ? a : b);
    }
}

// Finds the case of the only placement that is open. False if it weighs nothing.
static bool find_case(const struct problem *problem, struct scheme scheme, uint64_t *index) {
    const int n = problem->n, h = n / 2;
    uint32_t columns = 0;
    for (int row = n - h; row < n; row++)
        columns |= low_bits(n) & ~(uint32_t)problem->blocked[row];
    if (n % 2 && has_bit(columns, h))
        return false;
    *index = 0;
    uint32_t subset = (columns & low_bits(h)) | columns >> (n - h) << h;
    for (int members = 1; subset; subset &= subset - 1, members++)
        *index += binomial(lowest_index(subset), members);
    const atomic_bool never = false;
    void *const state = halves_plain.create(
        &(struct counter_setup){.problem = problem, .cancel = &never, .scheme = scheme});
    if (!state)
        return false;
    u128 tally = 0;
    const bool counted = halves_plain.add_case(state, *index, &tally);
    halves_plain.destroy(state);
    return counted && tally > 0;
}

// Opens squares outside the middle row. By measurement, this share leaves lists of thousands of
// halves, and the plain counter under a fifth of a second.
static void open_more(struct problem *problem) {
    const int n = problem->n, h = n / 2;
    const double shrinkage = (problem->piece.far == 2 ? 20 : 60) * pow(10, h - 12);
    const double share = pow(shrinkage, -1.0 / h);
    for (int square = 0; square < n * n; square++)
        if ((n % 2 == 0 || square / n != h) &&
            (double)(scramble((uint64_t)square) % 1000) < 1000 * share)
            problem->blocked[square / n] &= ~bit_at_64(square % n);
}

uint64_t halves_rehearsal(struct problem *problem, struct scheme scheme) {
    enum { IMAGES = 8 };
    struct open_squares solution;
    for (int row = 0; row < HALVES_MAX_N; row++)
        solution.rows[row] = low_bits(problem->n);
    uint64_t index = 0;
    if (!complete(problem, &solution, low_bits(problem->n)))
        return index; // only tiny boards have no solution
    for (int symmetry = 0; symmetry < IMAGES; symmetry++) {
        open_image(problem, &solution, symmetry);
        if (find_case(problem, scheme, &index))
            break;
    }
    open_more(problem);
    return index;
}
