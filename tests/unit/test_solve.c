#include "formation/search.h"
#include "formation/solve/exact.h"
#include "formation/solve/matching.h"
#include "formation/solve/repair.h"
#include "formation/solve/solve.h"
#include "support.h"

#include <stdlib.h>

static struct marks *no_marks(void) {
    struct marks *const marks = calloc(1, sizeof *marks);
    ck_assert(marks);
    return marks;
}

static struct marks *random_blocks(struct random *random, struct problem *problem, int percent) {
    struct marks *const marks = no_marks();
    for (int square = 0; square < problem->n * problem->n; square++)
        if (random_below(random, 100) < percent)
            add_square(&marks->blocked, (struct square){square / problem->n, square % problem->n});
    mark_problem(marks, problem);
    return marks;
}

static struct solution empty_solution(int pieces) {
    struct solution solution = {.pieces = pieces, .most_possible = pieces};
    for (int row = 0; row < LARGEST_BOARD; row++)
        solution.column[row] = NO_PIECE;
    return solution;
}

static bool stop_at_first(void *context, const struct placement *placement) {
    (void)context, (void)placement;
    return false;
}

static bool fits_row_by_row(struct problem problem, int pieces) {
    struct rules rules;
    problem.pieces = pieces;
    work_out_rules(&problem, &rules);
    return search_placements(&(struct search){.rules = &rules, .visit = stop_at_first}) > 0;
}

// From the top down, as `solve` asks, and paused after every choice. The boards are large enough
// for restarts.
START_TEST(the_exact_search_agrees_with_the_row_by_row_one) {
    struct random random = random_stream(_i);
    const struct piece pieces[] = {QUEEN, SUPERQUEEN, {1, 2, true}, {2, 5, false}};
    struct problem problem = usual_problem(9 + random_below(&random, 8), pieces[_i % 4]);
    problem.board = _i / 4 % 2 ? BOARD_TORUS : BOARD_FLAT;
    struct marks *const marks = random_blocks(&random, &problem, 4 * problem.n - 10);
    struct open_board *const board = open_board_create(&problem, marks);
    ck_assert(board);
    struct exact *const search = exact_create(board, random_bits(&random));
    ck_assert(search);
    int wanted = problem.n + 1;
    for (enum fit fit = CANNOT_FIT; fit != FITS;) {
        wanted -= fit == CANNOT_FIT;
        fit = exact_search(search, wanted, 1);
    }
    struct solution found = empty_solution(wanted);
    exact_formation(search, found.column);
    ck_assert(is_sound(&(struct solving){.board = &problem, .marks = marks}, &found));
    ck_assert(!fits_row_by_row(problem, wanted + 1));
    ck_assert(matching_bound(board) >= wanted);
    exact_destroy(search);
    open_board_destroy(board);
    free(marks);
}
END_TEST

START_TEST(the_local_search_never_breaks_a_rule) {
    struct random random = random_stream(_i);
    struct problem problem = usual_problem(33 + 11 * _i, _i % 2 ? QUEEN : SUPERQUEEN);
    struct marks *const marks = random_blocks(&random, &problem, 92);
    struct open_board *const board = open_board_create(&problem, marks);
    ck_assert(board);
    struct repair *const repair = repair_create(board, random_bits(&random));
    ck_assert(repair);
    const int most = matching_bound(board);
    for (int move = 0; move < 1000 && repair_pieces(repair) < most; move++) {
        repair_move(repair);
        struct solution found = empty_solution(repair_pieces(repair));
        repair_formation(repair, found.column);
        ck_assert(is_sound(&(struct solving){.board = &problem, .marks = marks}, &found));
    }
    ck_assert(repair_pieces(repair) > problem.n / 2);
    repair_destroy(repair);
    open_board_destroy(board);
    free(marks);
}
END_TEST

START_TEST(the_check_catches_each_kind_of_fault) {
    struct problem problem = usual_problem(4, QUEEN);
    struct marks *const marks = no_marks();
    const struct solving task = {.board = &problem, .marks = marks};
    const struct solution good = {{1, 3, 0, 2}, 4, 4}, mirrored = {{2, 0, 3, 1}, 4, 4};
    ck_assert(is_sound(&task, &good) && is_sound(&task, &mirrored));
    ck_assert(!is_sound(&task, &(struct solution){{1, 3, 2, 0}, 4, 4}));
    ck_assert(!is_sound(&task, &(struct solution){{1, 3, 0, 9}, 4, 4}));
    ck_assert(!is_sound(&task, &(struct solution){{1, 3, 0, NO_PIECE}, 4, 4}));
    ck_assert(!is_sound(&task, &(struct solution){{1, 3, 0, 2}, 4, 3}));
    add_square(&marks->given, (struct square){0, 1});
    ck_assert(is_sound(&task, &good) && !is_sound(&task, &mirrored));
    problem.piece = SUPERQUEEN;
    ck_assert(!is_sound(&task, &good));
    problem.piece = QUEEN;
    add_square(&marks->blocked, (struct square){3, 2});
    ck_assert(!is_sound(&task, &good));
    free(marks);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_LONG_LOOP(tests, the_exact_search_agrees_with_the_row_by_row_one, 0, 64);
    tcase_add_loop_test(tests, the_local_search_never_breaks_a_rule, 0, 4);
    tcase_add_test(tests, the_check_catches_each_kind_of_fault);
}
