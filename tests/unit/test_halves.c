#include "method/halves/halves.h"
#include "oracle.h"

#define FIRST ((struct scheme){&halves_method, 1, VARIANT_FIRST})

enum { LEFT, RIGHT, TOP, BOTTOM };

static int row_of(const struct placement *solution, int column) {
    int row = 0;
    while (solution->column[row] != column)
        row++;
    return row;
}

static uint32_t arm_key(const struct placement *solution, int arm) {
    const int n = solution->n, h = n / 2;
    uint32_t key = 0;
    for (int i = 0; i < h; i++) {
        const int line = arm == LEFT || arm == TOP ? h - 1 - i : n - h + i;
        key = 2 * key + ((arm < TOP ? row_of(solution, line) : solution->column[line]) < h);
    }
    return has_bit(key, h - 1) ? key ^ low_bits(h) : key;
}

static bool left_beats(const struct placement *solution, int arm) {
    const int n = solution->n, h = n / 2;
    for (int distance = 0; distance < n; distance++)
        for (int i = 0; i < h; i++) {
            const int j = h - 1 - solution->column[arm == TOP ? h - 1 - i : n - h + i];
            if (j >= 0 && i != j && i + j == distance)
                return i < j;
        }
    ck_abort_msg("the quadrant has no queen off its diagonal");
    return false;
}

static unsigned weigh(const struct placement *solution) {
    const int n = solution->n, h = n / 2;
    if (n % 2 && solution->column[h] != h) {
        const int row_reach = h - solution->column[h], column_reach = h - row_of(solution, h);
        return row_reach > 0 && column_reach > row_reach ? 8 : 0;
    }
    const uint32_t left = arm_key(solution, LEFT), right = arm_key(solution, RIGHT);
    const uint32_t top = arm_key(solution, TOP), bottom = arm_key(solution, BOTTOM);
    if (row_of(solution, h - 1) >= h || left < right)
        return 0;
    int corner = 0;
    for (int row = 0; row < h; row++)
        corner += solution->column[row] < h;
    if (corner < 2 || corner > h - 2)
        return left == right ? 2 : 4;
    if (top > left || bottom > left)
        return 0;
    if (top == left && bottom == left)
        return left == right ? 2 : 0;
    if (left == right)
        return 4;
    return (top < left || left_beats(solution, TOP)) &&
                   (bottom < left || left_beats(solution, BOTTOM))
               ? 8
               : 0;
}

START_TEST(the_weights_of_eight_images_add_up_to_eight) { assert_images_weigh(_i, weigh, 8); }
END_TEST

// Makes a half's key equal the left arm's, by giving each of its rows one side of the board.
static void force_tie(struct problem *problem, uint32_t bottom_columns, bool bottom) {
    const int n = problem->n, h = n / 2;
    for (int i = 0; i < h; i++)
        problem->blocked[bottom ? n - h + i : h - 1 - i] |=
            has_bit(bottom_columns, h - 1 - i) == bottom ? ~low_bits(h) : low_bits(h);
}

static struct problem confine(int n, struct piece piece, uint32_t bottom_columns) {
    struct problem problem = usual_problem(n, piece);
    for (int row = 0; row < n / 2; row++) {
        problem.blocked[row] = bottom_columns;
        problem.blocked[n - 1 - row] = ~bottom_columns;
    }
    return problem;
}

enum { STYLES = 4, FIRST_N = 14 }; // no tie; the top ties; the bottom ties; the other piece

START_TEST(cases_agree_with_backtracking) {
    const int n = FIRST_N + _i / STYLES, style = _i % STYLES;
    struct random random = random_stream(_i);
    for (int attempt = 0; attempt < 2000; attempt++) {
        struct problem problem = usual_problem(n, style == 3 ? QUEEN : SUPERQUEEN);
        const uint64_t index = random_bits(&random) % halves_method.size(&problem, FIRST).cases;
        const uint32_t columns = halves_bottom_columns(n, index);
        if (has_bit(columns, n / 2 - 1) && (n % 2 == 0 || style == 1 || style == 2))
            continue;
        problem = confine(n, problem.piece, columns);
        if (style == 1 || style == 2) {
            force_tie(&problem, columns, style == 2);
            problem.blocked[n / 2] |= n % 2 ? ~bit_at(n / 2) : 0;
        }
        if (!thin_out(&problem, FIRST, index, n < 22 || (n > 28 && style % 3) ? 8 : 80, &random))
            continue;
        const u128 expected[MAX_TALLY] = {weigh_solutions(&problem, weigh)};
        assert_case(FIRST, &problem, index, expected);
        return;
    }
    ck_abort_msg("no case had enough solutions");
}
END_TEST

// Long lists take paths in the kernels that blocked boards may not reach.
START_TEST(unblocked_cases_agree_with_the_plain_counter) {
    const struct problem problem = usual_problem(_i, SUPERQUEEN);
    struct random random = random_stream(_i);
    u128 expected[MAX_TALLY] = {0};
    uint64_t index = 0;
    while (!expected[0]) {
        index = random_bits(&random) % halves_method.size(&problem, FIRST).cases;
        count_plainly(FIRST, &problem, index, expected);
    }
    assert_tuned_case(FIRST, &problem, index, expected);
}
END_TEST

// Early cases of the shuffle, as the released plain counter finds them.
static const struct pinned_case pinned[] = {
    {26, 10150641, "357520"},
    {27, 3802135, "88025984"},
    {26, 1538359, "297579456"},
    {28, 284237, "4562640"},

};

START_TEST(large_unblocked_cases_have_their_pinned_tallies) {
    assert_pinned_case(FIRST, SUPERQUEEN, pinned[_i]);
}
END_TEST

static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    (void)scheme;
    return halves_bottom_columns(problem->n, index);
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&halves_method, meaning); }
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, released_plans_are_unchanged);
    tcase_add_loop_test(tests, large_unblocked_cases_have_their_pinned_tallies, 0,
                        LOOP_STRIDE > 1 ? 1 : sizeof pinned / sizeof *pinned);
    tcase_add_loop_test(tests, the_weights_of_eight_images_add_up_to_eight, 4, 14);
    ADD_LONG_LOOP(tests, cases_agree_with_backtracking, 0, (HALVES_MAX_N + 1 - FIRST_N) * STYLES);
    ADD_LONG_LOOP(tests, unblocked_cases_agree_with_the_plain_counter, 20,
                  LOOP_STRIDE > 1 ? 23 : 25);
}
