#include "support.h"

#include <pthread.h>
#include <sqmpi/sqmpi.h>
#include <string.h>

START_TEST(it_counts) {
    char count[SQMPI_COUNT_SIZE];
    ck_assert_int_eq(sqmpi_count(14, SQMPI_SUPERQUEEN, 0, count), SQMPI_OK);
    ck_assert_str_eq(count, "5180");
    ck_assert_int_eq(sqmpi_count(8, SQMPI_QUEEN, 3, count), SQMPI_OK);
    ck_assert_str_eq(count, "92");
}
END_TEST

START_TEST(it_refuses_bad_arguments) {
    char count[SQMPI_COUNT_SIZE];
    ck_assert_int_eq(sqmpi_count(0, SQMPI_QUEEN, 1, count), SQMPI_BAD_ARGUMENT);
    ck_assert_int_eq(sqmpi_count(33, SQMPI_QUEEN, 1, count), SQMPI_BAD_ARGUMENT);
    ck_assert_int_eq(sqmpi_count(8, (enum sqmpi_piece)2, 1, count), SQMPI_BAD_ARGUMENT);
    ck_assert_int_eq(sqmpi_count(8, SQMPI_QUEEN, -1, count), SQMPI_BAD_ARGUMENT);
    ck_assert_int_eq(sqmpi_count(8, SQMPI_QUEEN, 1, NULL), SQMPI_BAD_ARGUMENT);
}
END_TEST

// From the OEIS: A051223, A007705, A348129, A002562, A032522, A033148 and A181500. Four of the 92
// placements of 8 queens use a given corner.
static const char *const answers[][2] = {
    {"n=14", "5180"},
    {" piece=queen\n\tboard=torus n=13 threads=2\n", "4524"},
    {"n=8 piece=queen k=3", "10320"},
    {"n=8 piece=queen k=9", "0"},
    {"n=5 piece=queen k=all", "1 25 140 204 82 10"},
    {"n=8 k=7..9 piece=queen", "3192 92 0"},
    {"n=3 k=all piece=queen given=a1", "0 1 2 0"},
    {"n=12 piece=queen+leaper:2, 1", "156"},
    {"n=36 board=torus", "0"},
    {"n=8 given=(1, 1) piece=queen", "4"},
    {"n=8 piece=queen blocked=b1 c1 d1 e1 f1 g1 h1 given=", "4"},
    {"n=12 piece=queen by=fundamental", "1787"},
    {"n=12 piece=queen by=half-turn", "80"},
    {"n=12 piece=queen by=quarter-turn", "8"},
    {"n=13 piece=queen board=torus by=fundamental", "11"},
    {"n=33 piece=queen by=quarter-turn", "667904"},
    {"n=7 by=engaged", "28 0 0 0 0 0 12 0"},
};

START_TEST(it_counts_what_is_described) {
    char answer[8 * SQMPI_COUNT_SIZE];
    const enum sqmpi_status status =
        sqmpi_count_problem(answers[_i][0], NULL, NULL, answer, sizeof answer);
    ck_assert_str_eq(answer, answers[_i][1]);
    ck_assert_int_eq(status, SQMPI_OK);
}
END_TEST

START_TEST(it_names_what_is_wrong_with_a_description) {
    static const char *const faults[][2] = {
        {NULL, "n is missing"},
        {"12", "'12' has no key"},
        {"n = 12", "no key ''"},
        {"n=12 colour=red", "no key 'colour'"},
        {"n=12 n=13", "twice"},
        {"n=12 torus", "not '12 torus'"},
        {"n=33", "1 to 32"},
        {"n=38 board=torus", "1 to 37"},
        {"n=8 k=-1", "k must be"},
        {"n=8 k=5..3", "runs backwards"},
        {"n=8 k=0..33", "from 0 to 32"},
        {"n=8 k=all", "needs 360 bytes"},
        {"n=37 board=torus k=all", "1 to 32 for a range"},
        {"n=7 k=7..7 by=fundamental", "needs n pieces"},
        {"n=8 piece=rook", "'rook'"},
        {"n=8 board=sphere", "'sphere'"},
        {"n=8 by=size", "'size'"},
        {"n=8 by=engaged", "needs 360 bytes"},
        {"n=7 by=orbits-of-2 board=torus", "empty plain board"},
        {"n=7 by=engaged given=a1", "empty plain board"},
        {"n=8 given=a1 b2", "(1,1) and (2,2) attack"},
        {"n=8 blocked=a9", "blocked: 'a9' names a square off"},
    };
    char answer[8 * SQMPI_COUNT_SIZE];
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        ck_assert_int_eq(sqmpi_count_problem(faults[i][0], NULL, NULL, answer, sizeof answer),
                         SQMPI_BAD_ARGUMENT);
        ck_assert_msg(strstr(answer, faults[i][1]), "%s", answer);
    }
    char little[4];
    ck_assert_int_eq(sqmpi_count_problem("n=8", NULL, NULL, little, sizeof little),
                     SQMPI_BAD_ARGUMENT);
    ck_assert_str_eq(little, "the");
    ck_assert_int_eq(sqmpi_count_problem("n=8", NULL, NULL, NULL, 99), SQMPI_BAD_ARGUMENT);
}
END_TEST

struct watcher {
    pthread_t thread;
    int calls;
    double done;
};

static int cancel_once_under_way(void *context, double done) {
    struct watcher *const watcher = context;
    ck_assert(pthread_equal(pthread_self(), watcher->thread));
    ck_assert(watcher->done == 0 && done >= 0 && done < 1); // never called after a cancel
    watcher->calls++;
    watcher->done = done;
    return done > 0;
}

START_TEST(progress_can_cancel) {
    static const char *const lengthy[] = {"n=24 threads=1", "n=22 threads=1 by=fundamental"};
    struct watcher watcher = {.thread = pthread_self()};
    char answer[SQMPI_COUNT_SIZE];
    ck_assert_int_eq(
        sqmpi_count_problem(lengthy[_i], cancel_once_under_way, &watcher, answer, sizeof answer),
        SQMPI_CANCELLED);
    ck_assert_str_eq(answer, "cancelled");
    ck_assert(watcher.calls > 1 && watcher.done > 0);
    ck_assert_int_eq(sqmpi_count_problem("n=10", NULL, NULL, answer, sizeof answer), SQMPI_OK);
    ck_assert_str_eq(answer, "4");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_counts_what_is_described, 0, sizeof answers / sizeof *answers);
    tcase_add_test(tests, it_names_what_is_wrong_with_a_description);
    tcase_add_loop_test(tests, progress_can_cancel, 0, 2);
    tcase_add_test(tests, it_counts);
    tcase_add_test(tests, it_refuses_bad_arguments);
}
