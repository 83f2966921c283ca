// A formation gives a lower bound on the pieces that fit, and a theorem, a matching or a finished
// search an upper one. A local search and backtracking take turns of doubling length until the
// bounds meet:
//
//                      local search    backtracking
//     small, empty     tabu.h          exhaust.h
//     small, marked    tabu.h          exact.h
//     large, marked    repair.h        exact.h
//     large, empty     swaps.h         none, since n pieces always fit
//
// Small is up to USUAL_MAX_N. Turns are counted in polls, each a fixed amount of work, so no clock
// decides which formation is found. On an empty board, the order and length of the turns fix the
// formation that each seed gives, so they never change.
#include "formation/solve/solve.h"

#include "formation/solve/exact.h"
#include "formation/solve/exhaust.h"
#include "formation/solve/matching.h"
#include "formation/solve/repair.h"
#include "formation/solve/swaps.h"
#include "formation/solve/tabu.h"

#include <assert.h>
#include <stdlib.h>

enum {
    FIRST_TURN = 4, // polls
    TABU_MOVES_PER_POLL = 2048,
    // In squares looked at. A local search that succeeds mostly does so early, while a proof needs
    // all the time that it can get.
    REPAIR_WORK_PER_POLL = 1 << 15,
    EXACT_WORK_PER_POLL = 1 << 18,
};

struct solver {
    const struct solving *task;
    struct solution *best;
    int n, given; // the searches add pieces to the given ones, and do not count those
    bool marked, given_up;
    uint64_t draws;      // of random numbers, counted on from the seed
    uint64_t polls_left; // in this turn
    struct open_board *open;
    struct exact *exact;   // if the board is marked
    struct repair *repair; // if it is large
    struct small_board small;
    struct tabu tabu;
};

// docs/methods/solve.md proves the bounds for the torus. They are for queens on the empty board,
// and neither more moves nor marked squares can let more pieces fit.
static int proved_bound(const struct problem *board) {
    const int n = board->n;
    if (board->board == BOARD_FLAT || (n % 2 && n % 3))
        return n;
    return n % 3 == 0 || n % 4 == 0 ? n - 2 : n - 1;
}

static bool is_settled(const struct solver *solver) {
    const struct solution *const best = solver->best;
    return best->pieces >= best->most_possible ||
           (solver->task->only_complete && best->most_possible < solver->n);
}

static bool turn_goes_on(void *context) {
    struct solver *const solver = context;
    solver->given_up |= !solver->task->keep_going(solver->task->context, solver->best);
    return !solver->given_up && solver->polls_left-- > 0;
}

// Starts a new best formation with the given pieces. The caller writes the added ones in the
// columns that it returns.
static int *replace_best(struct solver *solver, int added) {
    solver->best->pieces = solver->given + added;
    for (int row = 0; row < solver->n; row++)
        solver->best->column[row] = given_column(solver->task->marks, row);
    return solver->best->column;
}

static bool would_be_best(const struct solver *solver, int added) {
    return solver->given + added > solver->best->pieces;
}

static void offer(struct solver *solver, const struct placement *formation) {
    int added = 0;
    for (int row = 0; row < solver->n; row++)
        added += formation->column[row] != NO_PIECE;
    if (!would_be_best(solver, added))
        return;
    int *const column = replace_best(solver, added);
    for (int row = 0; row < solver->n; row++)
        if (formation->column[row] != NO_PIECE)
            column[row] = formation->column[row];
}

// On an empty board, one offset is as good as another, unless the formation is to be random.
static void try_progressions(struct solver *solver) {
    const int n = solver->n;
    const bool random = solver->task->seed >= 0;
    const int first = random ? (int)(scramble(++solver->draws) % (uint64_t)(n * n)) : 0;
    for (int i = 0; i < (random || solver->marked ? n * n : n) && !is_settled(solver); i++) {
        const struct placement formation =
            progression(&solver->small, (first + i) % n, (first + i) / n);
        offer(solver, &formation);
    }
}

static void move_by_tabu(struct solver *solver) {
    for (int move = 0; move < TABU_MOVES_PER_POLL && !is_settled(solver); move++) {
        tabu_move(&solver->tabu);
        if (would_be_best(solver, solver->tabu.pieces))
            offer(solver, &solver->tabu.placement);
    }
}

static void move_by_repair(struct solver *solver) {
    for (int work = 0; work < REPAIR_WORK_PER_POLL && !is_settled(solver);) {
        work += repair_move(solver->repair);
        const int added = repair_pieces(solver->repair);
        if (would_be_best(solver, added))
            repair_formation(solver->repair, replace_best(solver, added));
    }
}

static void search_locally(struct solver *solver, uint64_t polls) {
    solver->polls_left = polls;
    do
        (solver->repair ? move_by_repair : move_by_tabu)(solver);
    while (!is_settled(solver) && turn_goes_on(solver));
}

// This and the next ask whether the upper bound is reached, for the rest of the turn.
static enum fit decide_marked(struct solver *solver) {
    const int added = solver->best->most_possible - solver->given;
    enum fit fit;
    do
        fit = exact_search(solver->exact, added, EXACT_WORK_PER_POLL);
    while (fit == UNDECIDED && turn_goes_on(solver));
    if (fit == FITS)
        exact_formation(solver->exact, replace_best(solver, added));
    return fit;
}

static enum fit decide_empty(struct solver *solver) {
    // A formation on the empty torus can be slid until it has a piece in the corner.
    const struct exhaustion task = {.board = &solver->small,
                                    .pieces = solver->best->most_possible,
                                    .in_corner = solver->small.torus,
                                    .shuffle = scramble(++solver->draws),
                                    .keep_going = turn_goes_on,
                                    .context = solver};
    struct placement found;
    const enum fit fit = exhaust(&task, &found);
    if (fit == FITS)
        offer(solver, &found);
    return fit;
}

// From the top, since the fuller the board must be, the sooner a search ends.
static void lower_the_bound(struct solver *solver, uint64_t polls) {
    solver->polls_left = polls;
    while (!is_settled(solver) &&
           (solver->marked ? decide_marked : decide_empty)(solver) == CANNOT_FIT)
        solver->best->most_possible--;
}

static void start_small(struct solver *solver, uint64_t seed) {
    small_board_start(solver->task->board, &solver->small);
    tabu_start(&solver->tabu, &solver->small, seed);
    if (solver->task->seed >= 0) // a progression would hardly look random
        search_locally(solver, FIRST_TURN);
    try_progressions(solver);
}

// False when memory is short.
static bool search(struct solver *solver, uint64_t seed) {
    const struct problem *const board = solver->task->board;
    solver->open = open_board_create(board, solver->task->marks);
    if (!solver->open)
        return false;
    const int by_theorem = proved_bound(board);
    const int by_matching = solver->given + matching_bound(solver->open);
    solver->best->most_possible = by_theorem < by_matching ? by_theorem : by_matching;
    replace_best(solver, 0);
    if (solver->marked) {
        solver->exact = exact_create(solver->open, seed);
        if (!solver->exact)
            return false;
        lower_the_bound(solver, 0); // one poll settles most boards that are nearly full
    }
    if (is_settled(solver))
        return true;
    if (solver->n <= USUAL_MAX_N) {
        start_small(solver, seed);
    } else {
        solver->repair = repair_create(solver->open, seed);
        if (!solver->repair)
            return false;
        search_locally(solver, FIRST_TURN);
    }
    for (uint64_t polls = FIRST_TURN; !is_settled(solver) && !solver->given_up; polls *= 2) {
        search_locally(solver, polls);
        lower_the_bound(solver, polls);
    }
    return true;
}

// False when memory is short.
static bool find_best(const struct solving *task, struct solution *best) {
    const int n = task->board->n;
    const uint64_t seed = task->seed < 0 ? 0 : scramble((uint64_t)task->seed + 1);
    const int given = task->marks ? task->marks->given.count : 0;
    const bool marked = given || (task->marks && task->marks->blocked.count);
    if (n > USUAL_MAX_N && !marked) {
        fill_by_swaps(n, task->board->piece, seed, best->column);
        best->pieces = best->most_possible = n;
        return true;
    }
    struct solver *const solver = calloc(1, sizeof *solver);
    if (!solver)
        return false;
    solver->task = task;
    solver->best = best;
    solver->n = n;
    solver->given = given;
    solver->marked = marked;
    solver->draws = ~seed;
    const bool searched = search(solver, seed);
    repair_destroy(solver->repair);
    exact_destroy(solver->exact);
    open_board_destroy(solver->open);
    free(solver);
    return searched;
}

int largest_solvable(struct piece piece, enum board board) {
    const bool usual = same_piece(piece, QUEEN) || same_piece(piece, SUPERQUEEN);
    return usual && board == BOARD_FLAT ? LARGEST_BOARD : USUAL_MAX_N;
}

bool is_sound(const struct solving *task, const struct solution *solution) {
    const int n = task->board->n;
    for (int row = 0; row < n; row++) {
        const int column = solution->column[row], given = given_column(task->marks, row);
        if (given != NO_PIECE && column != given)
            return false;
        if (column != NO_PIECE &&
            (column < 0 || column >= n || is_blocked(task->marks, row, column)))
            return false;
    }
    struct formation formation;
    formation_of_rows(n, solution->column, &formation);
    return formation.pieces == solution->pieces && solution->pieces <= solution->most_possible &&
           !next_attack(task->board, &formation, &(struct attacking_pair){0});
}

bool solve(const struct solving *task, struct solution *solution, struct error *error) {
    assert(task->board->n <= largest_solvable(task->board->piece, task->board->board));
    if (!find_best(task, solution))
        return FAIL_MEMORY(error);
    return is_sound(task, solution) || FAIL(error, EXIT_SYSTEM,
                                            "the formation that was found breaks the rules: the "
                                            "program or the machine is faulty");
}
