#include "formation/conflicts.h"
#include "method/colours/colours.h"
#include "method/colours/loops/loops.h"
#include "oracle.h"

#define PLAN(which) ((struct scheme){&colours_method, 1, (enum variant)(which), false})
#define MARKED_PLAN(which) ((struct scheme){&colours_method, 1, (enum variant)(which), true})
#define FIRST PLAN(VARIANT_FIRST)

// Of the even rows (or columns), those whose queen is in an even column (or row); or the same of
// the odd ones.
static uint32_t pattern(const struct placement *solution, int parity, bool of_columns) {
    uint32_t bits = 0;
    for (int row = 0; row < solution->n; row++) {
        const int line = of_columns ? solution->column[row] : row;
        const int across = of_columns ? row : solution->column[row];
        bits |= (uint32_t)(line % 2 == parity && across % 2 == 0) << line / 2;
    }
    return bits;
}

static uint32_t key(uint32_t bits, int width) {
    const uint32_t reversed = reversed_bits(bits, width), all = low_bits(width);
    const uint32_t forward = bits < (bits ^ all) ? bits : bits ^ all;
    const uint32_t backward = reversed < (reversed ^ all) ? reversed : reversed ^ all;
    return forward < backward ? forward : backward;
}

// The patterns are those of the even rows, odd rows, even columns and odd columns.
static unsigned weigh_in_first_plan(int n, const uint32_t patterns[4]) {
    const int width = (n + 1) / 2;
    const uint32_t x = patterns[0], y = patterns[2];
    if (n % 2) {
        const uint32_t x_reversed = reversed_bits(x, width), y_reversed = reversed_bits(y, width);
        if (x > x_reversed || y > y_reversed || x > y)
            return 0;
        return (unsigned)TWELFTHS << ((x < x_reversed) + (y < y_reversed) + (x < y));
    }
    unsigned greatest = 0;
    for (int i = 0; i < 4; i++) {
        if (key(patterns[i], width) > key(y, width))
            return 0;
        greatest += key(patterns[i], width) == key(y, width);
    }
    return has_bit(y, width - 1) ? 0 : 8 * TWELFTHS / greatest;
}

static unsigned weigh_in_second_plan(int n, const uint32_t patterns[4]) {
    const int width = (n + 1) / 2;
    const uint32_t x = patterns[0], y = patterns[2];
    if (n % 2) {
        const uint32_t x_reversed = reversed_bits(x, width), y_reversed = reversed_bits(y, width);
        if (x < x_reversed || y < y_reversed || x_reversed < y_reversed)
            return 0;
        return (unsigned)TWELFTHS << ((x > x_reversed) + (y > y_reversed) +
                                      (x_reversed > y_reversed));
    }
    unsigned least = 0;
    for (int i = 0; i < 4; i++) {
        if (key(patterns[i], width) < key(y, width))
            return 0;
        least += key(patterns[i], width) == key(y, width);
    }
    return has_bit(y, width - 1) ? 8 * TWELFTHS / least : 0;
}

static unsigned weigh_patterns(int n, const uint32_t patterns[4], enum variant variant) {
    return (variant == VARIANT_FIRST ? weigh_in_first_plan : weigh_in_second_plan)(n, patterns);
}

static unsigned weigh(const struct placement *solution, enum variant variant) {
    uint32_t patterns[4];
    for (int i = 0; i < 4; i++)
        patterns[i] = pattern(solution, i % 2, i / 2);
    return weigh_patterns(solution->n, patterns, variant);
}

static unsigned weigh_first(const struct placement *solution) {
    return weigh(solution, VARIANT_FIRST);
}

static unsigned weigh_second(const struct placement *solution) {
    return weigh(solution, VARIANT_SECOND);
}

static unsigned weigh_if_in_both(const struct placement *solution) {
    return weigh_second(solution) ? weigh_first(solution) : 0;
}

START_TEST(the_weights_of_eight_images_add_up_to_eight) {
    assert_images_weigh(4 + _i / 2, _i % 2 ? weigh_second : weigh_first, 8 * TWELFTHS);
}
END_TEST

START_TEST(the_plans_rarely_weigh_the_same_image) {
    const struct problem problem = usual_problem(_i, QUEEN);
    const u128 shared = weigh_solutions(&problem, weigh_if_in_both);
    ck_assert(_i % 2 ? shared * 100 < weigh_solutions(&problem, weigh_first) : shared == 0);
}
END_TEST

struct weighed_conflicts {
    enum variant variant;
    u128 tally[MAX_TALLY];
};

static bool add_conflicts(void *context, const struct placement *solution) {
    struct weighed_conflicts *const conflicts = context;
    tally_conflicts(solution, weigh(solution, conflicts->variant), conflicts->tally);
    return true;
}

// Draws a case, and blocks the squares outside it. A large board is also kept to a few sets of
// even columns around one that has some weight. Unless `part_rows` is 0, a colour has so many rows
// on even columns.
static uint64_t confine_to_a_case(struct problem *problem, enum variant variant, int part_rows,
                                  struct random *random) {
    const int n = problem->n, width = (n + 1) / 2;
    uint64_t index;
    uint32_t x, patterns[4];
    do {
        index = random_bits(random) % colours_method.size(problem, FIRST).cases;
        x = rows_on_even_columns(n, index);
        patterns[0] = patterns[1] = 0;
        for (int row = 0; row < n; row++)
            patterns[row % 2] |= has_bit(x, row) << row / 2;
        patterns[2] = patterns[3] = (uint32_t)random_bits(random) & low_bits(width);
    } while (bit_count(patterns[0]) != bit_count(patterns[2]) ||
             !weigh_patterns(n, patterns, variant) ||
             (part_rows && bit_count(patterns[0]) != part_rows &&
              width - bit_count(patterns[0]) != part_rows));
    for (int row = 0; row < n; row++) {
        problem->blocked[row] = has_bit(x, row) ? 0xAAAAAAAA : 0x55555555;
        for (int j = 3; n > 20 && j < width; j++)
            if ((int)has_bit(patterns[2], j) == row % 2)
                problem->blocked[row] |= bit_at(2 * j);
    }
    return index;
}

enum { STYLES = 2, FIRST_N = 16 };

// Each blocked board is tried for the count and for the conflicts. The plans take turns.
START_TEST(cases_agree_with_backtracking) {
    const int n = FIRST_N + _i / STYLES;
    const struct scheme scheme = PLAN((n / 2 + _i) % 2);
    struct random random = random_stream(_i);
    for (int attempt = 0; attempt < 200; attempt++) {
        struct problem problem = usual_problem(n, _i % STYLES ? QUEEN : SUPERQUEEN);
        const uint64_t index = confine_to_a_case(&problem, scheme.variant, 0, &random);
        if (!thin_out(&problem, scheme, index, (u128)TWELFTHS * 80, &random))
            continue;
        struct weighed_conflicts conflicts = {.variant = scheme.variant};
        visit_solutions(&problem, add_conflicts, &conflicts);
        problem.question = &conflicts_question;
        assert_case(scheme, &problem, index, conflicts.tally);
        const u128 count[MAX_TALLY] = {tally_count(&problem, conflicts.tally)};
        problem.question = &count_question;
        assert_case(scheme, &problem, index, count);
        return;
    }
    ck_abort_msg("no case had enough solutions");
}
END_TEST

static unsigned weigh_one(const struct placement *solution) {
    (void)solution;
    return 1;
}

static bool keep_solution(void *context, const struct placement *solution) {
    *(struct placement *)context = *solution;
    return true;
}

// Gives the solution's rightmost queen whose row and column have these parities, if it has one.
static bool give_queen(struct problem *problem, const struct placement *solution, int row_parity,
                       int column_parity) {
    for (int column = problem->n - 1; column >= 0; column--)
        for (int row = row_parity; row < problem->n; row += 2)
            if (solution->column[row] == column && column % 2 == column_parity) {
                problem->given[row] = bit_at_64(column);
                return true;
            }
    return false;
}

// No image has more than two of these three given queens in even columns, so the first plan takes
// the board as it is, and all its solutions are in the one case.
START_TEST(marked_cases_agree_with_backtracking) {
    const struct scheme scheme = MARKED_PLAN(VARIANT_FIRST);
    struct random random = random_stream(_i);
    const int n = COLOURS_MAX_N - 3 * _i;
    for (int attempt = 0; attempt < 200; attempt++) {
        struct problem problem = usual_problem(n, n < 20 ? SUPERQUEEN : QUEEN);
        const uint64_t index = confine_to_a_case(&problem, VARIANT_FIRST, 0, &random);
        if (!thin_out(&problem, scheme, index, 8, &random))
            continue;
        struct placement solution;
        visit_solutions(&problem, keep_solution, &solution);
        if (!give_queen(&problem, &solution, 0, 0) || !give_queen(&problem, &solution, 1, 0) ||
            !give_queen(&problem, &solution, _i % 2, 1))
            continue;
        const u128 expected[MAX_TALLY] = {weigh_solutions(&problem, weigh_one)};
        assert_case(scheme, &problem, index, expected);
        return;
    }
    ck_abort_msg("no case had enough solutions");
}
END_TEST

// The sum of the cases' tallies, and a hash of them that does not depend on their order.
struct whole_count {
    u128 sum;
    uint64_t hash;
};

static struct whole_count count_whole(const struct counter *counter, struct counter_setup setup) {
    const atomic_bool never = false;
    setup.cancel = &never;
    void *const state = counter->create(&setup);
    ck_assert_ptr_nonnull(state);
    struct whole_count whole = {0};
    bool counted = true;
    for (uint64_t index = 0; index < colours_case_count(setup.problem->n); index++) {
        u128 tally = 0;
        counted &= counter->add_case(state, index, &tally);
        whole.sum += tally;
        whole.hash += scramble((uint64_t)tally);
    }
    ck_assert(counted);
    counter->destroy(state);
    return whole;
}

// The given queens come from a solution, and may be all of one colour's, or the whole of it.
START_TEST(marked_boards_agree_with_backtracking) {
    struct random random = random_stream(_i);
    const bool knights = _i % 5 == 0;
    const int n = knights ? 11 + _i % 3 : 4 + _i % 9;
    struct problem problem = usual_problem(n, knights ? SUPERQUEEN : QUEEN);
    struct placement solution;
    visit_solutions(&problem, keep_solution, &solution);
    for (int given = random_below(&random, _i % 4 ? 4 : 3 * n); given > 0; given--) {
        const int row = random_below(&random, n);
        problem.given[row] = bit_at_64(solution.column[row]);
    }
    for (int blocked = random_below(&random, 2 * n); blocked >= 0; blocked--) {
        const int row = random_below(&random, n);
        problem.blocked[row] |=
            bit_at_64(random_below(&random, n)) & ~bit_at_64(solution.column[row]);
    }
    const u128 expected = weigh_solutions(&problem, weigh_one);
    for (int plan = 0; plan < 2; plan++) {
        struct counter_setup setup = {.problem = &problem, .scheme = MARKED_PLAN(plan)};
        const struct whole_count plainly = count_whole(&colours_plain, setup);
        ASSERT_COUNT(plainly.sum, expected);
        for (int k = 0; (setup.kernel = available_kernel(k / 2)); k++) {
            setup.stress = k % 2;
            const struct whole_count tuned = count_whole(&colours_tuned, setup);
            ASSERT_COUNT(tuned.sum, expected);
            ck_assert_uint_eq(tuned.hash, plainly.hash);
        }
    }
}
END_TEST

// Every image of these boards is the board itself, so only the steps can make the plans differ.
START_TEST(the_second_plan_regroups_symmetric_marks) {
    const int n = 11 + _i;
    struct problem problem = usual_problem(n, QUEEN);
    problem.blocked[1] = problem.blocked[n - 2] = bit_at_64(1) | bit_at_64(n - 2);
    problem.given[n / 2] = n % 2 ? bit_at_64(n / 2) : 0;
    struct whole_count plans[2];
    for (int plan = 0; plan < 2; plan++)
        plans[plan] =
            count_whole(&colours_tuned, (struct counter_setup){.problem = &problem,
                                                               .scheme = MARKED_PLAN(plan),
                                                               .kernel = available_kernel(0)});
    ASSERT_COUNT(plans[1].sum, plans[0].sum);
    ck_assert(plans[0].hash != plans[1].hash);
}
END_TEST

// A board with no blocked square fills the batches and the bit planes.
START_TEST(open_marked_cases_agree_with_the_plain_counter) {
    struct problem problem = usual_problem(20 + _i / 2, QUEEN);
    problem.given[10] = bit_at_64(4);
    problem.given[3] = bit_at_64(8);
    problem.given[16] = bit_at_64(13);
    const struct scheme scheme = MARKED_PLAN(_i % 2);
    struct random random = random_stream(_i);
    for (int found = 0; found < 8;) {
        const uint64_t index = random_bits(&random) % colours_case_count(problem.n);
        u128 expected[MAX_TALLY];
        count_plainly(scheme, &problem, index, expected);
        if (expected[0]) {
            assert_tuned_case(scheme, &problem, index, expected);
            found++;
        }
    }
}
END_TEST

// Full batches and long groups take paths in the kernels that blocked boards may not reach.
START_TEST(unblocked_cases_agree_with_the_plain_counter) {
    struct problem problem = usual_problem(20 + _i / 4, _i % 2 ? QUEEN : SUPERQUEEN);
    problem.question = _i / 2 % 2 ? &conflicts_question : &count_question;
    struct random random = random_stream(_i);
    u128 expected[MAX_TALLY] = {0};
    uint64_t index = 0;
    while (!tally_count(&problem, expected)) {
        index = random_bits(&random) % colours_method.size(&problem, FIRST).cases;
        count_plainly(FIRST, &problem, index, expected);
    }
    assert_tuned_case(FIRST, &problem, index, expected);
}
END_TEST

// Random cases of a large board seldom have a colour small enough for planes.
START_TEST(planes_agree_with_the_plain_counter) {
    struct random random = random_stream(_i);
    struct problem problem;
    u128 expected[MAX_TALLY] = {0};
    uint64_t index = 0;
    while (!expected[0]) {
        problem = usual_problem(_i, QUEEN);
        index = confine_to_a_case(&problem, VARIANT_FIRST, _i < 25 ? 5 : MAX_PART_ROWS, &random);
        count_plainly(FIRST, &problem, index, expected);
    }
    assert_tuned_case(FIRST, &problem, index, expected);
}
END_TEST

// As the plain counter of the first release finds them. Those of n = 29 and 30 are quick because
// few of their Y have any weight.
static const struct {
    enum variant variant;
    struct pinned_case found;
} pinned[] = {
    {VARIANT_FIRST, {26, 3618274, "80193862560"}},  {VARIANT_FIRST, {26, 3802135, "44911574656"}},
    {VARIANT_FIRST, {27, 8572248, "433618158096"}}, {VARIANT_FIRST, {28, 22103641, "762213988624"}},
    {VARIANT_FIRST, {29, 59813228, "2239982208"}},  {VARIANT_FIRST, {30, 24650882, "36754270992"}},
    {VARIANT_SECOND, {29, 37186911, "4462301424"}}, {VARIANT_SECOND, {30, 39413372, "9597807216"}},
};

START_TEST(large_unblocked_cases_have_their_pinned_tallies) {
    assert_pinned_case(PLAN(pinned[_i].variant), QUEEN, pinned[_i].found);
}
END_TEST

// Bit planes take the most memory, and the largest that a count uses have six of the 15 odd columns
// at n = 30. Their size does not depend on Y, so the case is confined to a few.
START_TEST(a_worker_uses_under_64_mib) {
    struct random random = random_stream(0);
    struct problem problem = usual_problem(30, QUEEN);
    const uint64_t index = confine_to_a_case(&problem, VARIANT_FIRST, MAX_PART_ROWS, &random);
    const atomic_bool never = false;
    const struct counter_setup setup = {&problem, &never, FIRST, available_kernel(0), true};
    const uint64_t before = peak_memory();
    void *const state = colours_tuned.create(&setup);
    ck_assert_ptr_nonnull(state);
    u128 tally[MAX_TALLY] = {0};
    ck_assert(colours_tuned.add_case(state, index, tally));
    colours_tuned.destroy(state);
    ck_assert_uint_gt(peak_memory(), 8 << 20); // or the case was not a heavy one
    ck_assert_uint_le(peak_memory() - before, colours_tuned.memory_needed(&problem));
    ck_assert_uint_lt(peak_memory() - before, 64 << 20);
}
END_TEST

START_TEST(a_rehearsal_is_never_empty) {
    for (int kind = 0; kind < 8; kind++) {
        struct problem problem = usual_problem(_i, kind & 1 ? QUEEN : SUPERQUEEN);
        problem.question = kind & 2 ? &conflicts_question : &count_question;
        const struct scheme scheme = PLAN(kind / 4);
        const uint64_t index = colours_method.rehearsal(&problem, scheme);
        u128 expected[MAX_TALLY];
        count_plainly(scheme, &problem, index, expected);
        ck_assert_uint_ge((uint64_t)tally_count(&problem, expected), GREATEST_WEIGHT);
        if (kind == _i % 8)
            assert_tuned_case(scheme, &problem, index, expected);
    }
}
END_TEST

START_TEST(a_marked_rehearsal_is_never_empty) {
    for (int kind = 0; kind < 4; kind++) {
        struct problem problem = usual_problem(_i, kind & 1 ? QUEEN : SUPERQUEEN);
        problem.given[1] = bit_at_64(2);
        problem.blocked[0] = low_bits_64(_i);
        const struct scheme scheme = MARKED_PLAN(kind / 2);
        const uint64_t index = colours_method.rehearsal(&problem, scheme);
        u128 expected[MAX_TALLY];
        count_plainly(scheme, &problem, index, expected);
        ck_assert_uint_gt((uint64_t)expected[0], 0);
        if (kind == _i % 4)
            assert_tuned_case(scheme, &problem, index, expected);
    }
}
END_TEST

// A marked board's plan also has an image of the board, and may give each Y a step.
static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    const uint64_t x = rows_on_even_columns(problem->n, index);
    if (!scheme.marked)
        return x;
    const struct problem board = colours_board(problem, scheme);
    const uint64_t row = index % (uint64_t)board.n;
    return scramble(scramble(x + board.given[row]) + board.blocked[row]) +
           (is_staggered(scheme) ? step_to_x((uint16_t)index) : 0);
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&colours_method, meaning); }
END_TEST

void add_tests(TCase *tests) {
    if (LOOP_STRIDE == 1) // the sanitizers' own memory would be most of it
        tcase_add_test(tests, a_worker_uses_under_64_mib);
    tcase_add_test(tests, released_plans_are_unchanged);
    tcase_add_loop_test(tests, large_unblocked_cases_have_their_pinned_tallies, 0,
                        LOOP_STRIDE > 1 ? 1 : sizeof pinned / sizeof *pinned);
    ADD_LONG_LOOP(tests, a_rehearsal_is_never_empty, 22, COLOURS_MAX_N + 1);
    ADD_LONG_LOOP(tests, a_marked_rehearsal_is_never_empty, 22, COLOURS_MAX_N + 1);
    ADD_LONG_LOOP(tests, marked_boards_agree_with_backtracking, 0, 45);
    tcase_add_loop_test(tests, the_second_plan_regroups_symmetric_marks, 0, 4);
    ADD_LONG_LOOP(tests, marked_cases_agree_with_backtracking, 0, 6);
    ADD_LONG_LOOP(tests, open_marked_cases_agree_with_the_plain_counter, 0, 6);
    ADD_LONG_LOOP(tests, planes_agree_with_the_plain_counter, 23, 29);
    tcase_add_loop_test(tests, the_weights_of_eight_images_add_up_to_eight, 0, 20);
    tcase_add_loop_test(tests, the_plans_rarely_weigh_the_same_image, 12, 14);
    ADD_LONG_LOOP(tests, cases_agree_with_backtracking, 0, (COLOURS_MAX_N + 1 - FIRST_N) * STYLES);
    ADD_LONG_LOOP(tests, unblocked_cases_agree_with_the_plain_counter, 0, 12);
}
