// Halves on marked boards, against the oracle and the rules of docs/methods/halves.md.
#include "base/subsets.h"
#include "method/halves/halves.h"
#include "method/marked.h"
#include "method/registry.h"
#include "oracle.h"

#define PLAN(second) ((struct scheme){&halves_method, 1, (enum variant)(second), true})

enum { LARGEST_WHOLE = 12, MOST_CASES = 924 };

static struct piece random_piece(struct random *random) {
    const int far = 1 + random_below(random, LONGEST_LEAP);
    return far == 1 ? QUEEN : (struct piece){1 + random_below(random, far - 1), far, false};
}

// The four symmetries that turn columns into rows, in the page's order.
static void exchange(int n, int which, int *row, int *column) {
    const int old_row = *row;
    *row = which / 2 ? n - 1 - *column : *column;
    *column = which % 2 ? n - 1 - old_row : old_row;
}

// The tallies of all the cases, as the page's rules make them from the oracle's solutions.
struct tallies {
    bool second_plan;
    int exchange, column; // for a plan that is reweighed; else the first is -1
    uint64_t solutions, by_case[MOST_CASES];
};

static uint64_t case_of(int n, uint32_t columns) {
    uint64_t index = 0;
    for (uint32_t lower = 0; lower < columns; lower++)
        index += bit_count(lower) == n / 2;
    return index;
}

static bool add_solution(void *context, const struct placement *solution) {
    struct tallies *const tallies = context;
    const int n = solution->n, start = n - n / 2;
    uint32_t bottom_columns = 0, right_rows = 0;
    for (int row = 0; row < n; row++) {
        bottom_columns |= row >= start ? bit_at(solution->column[row]) : 0;
        right_rows |= solution->column[row] >= start ? bit_at(row) : 0;
    }
    tallies->solutions++;
    if (tallies->exchange < 0) {
        const bool odd = bit_count(bottom_columns >> start) % 2;
        tallies->by_case[case_of(n, odd != tallies->second_plan ? right_rows : bottom_columns)]++;
        return true;
    }
    uint64_t weight = !has_bit(bottom_columns, tallies->column);
    for (int from = start; from < n; from++) {
        int row = from, column = tallies->column;
        exchange(n, tallies->exchange, &row, &column);
        weight += solution->column[row] == column;
    }
    tallies->by_case[case_of(n, bottom_columns)] += weight;
    return true;
}

// Returns the number of solutions.
static uint64_t assert_every_case(const struct problem *problem, struct tallies *tallies) {
    const struct scheme scheme = PLAN(tallies->second_plan);
    const atomic_bool never = false;
    visit_solutions(problem, add_solution, tallies);
    if (has_closed_line(problem))
        return 0;
    const uint64_t cases = halves_method.size(problem, scheme).cases;
    ck_assert_uint_eq(cases, binomial(problem->n, problem->n / 2));
    // The plain counter, and then each kernel with and without stress.
    for (int way = -1; way < 0 || available_kernel(way / 2); way++) {
        const struct counter *const counter = counter_of(&halves_method, way < 0);
        void *const state = counter->create(&(struct counter_setup){
            problem, &never, scheme, available_kernel(way / 2), way % 2 == 1});
        ck_assert_ptr_nonnull(state);
        u128 total = 0;
        for (uint64_t index = 0; index < cases; index++) {
            u128 tally = 0;
            ck_assert(counter->add_case(state, index, &tally));
            if (tally != tallies->by_case[index])
                ASSERT_COUNT(tally, tallies->by_case[index]);
            total += tally;
        }
        counter->destroy(state);
        ASSERT_COUNT(total, tallies->solutions);
    }
    return tallies->solutions;
}

// Each board has a blocked square in the top row, and none of its images, so it has no symmetry.
START_TEST(cases_of_lopsided_boards_follow_the_rules) {
    struct random random = random_stream(_i);
    const int n = _i / 2;
    for (int found = 0; found < 3;) {
        struct problem problem = usual_problem(n, n < 9 ? QUEEN : random_piece(&random));
        problem.blocked[0] = bit_at_64(1);
        if (n >= 8 && found == 1)
            problem.given[n / 2] = bit_at_64(random_below(&random, 2) ? 1 : n - 1);
        for (int i = 0; found == 2 && i < n; i++)
            problem.blocked[1 + random_below(&random, n - 2)] |=
                bit_at_64(1 + random_below(&random, n - 2));
        struct tallies tallies = {.second_plan = _i % 2, .exchange = -1};
        found += assert_every_case(&problem, &tallies) > 0;
    }
}
END_TEST

// One square of the top row is blocked, with its images. That leaves the middle column, or the
// left of the two, to be reweighed.
START_TEST(cases_of_symmetric_boards_follow_the_rules) {
    const int n = _i / 4;
    struct problem problem = usual_problem(n, QUEEN);
    for (int turn = 0, row = 0, column = 1; turn < 4; turn++) {
        problem.blocked[row] |= bit_at_64(column);
        exchange(n, _i % 4, &row, &column);
    }
    // The two quarter turns keep the same boards, and the first is taken.
    struct tallies first = {.exchange = -1};
    struct tallies second = {true, _i % 4 == 2 ? 1 : _i % 4, (n - 1) / 2, 0, {0}};
    ck_assert(assert_every_case(&problem, &first) > 0);
    assert_every_case(&problem, &second);
}
END_TEST

static unsigned weigh_one(const struct placement *solution) { return solution != NULL; }

// The board on which a case's bottom half is confined to its columns.
static struct problem confined(struct problem problem, uint32_t columns) {
    for (int row = 0; row < problem.n; row++)
        problem.blocked[row] |= row >= problem.n - problem.n / 2 ? ~columns : columns;
    return problem;
}

// This counts twice n, plus one for the second plan.
START_TEST(a_rehearsal_has_solutions_and_both_counters_agree) {
    struct random random = random_stream(_i);
    const struct scheme scheme = PLAN(_i % 2);
    struct problem problem = usual_problem(_i / 2, _i < 50 ? random_piece(&random) : SUPERQUEEN);
    problem.given[0] = problem.blocked[1] = 1;
    const uint64_t index = halves_method.rehearsal(&problem, scheme);
    u128 expected[MAX_TALLY] = {0};
    count_plainly(scheme, &problem, index, expected);
    ck_assert(expected[0] > 0);
    assert_tuned_case(scheme, &problem, index, expected);
}
END_TEST

// A word has no bits for the lines of the last column, so a middle queen there takes its own path.
START_TEST(the_middle_queen_may_be_anywhere) {
    struct random random = random_stream(_i);
    const int n = 17 + 2 * (_i % 2), middle = _i / 2 * (n - 1) / 2;
    u128 expected[MAX_TALLY] = {0};
    while (!expected[0]) {
        struct problem problem = usual_problem(n, random_piece(&random));
        problem.blocked[0] = bit_at_64(1);
        problem.blocked[n / 2] = low_bits(n) ^ bit_at(middle);
        const uint64_t index = random_bits(&random) % binomial(n, n / 2);
        const uint32_t columns = nth_subset(n, n / 2, index);
        const struct problem one_case = confined(problem, columns);
        expected[0] = weigh_solutions(&one_case, weigh_one);
        assert_case(PLAN(bit_count(columns >> (n / 2 + 1)) % 2), &problem, index, expected);
    }
}
END_TEST

// 22 superqueens, with pieces given in the first rows or some tenths of the squares blocked.
START_TEST(only_boards_that_are_open_enough_go_to_halves) {
    static const struct {
        int given, tenths_blocked;
        bool halves;
    } boards[] = {{1, 0, true}, {0, 1, true}, {4, 0, false}, {0, 4, false}};
    struct problem problem = usual_problem(22, SUPERQUEEN);
    for (int row = 0; row < boards[_i].given; row++)
        problem.given[row] = bit_at_64(3 * row);
    for (int square = 0; square < 22 * 22; square++)
        if (square % 10 < boards[_i].tenths_blocked)
            problem.blocked[square / 22] |= bit_at_64(square % 22);
    ck_assert((fastest_method(&problem) == &halves_method) == boards[_i].halves);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_boards_that_are_open_enough_go_to_halves, 0, 4);
    // This counts twice n, plus one for the second plan; the next, four times n plus the symmetry.
    ADD_LONG_LOOP(tests, cases_of_lopsided_boards_follow_the_rules, 2 * 4, 2 * LARGEST_WHOLE + 2);
    ADD_LONG_LOOP(tests, cases_of_symmetric_boards_follow_the_rules, 4 * 8, 4 * 10);
    ADD_LONG_LOOP(tests, the_middle_queen_may_be_anywhere, 0, 6);
    ADD_LONG_LOOP(tests, a_rehearsal_has_solutions_and_both_counters_agree, 2 * 22,
                  2 * HALVES_MAX_N + 2);
}
