// The table of sequences: which of them a count belongs to, and that they agree.
#include "problem/published.h"
#include "support.h"

// So a count that agrees with one sequence agrees with every other that has it.
START_TEST(sequences_that_share_a_count_agree_on_it) {
    int shared = 0;
    for (int i = 0; sequence_at(i); i++) {
        const struct sequence *const sequence = sequence_at(i);
        for (int index = sequence->offset; index <= last_listed_index(sequence); index++) {
            const int n = board_of_index(sequence, index);
            const struct problem problem =
                problem_of_term(sequence, n, index - row_of_board(sequence, n).first_index);
            const struct published own = published_in(sequence, &problem, sequence->figure);
            if (!own.sequence)
                continue;
            const struct published first = published_figure(&problem, sequence->figure);
            ck_assert_int_eq(own.index, index);
            ASSERT_COUNT(own.count, first.count);
            shared += first.sequence != own.sequence;
        }
    }
    ck_assert_int_gt(shared, 80);
}
END_TEST

START_TEST(a_count_of_k_queens_is_credited_to_the_first_sequence_that_has_it) {
    static const struct {
        int n, k;
        const char *sequence;
        int index;
        bool known, elsewhere;
    } cases[] = {
        {9, 8, "A252593", 9, true, false},    {8, 8, "A000170", 8, true, false},
        {10, 9, "A348129", 64, true, false},  {11, 9, "A348129", 75, false, false},
        {20, 10, "A348130", 10, true, false}, {18, 8, "A252593", 18, false, false},
        {26, 4, "A061994", 26, false, true},  {29, 29, "A000170", 29, true, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct problem problem = usual_problem(cases[i].n, QUEEN);
        problem.pieces = cases[i].k;
        const struct published published = published_count(&problem);
        ck_assert_str_eq(published.sequence, cases[i].sequence);
        ck_assert_int_eq(published.index, cases[i].index);
        ck_assert_int_eq(published.known, cases[i].known);
        ck_assert_int_eq(published.elsewhere, cases[i].elsewhere);
    }
}
END_TEST

START_TEST(only_a_piece_in_the_first_row_makes_a_marked_board_published) {
    struct problem problem = usual_problem(8, QUEEN);
    problem.given[0] = bit_at_64(2);
    ASSERT_COUNT(published_count(&problem).count, (u128)16);
    problem.blocked[3] = 1;
    ck_assert_ptr_null(published_count(&problem).sequence);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sequences_that_share_a_count_agree_on_it);
    tcase_add_test(tests, a_count_of_k_queens_is_credited_to_the_first_sequence_that_has_it);
    tcase_add_test(tests, only_a_piece_in_the_first_row_makes_a_marked_board_published);
}
