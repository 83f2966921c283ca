#include "method/backtrack/backtrack.h"
#include "method/backtrack/cases.h"
#include "method/backtrack/symmetric.h"
#include "oracle.h"

#include <string.h>

#define FIRST ((struct scheme){&backtrack_method, 1, VARIANT_FIRST, false})

#define SECOND ((struct scheme){&backtrack_method, 1, VARIANT_SECOND, false})

#define REGROUPED ((struct scheme){&backtrack_method, 2, VARIANT_SECOND, false})

static struct piece random_piece(struct random *random) {
    const int far = 1 + random_below(random, LONGEST_LEAP);
    return far == 1
               ? QUEEN
               : (struct piece){1 + random_below(random, far - 1), far, random_below(random, 2)};
}

// Holds every case against the plain counter, and adds them up.
static u128 count_every_case(struct scheme scheme, const struct problem *problem) {
    const atomic_bool never = false;
    const struct counter_setup setup = {.problem = problem, .cancel = &never, .scheme = scheme};
    void *const tuned = backtrack_tuned.create(&setup), *const plain =
                                                            backtrack_plain.create(&setup);
    ck_assert(tuned && plain);
    u128 found[MAX_TALLY] = {0}, expected[MAX_TALLY] = {0};
    bool alike = true;
    for (uint64_t index = backtrack_method.size(problem, scheme).cases; alike && index-- > 0;)
        alike = backtrack_tuned.add_case(tuned, index, found) &&
                backtrack_plain.add_case(plain, index, expected) &&
                memcmp(found, expected, sizeof found) == 0;
    ck_assert_msg(alike, "the counters differ on %s", describe_problem(problem).text);
    backtrack_tuned.destroy(tuned);
    backtrack_plain.destroy(plain);
    return tally_count(problem, found);
}

static unsigned one(const struct placement *solution) { return solution != NULL; }

START_TEST(any_piece_on_any_board_agrees_with_the_oracle) {
    struct random random = random_stream(_i);
    struct problem problem = usual_problem(_i % 4 ? 9 + _i % 4 : 13, random_piece(&random));
    problem.board = _i % 4 ? BOARD_FLAT : BOARD_TORUS;
    for (int marks = _i % 3 * 4; marks > 0; marks--)
        problem.blocked[random_below(&random, problem.n)] |=
            bit_at_64(random_below(&random, problem.n));
    if (_i % 5 < 2)
        problem.given[random_below(&random, problem.n)] =
            bit_at_64(random_below(&random, problem.n));
    const u128 found = count_every_case(FIRST, &problem);
    ASSERT_COUNT(found, weigh_solutions(&problem, one));
    ASSERT_COUNT(count_every_case(SECOND, &problem), found);
    ASSERT_COUNT(count_every_case(REGROUPED, &problem), found);
}
END_TEST

START_TEST(the_counters_agree_on_every_question_and_on_fewer_pieces) {
    struct random random = random_stream(_i);
    struct problem problem = usual_problem(12 + _i / 3 % 2, _i < 6 ? QUEEN : random_piece(&random));
    if (_i % 3 == 0) {
        problem.n -= 4;
        problem.pieces = 3 + random_below(&random, 3);
        problem.board = random_below(&random, 2) ? BOARD_TORUS : BOARD_FLAT;
        problem.given[random_below(&random, problem.n)] = (uint64_t)random_below(&random, 3);
    } else {
        problem.question = _i % 3 == 1 ? &symmetric_question : &conflicts_question;
    }
    const u128 found = count_every_case(FIRST, &problem);
    ck_assert(found > 0 || _i >= 6);
    ASSERT_COUNT(count_every_case(SECOND, &problem), found);
    ASSERT_COUNT(count_every_case(REGROUPED, &problem), found);
}
END_TEST

static unsigned survives_a_half_turn(const struct placement *solution) {
    const int last = solution->n - 1;
    for (int row = 0; row <= last; row++)
        if (solution->column[last - row] != last - solution->column[row])
            return 0;
    return 1;
}

static bool add_one(void *count, const struct placement *solution) {
    *(u128 *)count += one(solution);
    return true;
}

// On an even board, a piece in a middle row may leap onto its own image. _i is n.
START_TEST(half_turn_solutions_of_every_piece_agree_with_the_oracle) {
    u128 all = 0;
    for (int far = 2; far <= LONGEST_LEAP; far++)
        for (int near = 1; near < far; near++)
            for (int rides = 0; rides < 2; rides++) {
                const struct problem problem = usual_problem(_i, (struct piece){near, far, rides});
                struct rules rules;
                work_out_rules(&problem, &rules);
                u128 found = 0;
                search_half_turn_solutions(
                    &(struct search){.rules = &rules, .visit = add_one, .context = &found});
                ASSERT_COUNT(found, weigh_solutions(&problem, survives_a_half_turn));
                all += found;
            }
    ck_assert(all > 0);
}
END_TEST

// Column 2 * row mod 37 solves the torus, and so the flat board.
START_TEST(the_widest_board_uses_its_last_rows_and_columns) {
    struct problem problem = usual_problem(MAX_N, QUEEN);
    problem.board = _i ? BOARD_TORUS : BOARD_FLAT;
    for (int row = 0; row < MAX_N; row++)
        problem.given[row] = row % 3 || row < 6 ? bit_at_64(2 * row % MAX_N) : 0;
    struct rules rules;
    work_out_rules(&problem, &rules);
    const u128 found = search_placements(&(struct search){.rules = &rules});
    ck_assert(found > 0);
    ASSERT_COUNT(found, weigh_solutions(&problem, one));
}
END_TEST

static unsigned weigh(const struct placement *solution, enum variant variant) {
    const struct problem problem = usual_problem(solution->n, QUEEN);
    uint64_t index = 0;
    for (int row = backtrack_opening(&problem, VARIANT_FIRST, 0).rows; row-- > 0;)
        index = index * (uint64_t)solution->n + (uint64_t)solution->column[row];
    return backtrack_opening(&problem, variant, index).weight;
}

static unsigned weigh_first(const struct placement *solution) {
    return weigh(solution, VARIANT_FIRST);
}

static unsigned weigh_second(const struct placement *solution) {
    return weigh(solution, VARIANT_SECOND);
}

START_TEST(the_weights_of_eight_images_add_up_to_eight) {
    assert_images_weigh(_i, weigh_first, 8);
    assert_images_weigh(_i, weigh_second, 8);
}
END_TEST

static void add_to_print(void *context, const struct first_rows *opening) {
    uint64_t *const print = context;
    *print += opening->weight;
    for (int row = 0; row < opening->rows; row++)
        *print = scramble(*print + (uint64_t)(opening->placement.column[row] + 1));
}

static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    const struct problem board = backtrack_board(problem, scheme);
    struct rules rules = {.problem = &board};
    if (scheme.version > 1) // version 1 reads only the problem, and rules are slow to work out
        work_out_rules(&board, &rules);
    uint64_t print = 0;
    visit_openings(&rules, scheme, index, add_to_print, &print);
    return print;
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&backtrack_method, meaning); }
END_TEST

// The release's tuned counter found these tallies, and its plain counter confirmed them. For
// version 2 the same was done by the counters that introduced it. A case of n pieces would take
// hours, so these have five.
static const struct pinned_tally pinned[] = {
    {"n=29 pieces=5 piece=superqueen board=torus question=count", 1, VARIANT_FIRST, 129485,
     7900934},
    {"n=29 pieces=5 piece=superqueen board=torus question=count", 1, VARIANT_SECOND, 118696,
     3887624},
    {"n=29 pieces=5 piece=superqueen board=torus question=count", 2, VARIANT_SECOND, 2288,
     171501998},
    {"n=30 pieces=5 piece=superqueen board=plain question=count", 1, VARIANT_FIRST, 66730, 4697698},
    {"n=30 pieces=5 piece=superqueen board=plain question=count", 1, VARIANT_SECOND, 66730,
     4697698},
    {"n=30 pieces=5 piece=superqueen board=plain question=count", 2, VARIANT_SECOND, 1509, 462488},
};

START_TEST(pinned_cases_keep_their_tallies) { assert_pinned_tally(&backtrack_method, pinned[_i]); }
END_TEST

START_TEST(the_largest_board_fits_in_64_mib) {
    struct problem problem = usual_problem(MAX_N, (struct piece){1, 2, true});
    problem.pieces = 3;
    const struct counter *const counter = _i ? &backtrack_plain : &backtrack_tuned;
    const uint64_t index = 0;
    const struct scheme scheme = FIRST;
    const atomic_bool never = false;
    void *const state = counter->create(
        &(struct counter_setup){&problem, &never, scheme, available_kernel(0), false});
    u128 tally = 0;
    ck_assert(state && counter->add_case(state, index, &tally) && tally > 0);
    counter->destroy(state);
    ck_assert_uint_le(peak_memory(), 64 << 20);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pinned_cases_keep_their_tallies, 0,
                        (int)(sizeof pinned / sizeof *pinned));
    if (LOOP_STRIDE == 1) // the sanitizers' own memory would be measured
        tcase_add_loop_test(tests, the_largest_board_fits_in_64_mib, 0, 2);
    tcase_add_test(tests, released_plans_are_unchanged);
    tcase_add_loop_test(tests, the_weights_of_eight_images_add_up_to_eight, 4, 12);
    ADD_LONG_LOOP(tests, any_piece_on_any_board_agrees_with_the_oracle, 0, 60);
    ADD_LONG_LOOP(tests, the_counters_agree_on_every_question_and_on_fewer_pieces, 0, 24);
    tcase_add_loop_test(tests, half_turn_solutions_of_every_piece_agree_with_the_oracle, 10, 14);
    tcase_add_loop_test(tests, the_widest_board_uses_its_last_rows_and_columns, 0, 2);
}
