// Single cases of the largest boards, on every kernel, against the plain counter.
#include "method/turns/cases.h"
#include "method/turns/turns.h"
#include "oracle.h"
#include "plan/plan.h"
#include "support.h"

#include <string.h>

static const struct {
    int n;
    enum board board;
    struct piece piece;
    const struct question *question;
    int percent_open; // fewer than all of the squares, where a whole case would take too long
} boards[] = {
    {37, BOARD_FLAT, {0, 0, false}, &quarter_turn_question, 100},
    {36, BOARD_FLAT, {1, 2, false}, &quarter_turn_question, 100},
    {37, BOARD_TORUS, {0, 0, false}, &quarter_turn_question, 100},
    {37, BOARD_FLAT, {0, 0, false}, &symmetric_question, 56},
    {36, BOARD_FLAT, {5, 6, false}, &symmetric_question, 58},
    {24, BOARD_FLAT, {4, 5, true}, &symmetric_question, 100},
    {25, BOARD_TORUS, {0, 0, false}, &shifts_question, 100},
};
enum { BOARDS = sizeof boards / sizeof *boards, CASES = 1, MOST_TRIES = 1000000 };

static void count_case(const struct counter *counter, void *state, uint64_t index, u128 tally[3]) {
    memset(tally, 0, 3 * sizeof *tally);
    ck_assert(state && counter->add_case(state, index, tally));
}

START_TEST(cases_with_solutions_agree_with_the_plain_counter) {
    const int which = _i % BOARDS;
    struct problem whole = usual_problem(boards[which].n, boards[which].piece);
    whole.board = boards[which].board;
    whole.question = boards[which].question;
    const struct plan plan =
        make_plan(&whole, current_scheme(&turns_method, &whole, (enum variant)(_i / BOARDS)));
    struct problem thinned = whole;
    struct random random = random_stream(_i);
    for (int row = 0; row < whole.n / 2; row++)
        for (int column = 0; column < whole.n; column++)
            if (random_below(&random, 100) >= boards[which].percent_open)
                thinned.blocked[row] |= bit_at_64(column);
    const atomic_bool never = false;
    struct counter_setup setup = {.problem = &thinned,
                                  .cancel = &never,
                                  .scheme = plan.scheme,
                                  .kernel = available_kernel(0)};
    void *const plain = turns_plain.create(&setup), *const scout = turns_tuned.create(&setup);
    int compared = 0;
    for (uint64_t place = 0; compared < CASES && place < MOST_TRIES && place < plan.cases;
         place++) {
        const uint64_t index = shuffled_case(&plan, place);
        u128 expected[3], found[3];
        count_case(&turns_tuned, scout, index, found);
        if (!found[0])
            continue;
        compared++;
        count_case(&turns_plain, plain, index, expected);
        for (int kernel = 0; (setup.kernel = available_kernel(kernel)); kernel++) {
            void *const tuned = turns_tuned.create(&setup);
            count_case(&turns_tuned, tuned, index, found);
            turns_tuned.destroy(tuned);
            ck_assert(memcmp(found, expected, sizeof found) == 0);
        }
    }
    ck_assert(compared == CASES);
    turns_plain.destroy(plain);
    turns_tuned.destroy(scout);
}
END_TEST

// Each of the n (n - 3) linear solutions of a prime torus is kept by n - 1 shifts, and no other by
// any.
START_TEST(the_shifts_of_the_largest_torus_keep_its_linear_solutions) {
    struct problem problem = usual_problem(MAX_N, QUEEN);
    problem.board = BOARD_TORUS;
    problem.question = &shifts_question;
    const struct plan plan =
        make_plan(&problem, current_scheme(&turns_method, &problem, VARIANT_FIRST));
    const atomic_bool never = false;
    const struct counter *const counter = _i ? &turns_plain : &turns_tuned;
    void *const state = counter->create(&(struct counter_setup){.problem = &problem,
                                                                .cancel = &never,
                                                                .scheme = plan.scheme,
                                                                .kernel = available_kernel(0)});
    u128 tally[3] = {0};
    // These cases put two pieces in column 0, so they hold nothing but their shift.
    for (uint64_t index = 0; index < (uint64_t)MAX_N * MAX_N; index++)
        ck_assert(state && counter->add_case(state, index, tally));
    counter->destroy(state);
    ASSERT_COUNT(tally[SHIFTS_ENTRY], (u128)MAX_N * (MAX_N - 1) * (MAX_N - 3));
}
END_TEST

static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    const struct turns_case found = find_turns_case(problem, scheme.variant, index);
    uint64_t print =
        scramble((uint64_t)(found.shift.row * 64 + found.shift.column) * 4 + found.weight);
    for (int i = 0; i < found.fixed; i++)
        print = scramble(print + (uint64_t)(found.squares[i].row * 64 + found.squares[i].column));
    return print;
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&turns_method, meaning); }
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, released_plans_are_unchanged);
    ADD_LONG_LOOP(tests, cases_with_solutions_agree_with_the_plain_counter, 0, 2 * BOARDS);
    tcase_add_loop_test(tests, the_shifts_of_the_largest_torus_keep_its_linear_solutions, 0, 2);
}
