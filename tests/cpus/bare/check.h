// Stands in for Check where there is none for the target CPU. A test runs as it is added, and the
// first failure ends the program.
#pragma once

#include <stdio.h>
#include <stdlib.h>

typedef void Suite, TCase, SRunner;

#define START_TEST(name) static void name(int _i)
#define END_TEST

#define ck_abort_msg(...) (printf(__VA_ARGS__), exit(EXIT_FAILURE))
#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(condition) ck_assert_msg(condition, "%s", #condition)
#define ck_assert_ptr_nonnull(pointer) ck_assert(pointer)
#define ck_assert_uint_gt(a, b) ck_assert((a) > (b))
#define ck_assert_uint_ge(a, b) ck_assert((a) >= (b))
#define ck_assert_uint_eq(a, b) ck_assert((a) == (b))
#define ck_assert_uint_le(a, b) ck_assert((a) <= (b))
#define ck_assert_uint_lt(a, b) ck_assert((a) < (b))
#define ck_assert_int_lt(a, b) ck_assert((a) < (b))

#define tcase_add_loop_test(tests, test, first, end)                                               \
    for (int step = (first); step < (end); step++)                                                 \
    (printf("%s %d\n", #test, step), test(step))

#define tcase_add_test(tests, test) tcase_add_loop_test(tests, test, 0, 1)

#define suite_create(name) NULL
#define tcase_create(name) NULL
#define srunner_create(suite) NULL
#define srunner_ntests_failed(runner) 0
#define tcase_set_timeout(...)
#define suite_add_tcase(...)
#define srunner_run_all(...)
#define srunner_free(...)
