// A formation gives a lower bound, and a theorem or an exhausted search an upper one. Local search
// and backtracking take turns of doubling length until the bounds meet.
#include "formation/solve.h"

#include "formation/tabu.h"

enum { MOVES_PER_POLL = 2048 };

struct solver {
    struct problem board;
    struct solution best;
    bool (*keep_going)(void *context);
    void *context;
    uint64_t polls_left; // in this turn
    bool cut_short, given_up;
};

// docs/methods/solve.md proves the bounds for the torus.
static int proved_bound(const struct problem *board) {
    const int n = board->n;
    if (board->board == BOARD_FLAT || (n % 2 && n % 3))
        return n;
    return n % 3 == 0 || n % 4 == 0 ? n - 2 : n - 1;
}

static bool offer(void *context, const struct placement *formation) {
    struct solver *const solver = context;
    int pieces = 0;
    for (int row = 0; row < formation->n; row++)
        pieces += formation->column[row] != NO_PIECE;
    if (pieces > solver->best.pieces) {
        solver->best.pieces = pieces;
        solver->best.formation = *formation;
    }
    return false;
}

static bool is_safe(const struct problem *board, const struct placement *formation,
                    struct square square) {
    for (int row = 0; row < square.row; row++)
        if (formation->column[row] != NO_PIECE &&
            attack_between(board, (struct square){row, formation->column[row]}, square))
            return false;
    return true;
}

// Column = step * row mod n fills the torus whenever that can be done, which no search matches.
static void try_lines(struct solver *solver) {
    const int n = solver->board.n;
    for (int step = 0; step < n; step++) {
        struct placement line = empty_placement(n);
        for (int row = 0; row < n; row++)
            if (is_safe(&solver->board, &line, (struct square){row, step * row % n}))
                line.column[row] = step * row % n;
        offer(solver, &line);
    }
}

static bool turn_goes_on(void *context) {
    struct solver *const solver = context;
    solver->given_up |= !solver->keep_going(solver->context);
    solver->cut_short = solver->given_up || solver->polls_left-- == 0;
    return !solver->cut_short;
}

static bool is_settled(const struct solver *solver) {
    return solver->best.pieces >= solver->best.most_possible;
}

static void search_locally(struct solver *solver, struct tabu *tabu) {
    do
        for (int move = 0; move < MOVES_PER_POLL && !is_settled(solver); move++) {
            tabu_move(tabu);
            if (tabu->pieces > solver->best.pieces)
                offer(solver, &tabu->placement);
        }
    while (!is_settled(solver) && turn_goes_on(solver));
}

static void search_for_one_more(struct solver *solver) {
    struct problem problem = solver->board;
    problem.pieces = solver->best.pieces + 1;
    struct rules rules;
    work_out_rules(&problem, &rules);
    // Any formation on the torus can be slid until it has a piece in the corner.
    const struct search search = {.rules = &rules,
                                  .visit = offer,
                                  .keep_going = turn_goes_on,
                                  .context = solver,
                                  .fixed_rows = problem.board == BOARD_TORUS};
    solver->cut_short = false;
    if (search_placements(&search) == 0 && !solver->cut_short)
        solver->best.most_possible = solver->best.pieces;
}

struct solution solve(const struct problem *board, bool (*keep_going)(void *context),
                      void *context) {
    struct solver solver = {.board = *board,
                            .best = {empty_placement(board->n), 0, proved_bound(board)},
                            .keep_going = keep_going,
                            .context = context};
    struct tabu tabu;
    tabu_start(&tabu, board);
    try_lines(&solver);
    for (uint64_t polls = 4; !is_settled(&solver) && !solver.given_up; polls *= 2) {
        solver.polls_left = polls;
        search_locally(&solver, &tabu);
        solver.polls_left = polls;
        if (!is_settled(&solver))
            search_for_one_more(&solver);
    }
    return solver.best;
}
