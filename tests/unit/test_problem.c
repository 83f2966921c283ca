// Whatever changes the answer reaches the header, the other ranks and the file's name.
#include "method/registry.h"
#include "run/job.h"
#include "support.h"

#include <string.h>

static struct problem changed(int which) {
    const int n = which == 11 ? MAX_N : USUAL_MAX_N - (which == 1);
    struct problem problem = usual_problem(n, SUPERQUEEN);
    problem.pieces -= which == 2 || which > 12;
    problem.range_length = which < 12 ? 0 : which < 14 ? 1 : 2;
    problem.piece = which == 3   ? QUEEN
                    : which == 4 ? (struct piece){1, 2, true}
                    : which == 5 ? (struct piece){2, 6, false}
                                 : problem.piece;
    problem.board = which == 6 || which == 11 ? BOARD_TORUS : BOARD_FLAT;
    problem.question = which == 7 ? &conflicts_question : &count_question;
    problem.given[n - 1] = which == 8 ? bit_at_64(n - 1) : 0;
    problem.blocked[n - 1] = which == 9 ? bit_at_64(n - 1) : which == 10;
    for (int row = 0; which == 11 && row < MAX_N; row++) {
        problem.given[row] = bit_at_64(MAX_N - 1);
        problem.blocked[row] = low_bits_64(MAX_N);
    }
    return problem;
}
enum { CHANGES = 15 };

START_TEST(every_part_of_a_problem_is_in_its_identity) {
    const struct problem problem = changed(_i);
    for (int other = 0; other < CHANGES; other++) {
        const struct problem another = changed(other);
        ck_assert(same_problem(&problem, &another) == (other == _i));
        ck_assert(!strcmp(problem_stem(&problem).text, problem_stem(&another).text) ==
                  (other == _i));
    }
    const struct job sent = {.plan = make_plan(&problem, current_scheme(fastest_method(&problem),
                                                                        &problem, VARIANT_FIRST))};
    struct message message;
    struct job received;
    struct error error;
    pack_job(&sent, &message);
    ck_assert(unpack_job(&message, &received, &error));
    const struct problem *const found = &received.plan.problem;
    ck_assert(found->n == problem.n && found->pieces == problem.pieces &&
              same_piece(found->piece, problem.piece) && found->board == problem.board &&
              found->question == problem.question);
    ck_assert_int_eq(found->range_length, problem.range_length);
    ck_assert_mem_eq(found->given, problem.given, sizeof problem.given);
    ck_assert_mem_eq(found->blocked, problem.blocked, sizeof problem.blocked);
}
END_TEST

// A method that kept the empty board's symmetry weights would be wrong here.
START_TEST(a_method_objects_to_marked_squares_or_counts_them_rightly) {
    struct problem problem = usual_problem(8, QUEEN);
    (_i ? problem.given : problem.blocked)[0] = 1; // four solutions use the corner
    const atomic_bool never = false;
    int answered = 0;
    for (int m = 0; method_at(m); m++) {
        if (!can_answer(method_at(m), &problem))
            continue;
        const struct plan plan =
            make_plan(&problem, current_scheme(method_at(m), &problem, VARIANT_FIRST));
        const struct counter *const tuned = method_at(m)->tuned;
        void *const state = tuned->create(
            &(struct counter_setup){&problem, &never, plan.scheme, available_kernel(0), false});
        u128 tally = 0;
        for (uint64_t index = 0; index < plan.cases; index++)
            ck_assert(state && tuned->add_case(state, index, &tally));
        tuned->destroy(state);
        ASSERT_COUNT(tally, (u128)(_i ? 4 : 88) * plan.divisor);
        answered++;
    }
    ck_assert_int_gt(answered, 0);
}
END_TEST

START_TEST(only_exact_text_is_decoded) {
    static const char *const faults[] = {
        "n=38 pieces=8 piece=queen board=plain question=count",
        "n=8 pieces=8 piece=amazon board=plain question=count",
        "n=8 pieces=8 piece=queen board=plain question=count blocked=100",
        "n=8 pieces=8 piece=queen board=plain question=count given=3",
        "n=8 pieces=8 piece=queen board=plain question=count holes=3",
        "n=8 pieces=3 most_pieces=2 piece=queen board=plain question=count",
        "n=8 pieces=3 most_pieces=33 piece=queen board=plain question=count",
        "n=8 pieces=8 piece=queen+leaper:2,2 board=plain question=count",
    };
    struct problem problem;
    ck_assert(decode_problem("n=8 pieces=8 piece=queen board=plain question=count given=0,80\n",
                             &problem));
    ck_assert_uint_eq(problem.given[1], 1 << 7);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        ck_assert_msg(!decode_problem(faults[i], &problem), "%s", faults[i]);
}
END_TEST

START_TEST(a_range_of_k_has_its_own_spelling_and_leaves_that_of_one_k) {
    struct problem problem = usual_problem(8, QUEEN);
    problem.pieces = 3;
    ck_assert_str_eq(encode_problem(&problem).text,
                     "n=8 pieces=3 piece=queen board=plain question=count");
    ck_assert_str_eq(problem_stem(&problem).text, "queen-8-k3");
    problem.range_length = 6;
    ck_assert_str_eq(encode_problem(&problem).text,
                     "n=8 pieces=3 most_pieces=8 piece=queen board=plain question=count");
    ck_assert_str_eq(problem_stem(&problem).text, "queen-8-k3to8");
}
END_TEST

START_TEST(every_piece_keeps_the_spelling_of_the_release) {
    const int near = _i / 14, far = _i / 2 % 7, rides = _i % 2;
    char name[32] = "", text[128] = "";
    if (_i == 0 || (near == 1 && far == 2 && !rides))
        APPEND(name, _i ? "superqueen" : "queen");
    else
        APPEND(name, "queen+%s:%d,%d", rides ? "rider" : "leaper", near, far);
    APPEND(text, "n=9 pieces=9 piece=%s board=torus question=count", name);
    struct problem problem;
    ck_assert_int_eq(decode_problem(text, &problem), _i == 0 || (near >= 1 && near < far));
    if (decode_problem(text, &problem))
        ck_assert(same_piece(problem.piece, (struct piece){near, far, rides}));
}
END_TEST

START_TEST(no_method_takes_what_it_has_not_heard_of) {
    static const struct question novel = {"novel", "", false, 0};
    struct problem problem = usual_problem(16, QUEEN);
    ck_assert_ptr_nonnull(fastest_method(&problem));
    if (_i == 0)
        problem.question = &novel;
    else if (_i == 1)
        problem.board = BOARD_TORUS + 1;
    else
        problem.piece.rides = true; // with no leap to repeat, it is no piece that exists
    ck_assert_ptr_null(fastest_method(&problem));
    ck_assert_int_eq(largest_countable(&problem), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_piece_keeps_the_spelling_of_the_release, 0, 7 * 7 * 2);
    tcase_add_loop_test(tests, no_method_takes_what_it_has_not_heard_of, 0, 3);
    tcase_add_loop_test(tests, every_part_of_a_problem_is_in_its_identity, 0, CHANGES);
    tcase_add_loop_test(tests, a_method_objects_to_marked_squares_or_counts_them_rightly, 0, 2);
    tcase_add_test(tests, a_range_of_k_has_its_own_spelling_and_leaves_that_of_one_k);
    tcase_add_test(tests, only_exact_text_is_decoded);
}
