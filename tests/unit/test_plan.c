#include "base/subsets.h"
#include "method/registry.h"
#include "plan/ledger.h"
#include "plan/sample.h"
#include "run/job.h"
#include "run/schedule.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

static struct plan plan_for(int n) {
    const struct problem problem = usual_problem(n, SUPERQUEEN);
    return make_plan(&problem, current_scheme(method_named("halves"), &problem, VARIANT_FIRST));
}

START_TEST(subsets_come_in_order) {
    ck_assert_uint_eq(binomial(32, 16), 601080390);
    ck_assert_uint_eq(nth_subset(32, 16, 601080389), 0xFFFF0000);
    uint64_t index = 0;
    for (uint32_t subset = 0; subset < 1 << 12; subset++)
        if (bit_count(subset) == _i)
            ck_assert_uint_eq(nth_subset(12, _i, index++), subset);
    ck_assert_uint_eq(index, binomial(12, _i));
}
END_TEST

START_TEST(the_shuffle_takes_every_case_once) {
    const struct plan plan = plan_for(_i);
    bool *const seen = calloc(plan.cases, sizeof *seen);
    ck_assert_ptr_nonnull(seen);
    uint64_t different = 0;
    for (uint64_t place = 0; place < plan.cases; place++) {
        const uint64_t index = shuffled_case(&plan, place);
        if (index < plan.cases && !seen[index]) {
            seen[index] = true;
            different++;
        }
    }
    ck_assert_uint_eq(different, plan.cases);
    free(seen);
}
END_TEST

// 64 or more for each of 4,096 ranks from n = 27, of 256 from n = 24, and of 32 from n = 21.
START_TEST(plans_have_enough_units) {
    for (int m = 0; method_at(m); m++)
        for (int n = 18; n <= USUAL_MAX_N; n++) {
            const struct problem problem = usual_problem(n, QUEEN);
            if (!can_answer(method_at(m), &problem))
                continue;
            const uint32_t units =
                make_plan(&problem, current_scheme(method_at(m), &problem, VARIANT_FIRST)).units;
            ck_assert_uint_ge(units, bit_at(n >= 27 ? 19 : n >= 24 ? 14 : n >= 21 ? 11 : 6));
            ck_assert_uint_le(units, 1 << 20);
        }
}
END_TEST

// If every case held one placement, the first units alone must project the number of cases.
START_TEST(the_longer_early_units_do_not_bias_a_projection) {
    const struct plan plan = plan_for(24);
    struct sample counts = {0};
    for (uint32_t unit = 0; unit < 10; unit++)
        sample_add(&counts,
                   scaled_count(&plan, &(struct record){unit, 1, {plan.cases / plan.units + 1}}));
    ck_assert_double_eq_tol(project(counts, plan.units).value, (double)plan.cases, 1);
}
END_TEST

// Like the cases of a count: three in four are empty, and the rest are widely spread.
START_TEST(error_bars_cover_a_skewed_total) {
    enum { TRIALS = 2000 };
    const double population = 1e7, total = population / 4 / 3;
    struct random random = random_stream(_i);
    int covered = 0, bars = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct sample sample = {0};
        while (sample.size < 40 << _i) {
            const double uniform = (random_below(&random, 1000) + 0.5) / 1000;
            sample_add(&sample, random_below(&random, 4) ? 0 : uniform * uniform);
        }
        const struct projection projection = project(sample, population);
        bars += isfinite(projection.margin);
        covered +=
            isfinite(projection.margin) && fabs(projection.value - total) <= projection.margin;
    }
    ck_assert_int_ge(bars, TRIALS / 2);
    ck_assert_int_ge(covered, bars * 92 / 100);
    ck_assert_int_le(covered, _i ? bars * 99 / 100 : bars);
}
END_TEST

START_TEST(large_numbers_print_and_read_back) {
    ck_assert_str_eq(decimal(0).digits, "0");
    ck_assert_str_eq(decimal((u128)1 << 64).digits, "18446744073709551616");
    ck_assert_str_eq(decimal(~(u128)0).digits, "340282366920938463463374607431768211455");
    struct random random = random_stream(0);
    u128 read;
    for (int shift = 0; shift < 128; shift++) {
        const u128 value = random_u128(&random) >> shift;
        const struct decimal text = decimal(value);
        const char *cursor = text.digits;
        ck_assert(scan_decimal(&cursor, &read) && !*cursor);
        ASSERT_COUNT(read, value);
    }
    const char *too_big = "340282366920938463463374607431768211456";
    ck_assert(!scan_decimal(&too_big, &read));
}
END_TEST

START_TEST(large_tallies_cross_messages) {
    struct plan plan = plan_for(20);
    plan.width = MAX_TALLY;
    ck_assert_uint_le(record_words(&plan), MESSAGE_WORDS);
    struct random random = random_stream(0);
    struct record sent = {.unit = 7, .microseconds = UINT64_C(1) << 40}, received = {0};
    for (int i = 0; i < MAX_TALLY; i++)
        sent.tally[i] = random_u128(&random);
    uint64_t words[MESSAGE_WORDS];
    pack_record(&plan, &sent, words);
    unpack_record(&plan, words, &received);
    ck_assert(received.unit == sent.unit && received.microseconds == sent.microseconds);
    ck_assert_mem_eq(received.tally, sent.tally, sizeof sent.tally);
}
END_TEST

static bool enter(struct ledger *ledger, const struct record *record, const char *witness) {
    bool added;
    ck_assert(ledger_enter(ledger, record, ledger_witness(ledger, witness), &added));
    return added;
}

START_TEST(the_ledger_counts_a_unit_once) {
    const struct plan plan = plan_for(12);
    struct ledger ledger;
    struct error error;
    ck_assert(ledger_create(&ledger, &plan, &error));
    struct record record = {.unit = 3, .tally = {(u128)1 << 127}};
    ck_assert(enter(&ledger, &record, "host=a") && !enter(&ledger, &record, "host=a"));
    ck_assert_uint_eq(ledger_totals(&ledger).units_confirmed, 0);
    ck_assert(enter(&ledger, &record, "host=b"));
    ck_assert_uint_eq(ledger_totals(&ledger).units_confirmed, 1);
    for (int bit = 0; bit < 128; bit++) {
        const struct record altered = {.unit = 3, .tally = {record.tally[0] ^ (u128)1 << bit}};
        ck_assert(enter(&ledger, &altered, "host=a") && standing_of(&ledger, 3).disputed);
        bool added;
        const uint64_t id = counting_id(next_counting(&ledger, 3, NULL));
        ck_assert(ledger_strike_out(&ledger, 3, id, &added) && added);
        ck_assert(!enter(&ledger, &altered, "host=a") && ledger_has(&ledger, 3));
    }
    u128 answer[MAX_TALLY];
    struct totals totals = ledger_totals(&ledger);
    ck_assert(final_tally(&plan, &totals, answer, &error));
    ASSERT_COUNT(answer[0], (u128)1 << 127);
    record.unit = 4;
    enter(&ledger, &record, "host=a");
    totals = ledger_totals(&ledger);
    ck_assert_msg(!final_tally(&plan, &totals, answer, &error), "overflow must be noticed");
    ledger_witness(&ledger, "host=a")->distrusted = true;
    ck_assert(ledger_has(&ledger, 3) && !ledger_has(&ledger, 4));
    ledger_destroy(&ledger);
}
END_TEST

static size_t deal(struct schedule *schedule, int rank, uint64_t *units, size_t most) {
    size_t dealt;
    struct error error;
    ck_assert(schedule_deal(schedule, rank, units, most, &dealt, &error));
    return dealt;
}

// Ranks answer in a random order, and some of them never do.
START_TEST(the_schedule_finishes_despite_stalled_ranks) {
    enum { UNITS = 300, RANKS = 6, ROOM = 4 * UNITS };
    struct random random = random_stream(_i);
    uint32_t units[UNITS];
    for (uint32_t i = 0; i < UNITS; i++)
        units[i] = 2 * i;
    struct schedule schedule;
    struct error error;
    ck_assert(schedule_create(&schedule, units, UNITS, 2 * UNITS, RANKS, &error));
    uint64_t held[RANKS][ROOM];
    size_t count[RANKS], done = 0;
    bool seen[2 * UNITS] = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        schedule.ranks[rank].threads = 1 + random_below(&random, 3);
        count[rank] = deal(&schedule, rank, held[rank], ROOM);
    }
    const int alive = 1 + random_below(&random, RANKS);
    ck_assert(_i % 2 || alive == RANKS || schedule_retire(&schedule, alive, &error));
    for (int step = 0; step < 100 * UNITS && schedule.pending; step++) {
        const int rank = random_below(&random, alive);
        if (!count[rank])
            continue;
        const uint32_t unit = (uint32_t)held[rank][--count[rank]];
        done += unit % 2 == 0 && !seen[unit];
        schedule_finish(&schedule, rank, unit, 0.01);
        ck_assert(seen[unit] || unit % 10 || schedule_again(&schedule, unit, &error));
        seen[unit] = true;
        count[rank] += deal(&schedule, rank, held[rank] + count[rank], ROOM - count[rank]);
    }
    ck_assert_uint_eq(done, UNITS);
    ck_assert_uint_eq(schedule.pending, 0);
    ck_assert_uint_eq(schedule.finished, UNITS + UNITS / 5);
    schedule_destroy(&schedule);
}
END_TEST

START_TEST(error_bars_cover_the_truth_95_times_in_100) {
    enum { TRIALS = 2000, POPULATION = 1000000 };
    struct random random = random_stream(0);
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct sample sample = {0};
        for (int i = 0; i < 30; i++)
            sample_add(&sample, random_below(&random, 101));
        const struct projection projection = project(sample, POPULATION);
        covered += fabs(projection.value - 50.0 * POPULATION) <= projection.margin;
    }
    ck_assert(covered > TRIALS * 93 / 100 && covered < TRIALS * 97 / 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, subsets_come_in_order, 0, 13);
    tcase_add_loop_test(tests, the_shuffle_takes_every_case_once, 4, 21);
    tcase_add_test(tests, plans_have_enough_units);
    tcase_add_test(tests, the_longer_early_units_do_not_bias_a_projection);
    tcase_add_loop_test(tests, error_bars_cover_a_skewed_total, 0, 4);
    tcase_add_test(tests, large_numbers_print_and_read_back);
    tcase_add_test(tests, large_tallies_cross_messages);
    tcase_add_test(tests, the_ledger_counts_a_unit_once);
    tcase_add_loop_test(tests, the_schedule_finishes_despite_stalled_ranks, 0, 30);
    tcase_add_test(tests, error_bars_cover_the_truth_95_times_in_100);
}
