// A second plan must put the solutions into other groups than the first plan's, or their images.
#include "method/registry.h"
#include "plan/plan.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

static int by_value(const void *left, const void *right) {
    const u128 a = *(const u128 *)left, b = *(const u128 *)right;
    return (a > b) - (a < b);
}

// The counts of a plan's cases that are not empty, from small to large.
struct tallies {
    u128 *of, total;
    size_t count;
};

static struct tallies sorted_tallies(const struct problem *problem, struct scheme scheme) {
    const struct plan plan = make_plan(problem, scheme);
    const struct counter *const counter = scheme.method->tuned;
    const atomic_bool never = false;
    void *const state = counter->create(
        &(struct counter_setup){problem, &never, scheme, available_kernel(0), false});
    struct tallies tallies = {.of = calloc(plan.cases, sizeof(u128))};
    ck_assert(state && tallies.of);
    bool counted = true;
    for (uint64_t index = 0; index < plan.cases; index++) {
        u128 tally[MAX_TALLY] = {0};
        counted &= counter->add_case(state, index, tally);
        const u128 count = tallies.of[tallies.count] = tally_count(problem, tally);
        tallies.total += count;
        tallies.count += count > 0;
    }
    ck_assert(counted);
    counter->destroy(state);
    qsort(tallies.of, tallies.count, sizeof(u128), by_value);
    return tallies;
}

static bool repeats_first_plan(const struct problem *problem, struct scheme second) {
    const struct tallies a =
        sorted_tallies(problem, current_scheme(second.method, problem, VARIANT_FIRST));
    const struct tallies b = sorted_tallies(problem, second);
    ck_assert(a.total > 0);
    ASSERT_COUNT(b.total, a.total);
    const bool repeats = a.count == b.count && memcmp(a.of, b.of, a.count * sizeof(u128)) == 0;
    free(a.of);
    free(b.of);
    return repeats;
}

static const struct {
    const char *method, *problem;
    bool repeated; // by version 1
} surveyed[] = {
    {"halves", "n=12 pieces=12 piece=queen board=plain question=count", false},
    {"halves", "n=13 pieces=13 piece=queen board=plain question=count", false},
    {"colours", "n=12 pieces=12 piece=queen board=plain question=count", false},
    {"colours", "n=13 pieces=13 piece=queen board=plain question=count", false},
    {"necklaces", "n=14 pieces=14 piece=queen board=plain question=count", false},
    {"cover", "n=12 pieces=12 piece=queen board=plain question=count", false},
    {"cover", "n=13 pieces=13 piece=queen board=plain question=count", false},
    {"cover", "n=19 pieces=19 piece=queen board=torus question=count", false},
    {"cover", "n=15 pieces=15 piece=queen board=plain question=count given=0,0,0,0,0,0,0,80", true},
    {"cover", "n=13 pieces=13 piece=queen board=torus question=count given=1", true},
    {"backtrack", "n=12 pieces=12 piece=queen board=plain question=count", true},
    {"backtrack", "n=13 pieces=13 piece=queen board=torus question=count", true},
    {"backtrack", "n=16 pieces=16 piece=queen board=plain question=symmetric", true},
    {"backtrack", "n=8 pieces=3 piece=queen board=plain question=count", true},
    {"backtrack", "n=9 pieces=5 piece=queen board=torus question=count", true},
    {"backtrack", "n=11 pieces=11 piece=queen board=plain question=count given=0,0,0,0,0,4", true},
    {"backtrack", "n=9 pieces=6 piece=queen board=plain question=count blocked=0,0,0,0,3", true},
};

START_TEST(only_plans_that_repeated_have_a_caveat_and_a_new_version) {
    const struct method *const method = method_named(surveyed[_i].method);
    struct problem problem;
    ck_assert(decode_problem(surveyed[_i].problem, &problem));
    const bool repeated = surveyed[_i].repeated;
    const struct plan first = make_plan(&problem, current_scheme(method, &problem, VARIANT_FIRST));
    const struct plan old = make_plan(&problem, (struct scheme){method, 1, VARIANT_SECOND, false});
    const struct plan new = make_plan(&problem, current_scheme(method, &problem, VARIANT_SECOND));
    ck_assert_int_eq(repeats_first_plan(&problem, old.scheme), repeated);
    ck_assert(!repeats_first_plan(&problem, new.scheme));
    ck_assert_int_eq(first.scheme.version, 1);
    ck_assert_int_eq(new.scheme.version, repeated ? 2 : 1);
    ck_assert_int_eq(plan_caveat(&old) != NULL, repeated);
    ck_assert(!plan_caveat(&first) && !plan_caveat(&new));
    for (int version = 0; version <= 3; version++) {
        struct plan wanted[] = {first, new}, found;
        wanted[0].scheme.version = wanted[1].scheme.version = version;
        ck_assert_int_eq(decode_plan(encode_plan(&wanted[0]).text, &found), version == 1);
        ck_assert_int_eq(decode_plan(encode_plan(&wanted[1]).text, &found),
                         version == 1 || (version == 2 && repeated));
    }
}
END_TEST

// Every open row must hold a piece, so the cut has only one place. Rows that are given, blocked or
// attacked throughout must not move that place out from between two rows that are swapped.
static const char *const full_boards[] = {
    "n=12 pieces=12 piece=queen board=plain question=count given=1",
    "n=10 pieces=10 piece=queen board=plain question=count given=0,0,0,2",
    "n=13 pieces=13 piece=queen board=plain question=count given=1,0,2",
    "n=12 pieces=11 piece=queen board=plain question=count given=1 blocked=0,fff",
    "n=12 pieces=11 piece=queen board=plain question=count given=1 blocked=0,ffc",
    "n=12 pieces=11 piece=queen board=plain question=count blocked=fff",
    "n=11 pieces=11 piece=queen board=plain question=count given=0,0,0,0,0,4",
};

START_TEST(the_sieve_regroups_a_board_whose_open_rows_are_all_taken) {
    struct problem problem;
    ck_assert(decode_problem(full_boards[_i], &problem));
    const struct method *const sieve = method_named("sieve");
    ck_assert(!repeats_first_plan(&problem, current_scheme(sieve, &problem, VARIANT_SECOND)));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_sieve_regroups_a_board_whose_open_rows_are_all_taken, 0,
                        (int)(sizeof full_boards / sizeof *full_boards));
    tcase_add_loop_test(tests, only_plans_that_repeated_have_a_caveat_and_a_new_version, 0,
                        (int)(sizeof surveyed / sizeof *surveyed));
}
