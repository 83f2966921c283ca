// Cuts a case of a large board down to size, for the check before a job. It finds one solution,
// takes the case that weighs it, and blocks a share of the other squares. So the case is never
// empty, and its halves still have all their rows and diagonals. The job's own marks are dropped,
// since they may leave no solution.
#include "base/subsets.h"
#include "formation/solve/exact.h"
#include "method/halves/halves.h"
#include "method/halves/marked_cases.h"

#include <math.h>

// Any solution of the empty board. False if there is none, or memory is short.
static bool find_solution(const struct problem *problem, struct placement *solution) {
    struct open_board *const board = open_board_create(problem, NULL);
    struct exact *const search = board ? exact_create(board, 0) : NULL;
    const bool found = search && exact_search(search, problem->n, UINT64_MAX) == FITS;
    *solution = empty_placement(problem->n);
    if (found)
        exact_formation(search, solution->column);
    exact_destroy(search);
    open_board_destroy(board);
    return found;
}

static void block_all_but(struct problem *problem, const struct placement *solution) {
    for (int row = 0; row < problem->n; row++)
        problem->blocked[row] = low_bits(problem->n) ^ bit_at(solution->column[row]);
}

static uint32_t bottom_columns_of(const struct placement *solution) {
    uint32_t columns = 0;
    for (int row = solution->n - solution->n / 2; row < solution->n; row++)
        columns |= bit_at(solution->column[row]);
    return columns;
}

// The inverse of nth_subset.
static uint64_t number_of_subset(uint32_t subset) {
    uint64_t index = 0;
    for (int members = 1; subset; subset &= subset - 1, members++)
        index += binomial(lowest_index(subset), members);
    return index;
}

// Finds the empty board's case of the only placement that is open, whose bottom half has these
// columns. False if it weighs nothing.
static bool find_case(const struct problem *problem, struct scheme scheme, uint32_t columns,
                      uint64_t *index) {
    const int n = problem->n, h = n / 2;
    if (n % 2 && has_bit(columns, h))
        return false;
    *index = number_of_subset((columns & low_bits(h)) | columns >> (n - h) << h);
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

// The squares that open_more opens have no symmetry, so every solution weighs 1. But its case may
// be about the transposed board.
static uint64_t rehearse_marked(struct problem *problem, enum variant variant,
                                const struct placement *solution) {
    const uint32_t columns = bottom_columns_of(solution);
    block_all_but(problem, solution);
    open_more(problem);
    if (is_transposed_case(problem->n, variant, columns))
        *problem = transposed_board(problem);
    return number_of_subset(columns);
}

uint64_t halves_rehearsal(struct problem *problem, struct scheme scheme) {
    struct placement solution;
    uint64_t index = 0;
    *problem = usual_problem(problem->n, problem->piece);
    if (!find_solution(problem, &solution)) {
        // The board is tiny, or memory so short that the counters will report it.
        for (int row = 0; row < problem->n; row++)
            problem->blocked[row] = low_bits(problem->n);
        return index;
    }
    if (scheme.marked)
        return rehearse_marked(problem, scheme.variant, &solution);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const struct placement image = image_of(&solution, symmetry);
        block_all_but(problem, &image);
        if (find_case(problem, scheme, bottom_columns_of(&image), &index))
            break;
    }
    open_more(problem);
    return index;
}
