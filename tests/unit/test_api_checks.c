// The library makes the checks on a total. Its source is compiled here with a run that can
// miscount.
#include "support.h"

#include "run/run.h"

// With three threads the sum is 1 too great, which symmetry rules out. With two it is 8 too great,
// which only the published count does.
static bool miscounting_run(struct link *link, const struct run_request *request,
                            struct run_outcome *outcome, struct error *error) {
    const bool ran = run_count(link, request, outcome, error);
    const unsigned excess = request->threads == 3 ? 1 : request->threads == 2 ? 8 : 0;
    outcome->totals.sum[0] += (u128)excess * outcome->plan.divisor;
    return ran;
}

#define run_count miscounting_run
#include "api/description.c" // NOLINT(bugprone-suspicious-include)
#include "api/sqmpi.c"       // NOLINT(bugprone-suspicious-include)

START_TEST(a_wrong_total_is_a_miscount) {
    const enum sqmpi_status expected = _i == 1 ? SQMPI_OK : SQMPI_MISCOUNT;
    char count[SQMPI_COUNT_SIZE] = "", description[32] = "";
    ck_assert_int_eq(sqmpi_count(12, SQMPI_SUPERQUEEN, _i, count), expected);
    ck_assert_str_eq(count, expected == SQMPI_OK ? "156" : "");
    APPEND(description, "n=12 threads=%d", _i);
    ck_assert_int_eq(sqmpi_count_problem(description, NULL, NULL, count, sizeof count), expected);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_loop_test(tests, a_wrong_total_is_a_miscount, 1, 4); }
