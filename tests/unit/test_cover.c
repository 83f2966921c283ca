#include "method/cover/cover.h"
#include "method/cover/plan/cases.h"
#include "oracle.h"
#include "plan/plan.h"

#include <stdlib.h>
#include <string.h>

enum { LEAP_SHAPES = LONGEST_LEAP * (LONGEST_LEAP - 1) / 2, PIECES = 1 + 2 * LEAP_SHAPES };

// The queen, the leapers, and then the riders.
static struct piece nth_piece(int index) {
    if (index == 0)
        return QUEEN;
    struct piece piece = {1 + (index - 1) % LEAP_SHAPES, 2, index > LEAP_SHAPES};
    for (; piece.near >= piece.far; piece.far++)
        piece.near -= piece.far - 1;
    return piece;
}

static struct problem problem_on(enum board board, int n, struct piece piece) {
    struct problem problem = usual_problem(n, piece);
    problem.board = board;
    return problem;
}

static struct scheme scheme_of(int variant) {
    return (struct scheme){&cover_method, 1, variant % 2 ? VARIANT_SECOND : VARIANT_FIRST, false};
}

static unsigned weigh_one(const struct placement *solution) { return solution != NULL; }

static u128 count_whole(const struct counter *counter, struct counter_setup setup) {
    const atomic_bool never = false;
    setup.cancel = &never;
    const struct plan_size size = cover_method.size(setup.problem, setup.scheme);
    void *const state = counter->create(&setup);
    ck_assert_ptr_nonnull(state);
    u128 tally = 0;
    bool counted = true;
    for (uint64_t index = 0; index < size.cases; index++)
        counted &= counter->add_case(state, index, &tally);
    counter->destroy(state);
    ck_assert(counted && tally % size.divisor == 0);
    return tally / size.divisor;
}

static void assert_count(const struct counter *counter, struct counter_setup setup, u128 expected) {
    const u128 found = count_whole(counter, setup);
    ck_assert_msg(
        found == expected, "%s, plan %d, on %s%s: %s, not %s", encode_problem(setup.problem).text,
        1 + (int)setup.scheme.variant, setup.kernel ? setup.kernel->name : "the plain counter",
        setup.stress ? " under stress" : "", decimal(found).digits, decimal(expected).digits);
}

// Both plans in every version, on the plain counter and on every kernel, by turns under stress.
static void assert_whole(const struct problem *problem, u128 expected) {
    const struct scheme schemes[] = {scheme_of(0), scheme_of(1),
                                     current_scheme(&cover_method, problem, VARIANT_SECOND)};
    for (int plan = 0; plan <= schemes[2].version; plan++) {
        struct counter_setup setup = {.problem = problem, .scheme = schemes[plan]};
        assert_count(&cover_plain, setup, expected);
        for (int k = 0; (setup.kernel = available_kernel(k)); k++) {
            setup.stress = (problem->n + plan + k) % 2;
            assert_count(&cover_tuned, setup, expected);
        }
    }
}

static void assert_as_backtracking(const struct problem *problem) {
    assert_whole(problem, weigh_solutions(problem, weigh_one));
}

START_TEST(flat_boards_agree_with_backtracking) {
    for (int n = cover_method.smallest_n; n <= 11; n++) {
        const struct problem problem = problem_on(BOARD_FLAT, n, nth_piece(_i));
        assert_as_backtracking(&problem);
    }
}
END_TEST

// On the smallest of these, leaps wrap onto each other and onto the queen's lines.
START_TEST(tori_agree_with_backtracking) {
    for (int n = cover_method.smallest_n; n <= 13; n += n == 7 ? 1 : n == 8 ? 3 : 2) {
        const struct problem problem = problem_on(BOARD_TORUS, n, nth_piece(_i));
        assert_as_backtracking(&problem);
    }
}
END_TEST

// Shifting a row's piece along its row permutes the solutions, so one square has an nth of them.
static void assert_as_from_one_square(int n, struct piece piece) {
    const struct problem problem = problem_on(BOARD_TORUS, n, piece);
    struct problem marked = problem;
    marked.given[n / 2] = 1;
    const u128 share =
        count_whole(&cover_tuned, (struct counter_setup){.problem = &marked,
                                                         .scheme = scheme_of(0),
                                                         .kernel = available_kernel(0)});
    ck_assert(share > 0);
    assert_whole(&problem, share * (unsigned)n);
}

// A torus of 25 has steps that are no units, and so has smaller classes and more symmetric
// solutions.
START_TEST(affine_classes_agree_with_a_search_that_has_none) {
    static const struct {
        int n;
        struct piece piece;
    } tori[] = {{17, {1, 2, false}}, {17, {3, 5, false}}, {17, {1, 4, true}},
                {19, {2, 5, true}},  {25, {1, 6, true}},  {17, {2, 6, false}}};
    assert_as_from_one_square(tori[_i].n, tori[_i].piece);
}
END_TEST

// A007705
START_TEST(toroidal_queens_are_as_published) {
    const struct problem small = problem_on(BOARD_TORUS, _i ? 19 : 17, QUEEN);
    assert_whole(&small, _i ? 820496 : 140692);
}
END_TEST

struct draw {
    struct random *random;
    struct placement chosen;
    int seen;
};

static bool draw_solution(void *context, const struct placement *solution) {
    struct draw *const draw = context;
    if (random_below(draw->random, ++draw->seen) == 0)
        draw->chosen = *solution;
    return true;
}

// Random marks leave most small boards no solution, so these spare one if there is any.
START_TEST(marked_boards_agree_with_backtracking) {
    struct random random = random_stream(_i);
    const enum board board = _i % 2 ? BOARD_TORUS : BOARD_FLAT;
    const int n = board == BOARD_TORUS ? 11 + 2 * random_below(&random, 2) : 9 + _i / 2 % 3;
    struct problem problem = problem_on(board, n, nth_piece(_i / 2));
    struct draw draw = {.random = &random};
    visit_solutions(&problem, draw_solution, &draw);
    for (int marks = 1 + random_below(&random, 2 * n); marks > 0; marks--) {
        const int row = random_below(&random, n), column = random_below(&random, n);
        if (draw.seen && draw.chosen.column[row] == column)
            problem.given[row] = bit_at_64(column);
        else
            problem.blocked[row] |= bit_at_64(column);
    }
    assert_as_backtracking(&problem);
}
END_TEST

// A line of slope 2 solves any torus that is prime to 6, and the flat board with it.
START_TEST(large_marked_boards_agree_with_backtracking) {
    static const int sizes[] = {23, 25, 29, 31, 35, 37};
    struct random random = random_stream(_i);
    const int n = sizes[_i / 2], free_rows = _i % 2 ? n / 2 + 6 : n / 3 + 7;
    struct problem problem = problem_on(_i % 2 ? BOARD_TORUS : BOARD_FLAT, n, QUEEN);
    for (int given = 0; given < n - free_rows;) {
        const int row = random_below(&random, n);
        given += !problem.given[row];
        problem.given[row] = bit_at_64(2 * row % n);
    }
    for (int row = 0; row < n; row++)
        problem.blocked[row] = bit_at_64(random_below(&random, n)) & ~bit_at_64(2 * row % n);
    const u128 expected = weigh_solutions(&problem, weigh_one);
    ck_assert(expected > 0);
    assert_whole(&problem, expected);
}
END_TEST

START_TEST(a_full_board_counts_once) {
    struct problem problem = problem_on(_i ? BOARD_TORUS : BOARD_FLAT, MAX_N, QUEEN);
    for (int row = 0; row < MAX_N; row++)
        problem.given[row] = bit_at_64(2 * row % MAX_N);
    assert_whole(&problem, 1);
}
END_TEST

// Cases that have solutions, and that the plain counter can afford.
static const struct {
    int n;
    enum board board;
    struct piece piece;
    int variant;
    uint64_t index;
} large_cases[] = {
    {31, BOARD_TORUS, {0, 0, false}, 0, 76673},
    {31, BOARD_TORUS, {2, 5, false}, 1, 867147},
    {35, BOARD_TORUS, {0, 0, false}, 0, 1258608939},
    {35, BOARD_TORUS, {1, 2, false}, 1, 1620986276},
    {35, BOARD_TORUS, {1, 6, true}, 0, 844},
    {32, BOARD_FLAT, {1, 2, true}, 1, 2461359},
    {33, BOARD_FLAT, {1, 3, true}, 0, 4677517332},
    {37, BOARD_TORUS, {0, 0, false}, 1, 42332451333},
    {37, BOARD_TORUS, {1, 2, false}, 0, 24711761014},
};

START_TEST(large_cases_agree_with_the_plain_counter) {
    const struct problem problem =
        problem_on(large_cases[_i].board, large_cases[_i].n, large_cases[_i].piece);
    const struct scheme scheme = scheme_of(large_cases[_i].variant);
    u128 expected[MAX_TALLY];
    count_plainly(scheme, &problem, large_cases[_i].index, expected);
    ck_assert(expected[0] > 0);
    assert_tuned_case(scheme, &problem, large_cases[_i].index, expected);
}
END_TEST

START_TEST(a_rehearsal_is_never_empty) {
    const struct scheme scheme = scheme_of(_i);
    struct problem problem = problem_on(_i < 2 ? BOARD_TORUS : BOARD_FLAT, 35, SUPERQUEEN);
    const uint64_t index = cover_method.rehearsal(&problem, scheme);
    const atomic_bool never = false;
    void *const state = cover_tuned.create(
        &(struct counter_setup){&problem, &never, scheme, available_kernel(0), false});
    u128 tally = 0;
    ck_assert(state && cover_tuned.add_case(state, index, &tally) && tally > 0);
    cover_tuned.destroy(state);
}
END_TEST

// If both plans opened alike, a double check would repeat the first count's faults.
START_TEST(the_plans_have_different_tallies) {
    struct problem problem = problem_on(_i ? BOARD_FLAT : BOARD_TORUS, _i ? 11 : 19, QUEEN);
    problem.blocked[0] = _i == 2 ? 8 : 0;
    int alike = 0, used = 0;
    for (uint64_t index = 0; index < 24; index++) {
        u128 tallies[2][MAX_TALLY];
        for (int variant = 0; variant < 2; variant++)
            count_plainly(scheme_of(variant), &problem, index, tallies[variant]);
        used += tallies[0][0] > 0;
        alike += tallies[0][0] > 0 && tallies[0][0] == tallies[1][0];
    }
    ck_assert_msg(used >= 4 && 3 * alike <= used, "%d of %d cases are alike", alike, used);
}
END_TEST

// Opening a problem's cases takes too long to do it for each of them.
static struct {
    struct problem problem;
    struct cover_cases *cases;
} opened;

static uint64_t part_meaning(uint64_t index, int part) {
    struct opening opening;
    if (!open_case(opened.cases, index, part, &opening))
        return 0;
    uint64_t print = scramble(opening.weight + ((uint64_t)opening.class_index << 32));
    for (int i = 0; i < opening.position.placed; i++)
        print = scramble(print + opening.position.piece[i]);
    for (int row = 0; row < opened.problem.n; row++)
        print = scramble(print + opening.barred[row]);
    return print;
}

static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    if (!opened.cases || opened.cases->scheme.variant != scheme.variant ||
        opened.cases->scheme.version != scheme.version || !same_problem(&opened.problem, problem)) {
        free_cases(opened.cases);
        opened.problem = *problem;
        opened.cases = new_cases(&opened.problem, scheme);
        ck_assert_ptr_nonnull(opened.cases);
    }
    uint64_t print = 0;
    for (int part = 0; part < opened.cases->parts; part++)
        print = 3 * print + part_meaning(index, part);
    return print;
}

// The fingerprints are of the openings themselves: their pieces, barred squares, class and weight.
START_TEST(released_plans_are_unchanged) {
    assert_released_plans(&cover_method, meaning);
    free_cases(opened.cases);
    opened.cases = NULL;
}
END_TEST

// The release's tuned counter found these tallies, and its plain counter confirmed them. For
// version 2 the same was done by the counters that introduced it.
static const struct pinned_tally pinned[] = {
    {"n=29 pieces=29 piece=queen board=torus question=count given=0,2 blocked=0,0,f00", 1,
     VARIANT_FIRST, 13419447, 586},
    {"n=29 pieces=29 piece=queen board=torus question=count given=0,2 blocked=0,0,f00", 1,
     VARIANT_SECOND, 13419447, 391},
    {"n=29 pieces=29 piece=queen board=torus question=count given=0,2 blocked=0,0,f00", 2,
     VARIANT_SECOND, 6465243, 1032},
    {"n=29 pieces=29 piece=queen board=torus question=count", 1, VARIANT_FIRST, 8570, 376768},
    {"n=29 pieces=29 piece=queen board=torus question=count", 1, VARIANT_SECOND, 19931, 188384},
    {"n=30 pieces=30 piece=queen+rider:1,2 board=plain question=count", 1, VARIANT_FIRST, 3305824,
     48},
    {"n=30 pieces=30 piece=queen+rider:1,2 board=plain question=count", 1, VARIANT_SECOND, 2876221,
     48},
};

START_TEST(pinned_cases_keep_their_tallies) { assert_pinned_tally(&cover_method, pinned[_i]); }
END_TEST

START_TEST(the_largest_board_takes_no_more_memory_than_is_stated) {
    const struct problem problem = problem_on(BOARD_TORUS, MAX_N, SUPERQUEEN);
    const struct counter *const counter = _i ? &cover_plain : &cover_tuned;
    const uint64_t index = 24711761014;
    const struct scheme scheme = scheme_of(0);
    const uint64_t before = peak_memory();
    const atomic_bool never = false;
    void *const state = counter->create(
        &(struct counter_setup){&problem, &never, scheme, available_kernel(0), false});
    u128 tally = 0;
    ck_assert(state && counter->add_case(state, index, &tally) && tally > 0);
    counter->destroy(state);
    ck_assert_uint_le(peak_memory() - before, counter->memory_needed(&problem));
    ck_assert_uint_le(peak_memory(), 64 << 20);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pinned_cases_keep_their_tallies, 0,
                        (int)(sizeof pinned / sizeof *pinned));
    if (LOOP_STRIDE == 1) // the sanitizers' own memory would be measured
        tcase_add_loop_test(tests, the_largest_board_takes_no_more_memory_than_is_stated, 0, 2);
    ADD_LONG_LOOP(tests, toroidal_queens_are_as_published, 0, 2);
    ADD_LONG_LOOP(tests, flat_boards_agree_with_backtracking, 0, PIECES);
    ADD_LONG_LOOP(tests, tori_agree_with_backtracking, 0, PIECES);
    ADD_LONG_LOOP(tests, affine_classes_agree_with_a_search_that_has_none, 0, 6);
    ADD_LONG_LOOP(tests, marked_boards_agree_with_backtracking, 0, 2 * PIECES);
    ADD_LONG_LOOP(tests, large_marked_boards_agree_with_backtracking, 0, 12);
    tcase_add_loop_test(tests, a_full_board_counts_once, 0, 2);
    ADD_LONG_LOOP(tests, large_cases_agree_with_the_plain_counter, 0,
                  (int)(sizeof large_cases / sizeof *large_cases));
    tcase_add_loop_test(tests, a_rehearsal_is_never_empty, 0, 4);
    tcase_add_loop_test(tests, the_plans_have_different_tallies, 0, 3);
    if (LOOP_STRIDE == 1) // it opens over a hundred thousand cases
        tcase_add_test(tests, released_plans_are_unchanged);
}
