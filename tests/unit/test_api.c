#include "support.h"

#include <sqmpi/sqmpi.h>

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

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_counts);
    tcase_add_test(tests, it_refuses_bad_arguments);
}
