// A formation gives a lower bound, and a theorem or an exhausted search an upper one. Local search
// and backtracking take turns of doubling length until the bounds meet. Both add pieces to the
// given ones, so the numbers here leave those out.
#include "formation/solve.h"

#include "formation/swaps.h"
#include "formation/tabu.h"

#include <assert.h>
#include <stdlib.h>

enum { MOVES_PER_POLL = 2048, FIRST_TURN = 4 };

struct solver {
    const struct solving *task;
    struct open_board board;
    struct tabu tabu;
    bool marked;
    struct placement best;
    int pieces, most_possible;
    uint64_t draws;
    uint64_t polls_left; // in this turn
    bool given_up;
};

// docs/methods/solve.md proves the bounds for the torus. They are for queens on the empty board,
// and neither more moves nor marked squares can let more pieces fit.
static int proved_bound(const struct problem *board) {
    const int n = board->n;
    if (board->board == BOARD_FLAT || (n % 2 && n % 3))
        return n;
    return n % 3 == 0 || n % 4 == 0 ? n - 2 : n - 1;
}

static void offer(struct solver *solver, const struct placement *formation) {
    int pieces = 0;
    for (int row = 0; row < formation->n; row++)
        pieces += formation->column[row] != NO_PIECE;
    if (pieces > solver->pieces) {
        solver->pieces = pieces;
        solver->best = *formation;
    }
}

static void try_line(struct solver *solver, int step, int offset) {
    const struct open_board *const board = &solver->board;
    struct placement line = empty_placement(board->n);
    uint32_t attacked[USUAL_MAX_N] = {0};
    for (int row = 0; row < board->n; row++) {
        const int column = (step * row + offset) % board->n;
        if (!has_bit(board->open[row] & ~attacked[row], column))
            continue;
        line.column[row] = column;
        for (int other = 0; other < board->n; other++)
            attacked[other] |= board->attacked[row][column][other];
    }
    offer(solver, &line);
}

// Column = step * row + offset mod n often fills the torus, which no search matches.
static void try_lines(struct solver *solver) {
    const int n = solver->board.n;
    const bool random = solver->task->seed >= 0;
    const int first = random ? (int)(scramble(++solver->draws) % (uint64_t)(n * n)) : 0;
    for (int i = 0; i < (random || solver->marked ? n * n : n); i++)
        try_line(solver, (first + i) % n, (first + i) / n);
}

static bool turn_goes_on(void *context) {
    struct solver *const solver = context;
    solver->given_up |= !solver->task->keep_going(solver->task->context);
    return !solver->given_up && solver->polls_left-- > 0;
}

static bool is_settled(const struct solver *solver) {
    return solver->pieces >= solver->most_possible;
}

static void search_locally(struct solver *solver, uint64_t polls) {
    solver->polls_left = polls;
    do
        for (int move = 0; move < MOVES_PER_POLL && !is_settled(solver); move++) {
            tabu_move(&solver->tabu);
            if (solver->tabu.pieces > solver->pieces)
                offer(solver, &solver->tabu.placement);
        }
    while (!is_settled(solver) && turn_goes_on(solver));
}

// From the top, since the fuller the board must be, the sooner a search ends.
static void lower_the_bound(struct solver *solver, uint64_t polls) {
    solver->polls_left = polls;
    for (enum finding finding = NONE_EXISTS; finding == NONE_EXISTS && !is_settled(solver);) {
        // A formation on the empty torus can be slid until it has a piece in the corner.
        const struct exhaustion task = {.board = &solver->board,
                                        .pieces = solver->most_possible,
                                        .in_corner = solver->board.torus && !solver->marked,
                                        .shuffle = scramble(++solver->draws),
                                        .keep_going = turn_goes_on,
                                        .context = solver};
        struct placement found;
        finding = exhaust(&task, &found);
        if (finding == FOUND)
            offer(solver, &found);
        solver->most_possible -= finding == NONE_EXISTS;
    }
}

static void search(struct solver *solver) {
    if (solver->task->seed >= 0) // a line would hardly look random
        search_locally(solver, FIRST_TURN);
    try_lines(solver);
    for (uint64_t polls = FIRST_TURN; !is_settled(solver) && !solver->given_up; polls *= 2) {
        search_locally(solver, polls);
        lower_the_bound(solver, polls);
    }
}

int largest_solvable(struct piece piece, enum board board, bool marked) {
    const bool usual = same_piece(piece, QUEEN) || same_piece(piece, SUPERQUEEN);
    return usual && board == BOARD_FLAT && !marked ? LARGEST_BOARD : USUAL_MAX_N;
}

bool solve(const struct solving *task, struct solution *solution, struct error *error) {
    const struct problem *const problem = task->board;
    const int n = problem->n;
    const uint64_t draws = task->seed < 0 ? 0 : scramble((uint64_t)task->seed + 1);
    assert(n <= largest_solvable(problem->piece, problem->board, has_marked_squares(problem)));
    if (n > USUAL_MAX_N) {
        fill_by_swaps(n, problem->piece, draws, solution->column);
        solution->pieces = solution->most_possible = n;
        return true;
    }
    struct solver *const solver = calloc(1, sizeof *solver);
    if (!solver)
        return FAIL_MEMORY(error);
    int given = 0;
    for (int row = 0; row < n; row++)
        given += bit_count(problem->given[row]);
    solver->task = task;
    solver->marked = has_marked_squares(problem);
    solver->best = empty_placement(n);
    solver->draws = ~draws;
    open_up(problem, &solver->board);
    tabu_start(&solver->tabu, &solver->board, draws);
    const int by_theorem = proved_bound(problem) - given, matched = matching_bound(&solver->board);
    solver->most_possible = by_theorem < matched ? by_theorem : matched;
    search(solver);
    for (int row = 0; row < n; row++)
        solution->column[row] =
            problem->given[row] ? lowest_index(problem->given[row]) : solver->best.column[row];
    solution->pieces = given + solver->pieces;
    solution->most_possible = given + solver->most_possible;
    free(solver);
    return true;
}
