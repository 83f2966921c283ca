// The sieve, on every kernel: whole boards against backtracking, and single cases up to n = 32
// against the plain counter.
#include "base/subsets.h"
#include "method/registry.h"
#include "method/sieve/cases.h"
#include "method/sieve/sieve.h"
#include "oracle.h"
#include "plan/plan.h"

#include <string.h>

static struct problem decoded(const char *text) {
    struct problem problem;
    ck_assert_msg(decode_problem(text, &problem), "%s", text);
    return problem;
}

static struct piece random_piece(struct random *random) {
    const int kind = random_below(random, 4), far = 2 + random_below(random, LONGEST_LEAP - 1);
    const struct piece other = {1 + random_below(random, far - 1), far, kind == 3};
    return kind == 0 ? QUEEN : kind == 1 ? SUPERQUEEN : other;
}

static void block_at_random(struct problem *problem, int percent, struct random *random) {
    for (int row = 0; row < problem->n; row++)
        for (int column = 0; column < problem->n; column++)
            if (random_below(random, 100) < percent && !has_bit(problem->given[row], column))
                problem->blocked[row] |= bit_at_64(column);
}

// Gives up to two pieces that leave each other alone.
static void give_at_random(struct problem *problem, struct random *random) {
    const int n = problem->n;
    const struct square a = {random_below(random, n), random_below(random, n)};
    const struct square b = {random_below(random, n), random_below(random, n)};
    problem->given[a.row] = bit_at_64(a.column);
    if (attack_between(problem, a, b) == ATTACK_NONE)
        problem->given[b.row] = bit_at_64(b.column);
}

static u128 by_backtracking(const struct problem *problem) {
    struct rules rules;
    work_out_rules(problem, &rules);
    return search_placements(&(struct search){.rules = &rules});
}

// Adds up a plan's cases. `print` gets a number that depends on their tallies, but not their order.
static void count_whole(const struct counter *counter, struct counter_setup setup,
                        u128 total[MAX_TALLY], uint64_t *print) {
    const atomic_bool never = false;
    setup.cancel = &never;
    const struct plan plan = make_plan(setup.problem, setup.scheme);
    void *const state = counter->create(&setup);
    ck_assert_ptr_nonnull(state);
    memset(total, 0, MAX_TALLY * sizeof *total);
    *print = 0;
    bool counted = true;
    for (uint64_t index = 0; index < plan.cases; index++) {
        const u128 before = tally_count(setup.problem, total);
        counted &= counter->add_case(state, index, total);
        *print += scramble((uint64_t)(tally_count(setup.problem, total) - before));
    }
    ck_assert(counted);
    counter->destroy(state);
}

START_TEST(every_k_of_any_small_problem_agrees_with_backtracking) {
    struct random random = random_stream(_i);
    struct problem problem = usual_problem(1 + _i % 9, random_piece(&random));
    problem.board = random_below(&random, 3) ? BOARD_FLAT : BOARD_TORUS;
    problem.pieces = random_below(&random, 2) * random_below(&random, problem.n + 1);
    problem.range_length = problem.n + 2 - problem.pieces; // its last k is too many
    if (_i % 4 == 1)
        give_at_random(&problem, &random);
    if (_i % 2)
        block_at_random(&problem, random_below(&random, 30), &random);
    u128 expected[MAX_TALLY] = {0}, found[MAX_TALLY];
    for (int entry = 0; entry < problem.range_length; entry++) {
        const struct problem single = problem_of_entry(&problem, entry);
        expected[entry] = by_backtracking(&single);
    }
    for (enum variant variant = VARIANT_FIRST; variant <= VARIANT_SECOND; variant++) {
        struct counter_setup setup = {.problem = &problem,
                                      .scheme = current_scheme(&sieve_method, &problem, variant)};
        uint64_t plain_print, print;
        count_whole(&sieve_plain, setup, found, &plain_print);
        for (int entry = 0; entry < MAX_TALLY; entry++)
            ASSERT_COUNT(found[entry], expected[entry]);
        for (int i = 0; (setup.kernel = available_kernel(i / 2)); i++) {
            setup.stress = i % 2;
            count_whole(&sieve_tuned, setup, found, &print);
            ck_assert_msg(memcmp(found, expected, sizeof found) == 0 && print == plain_print,
                          "%s on %s", encode_problem(&problem).text, setup.kernel->name);
        }
    }
}
END_TEST

// The case is one of the empty board, with its weights, and the board is then thinned.
START_TEST(thinned_cases_of_large_boards_agree_with_the_plain_counter) {
    struct random random = random_stream(_i);
    struct problem whole = usual_problem(SIEVE_MAX_N - _i % 19, random_piece(&random));
    whole.board = _i % 3 ? BOARD_FLAT : BOARD_TORUS;
    whole.pieces = 1 + _i % 7;
    const struct scheme scheme = current_scheme(&sieve_method, &whole, (enum variant)(_i % 2));
    const struct plan plan = make_plan(&whole, scheme);
    struct sieve_plan cases;
    make_sieve_plan(&whole, scheme, &cases);
    struct problem problem;
    uint64_t index;
    struct sieve_case which;
    do {
        problem = whole;
        index = random_bits(&random) % plan.cases;
    } while (!open_sieve_case(&cases, index, &which) ||
             !thin_out(&problem, scheme, index, whole.pieces > 3 ? 20000 : 1, &random));
    u128 expected[MAX_TALLY];
    count_plainly(scheme, &problem, index, expected);
    assert_case(scheme, &problem, index, expected);
}
END_TEST

// The number of a case of the first plan, on a board with no given piece.
static uint64_t case_number(int n, int top_pieces, int cut, uint32_t top_columns) {
    uint64_t number = (uint64_t)(cut - top_pieces) * binomial(n, top_pieces);
    for (int i = 1; top_columns; top_columns &= top_columns - 1)
        number += binomial(lowest_index(top_columns), i++);
    return number;
}

// A few squares are opened around the solution whose columns are 1, 3, 5, ..., 0, 2, 4, ...
START_TEST(nearly_full_boards_agree_with_the_plain_counter) {
    enum { N = 30 };
    struct random random = random_stream(_i);
    struct problem problem = usual_problem(N, QUEEN);
    problem.pieces = N - _i;
    block_at_random(&problem, 90, &random);
    const int top_pieces = (problem.pieces + 1) / 2;
    uint32_t top_columns = 0;
    for (int row = 0; row < N; row++) {
        const int column = (2 * row + 1) % (N + 1);
        problem.blocked[row] &= ~bit_at_64(column);
        top_columns |= row < top_pieces ? bit_at(column) : 0;
    }
    const struct scheme scheme = current_scheme(&sieve_method, &problem, VARIANT_FIRST);
    const uint64_t index = case_number(N, top_pieces, top_pieces + _i / 2, top_columns);
    u128 expected[MAX_TALLY];
    count_plainly(scheme, &problem, index, expected);
    ck_assert(expected[0] > 0);
    assert_case(scheme, &problem, index, expected);
}
END_TEST

// The plain counter found these tallies. Between them the cases have several blocks, a prefix, a
// word with all 64 squares, and bottoms with hundreds of squares.
static const struct pinned_tally pinned[] = {
    {"n=15 pieces=12 piece=queen board=plain question=count", 1, VARIANT_FIRST, 16268, 11310748},
    {"n=16 pieces=15 piece=queen board=plain question=count", 1, VARIANT_SECOND, 18421, 126904},
    {"n=18 pieces=8 piece=queen board=plain question=count", 1, VARIANT_FIRST, 31111, 218437096},
    {"n=29 pieces=7 piece=superqueen board=torus question=count", 1, VARIANT_SECOND, 546261,
     52772677442},
    {"n=30 pieces=6 piece=superqueen board=plain question=count", 1, VARIANT_FIRST, 95192,
     1386229184},
    {"n=32 pieces=7 piece=queen+rider:1,2 board=plain question=count", 1, VARIANT_SECOND, 932900,
     4973266316},
    {"n=32 pieces=6 piece=superqueen board=plain question=count blocked=1", 1, VARIANT_FIRST, 7449,
     16175437},
    {"n=32 pieces=6 piece=queen board=plain question=count", 1, VARIANT_SECOND, 67259, 1443854922},
    {"n=20 pieces=8 piece=queen board=plain question=count", 1, VARIANT_FIRST, 59917, 987221936},
};

START_TEST(pinned_cases_keep_their_tallies) { assert_pinned_tally(&sieve_method, pinned[_i]); }
END_TEST

static const char *const symmetric_problems[] = {
    "n=8 pieces=1 piece=queen board=plain question=count",
    "n=8 pieces=2 piece=queen board=plain question=count",
    "n=9 pieces=3 piece=superqueen board=plain question=count",
    "n=8 pieces=4 piece=queen board=plain question=count",
    "n=9 pieces=9 piece=queen board=plain question=count",
    "n=9 pieces=5 piece=queen board=torus question=count",
    "n=10 pieces=6 piece=queen board=torus question=count",
    "n=9 pieces=2 piece=queen board=plain question=count given=0,0,0,0,10",
    "n=9 pieces=6 piece=queen board=plain question=count given=0,0,0,0,10",
    "n=7 pieces=4 piece=queen board=torus question=count given=1",
    "n=6 pieces=0 most_pieces=6 piece=queen board=plain question=count blocked=21,0,0,0,0,21",
};

START_TEST(the_second_plan_has_other_tallies_and_the_same_sum) {
    const struct problem problem = decoded(symmetric_problems[_i]);
    u128 totals[2][MAX_TALLY];
    uint64_t prints[2];
    for (enum variant variant = VARIANT_FIRST; variant <= VARIANT_SECOND; variant++)
        count_whole(
            &sieve_tuned,
            (struct counter_setup){.problem = &problem,
                                   .scheme = current_scheme(&sieve_method, &problem, variant),
                                   .kernel = available_kernel(0)},
            totals[variant], &prints[variant]);
    ck_assert(memcmp(totals[0], totals[1], sizeof totals[0]) == 0);
    ck_assert(prints[0] != prints[1]);
}
END_TEST

static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    struct sieve_plan plan;
    struct sieve_case which;
    make_sieve_plan(problem, scheme, &plan);
    if (!open_sieve_case(&plan, index, &which))
        return 0;
    const int numbers[] = {which.entry, which.top_pieces, which.bottom_pieces,
                           which.cut,   which.last_cut,   (int)which.weight};
    uint64_t print = which.top_columns;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        print = scramble(print) + (uint64_t)numbers[i];
    for (int level = 0; level < plan.n; level++)
        print =
            scramble(print) + 4 * (uint64_t)plan.row[level] + level_weight(&plan, &which, level);
    return print;
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&sieve_method, meaning); }
END_TEST

static const struct {
    const char *problem, *method;
} choices[] = {
    {"n=18 pieces=8 piece=queen board=plain question=count", "sieve"},
    {"n=32 pieces=4 piece=superqueen board=plain question=count", "sieve"},
    {"n=20 pieces=19 piece=superqueen board=torus question=count", "sieve"},
    {"n=16 pieces=9 piece=queen board=plain question=count given=4 blocked=0,ff", "sieve"},
    {"n=3 pieces=3 most_pieces=3 piece=queen board=plain question=count", "sieve"},
    {"n=32 pieces=3 piece=queen board=plain question=count", "backtrack"},
    {"n=8 pieces=5 piece=queen board=plain question=count", "backtrack"},
    {"n=16 pieces=4 piece=queen board=plain question=count given=4", "backtrack"},
    {"n=26 pieces=22 piece=queen+rider:1,2 board=torus question=count", "backtrack"},
    {"n=33 pieces=5 piece=queen board=torus question=count", "backtrack"},
};

START_TEST(it_is_the_default_only_where_it_beats_backtracking) {
    const struct problem problem = decoded(choices[_i].problem);
    ck_assert(fastest_method(&problem) == method_named(choices[_i].method));
}
END_TEST

// Seven pieces on nine levels make the longest list. The bottom keeps one square in a row.
START_TEST(the_longest_list_stays_within_the_estimate) {
    struct problem problem = usual_problem(SIEVE_MAX_N, QUEEN);
    problem.pieces = 13;
    for (int row = 9; row < SIEVE_MAX_N; row++)
        problem.blocked[row] = low_bits_64(SIEVE_MAX_N) ^ bit_at_64(2 * row % 31);
    const struct scheme scheme = current_scheme(&sieve_method, &problem, VARIANT_FIRST);
    const atomic_bool never = false;
    const uint64_t before = peak_memory();
    void *const state = sieve_tuned.create(
        &(struct counter_setup){&problem, &never, scheme, available_kernel(0), false});
    u128 tally = 0;
    ck_assert(state && sieve_tuned.add_case(state, case_number(32, 7, 9, 0x42108421), &tally));
    sieve_tuned.destroy(state);
    ck_assert(tally > 0);
    ck_assert_uint_le(peak_memory() - before, sieve_tuned.memory_needed(&problem));
    ck_assert_uint_le(sieve_tuned.memory_needed(&problem), 8 << 20);
}
END_TEST

// Each counter would take centuries over this case.
START_TEST(a_cancelled_case_returns) {
    struct problem problem = usual_problem(SIEVE_MAX_N, QUEEN);
    problem.pieces = 24;
    const struct counter *const counter = counter_of(&sieve_method, _i);
    const atomic_bool cancelled = true;
    void *const state = counter->create(&(struct counter_setup){
        &problem, &cancelled, current_scheme(&sieve_method, &problem, VARIANT_FIRST),
        available_kernel(0), false});
    u128 tally = 0;
    ck_assert(state && counter->add_case(state, case_number(32, 12, 17, 0xFFF), &tally));
    counter->destroy(state);
}
END_TEST

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

void add_tests(TCase *tests) {
    if (LOOP_STRIDE == 1) // the sanitizers' own memory would be measured
        tcase_add_test(tests, the_longest_list_stays_within_the_estimate);
    ADD_LONG_LOOP(tests, every_k_of_any_small_problem_agrees_with_backtracking, 0, 72);
    ADD_LONG_LOOP(tests, thinned_cases_of_large_boards_agree_with_the_plain_counter, 0, 42);
    tcase_add_loop_test(tests, nearly_full_boards_agree_with_the_plain_counter, 0, 4);
    tcase_add_loop_test(tests, pinned_cases_keep_their_tallies, 0, LENGTH(pinned));
    tcase_add_loop_test(tests, the_second_plan_has_other_tallies_and_the_same_sum, 0,
                        LENGTH(symmetric_problems));
    tcase_add_test(tests, released_plans_are_unchanged);
    tcase_add_loop_test(tests, it_is_the_default_only_where_it_beats_backtracking, 0,
                        LENGTH(choices));
    tcase_add_loop_test(tests, a_cancelled_case_returns, 0, 2);
}
