#include "base/subsets.h"
#include "method/necklaces/necklaces.h"
#include "method/scatter.h"
#include "oracle.h"
#include "problem/published.h"

#define PLAN(which) ((struct scheme){&necklaces_method, 1, (enum variant)(which), false})

// The rules of docs/methods/necklaces.md, written out bead by bead.

static uint32_t beads_from(uint32_t ring, int width, int first, int step, int count) {
    uint32_t beads = 0;
    for (int i = 0; i < count; i++)
        beads |= has_bit(ring, (first + width * count + step * i) % width) << i;
    return beads;
}

struct family {
    uint32_t least;
    unsigned images;
};

static struct family family_of(uint32_t set, int half) {
    static struct family known[MAX_HALF + 1][1 << MAX_HALF];
    struct family *const family = &known[half][set];
    if (family->images)
        return *family;
    unsigned same = 1;
    family->least = set;
    for (int image = 1; image < 4 * half; image++) {
        const uint32_t other =
            beads_from(image & 1 ? ~set : set, half, image / 4, 1 - (image & 2), half);
        family->least = other < family->least ? other : family->least;
        same += other == set;
    }
    family->images = 4 * (unsigned)half / same;
    return *family;
}

static int64_t key(uint32_t set, int half, enum variant variant) {
    const struct family family = family_of(set, half);
    return ((int64_t)family.images << 32) +
           (variant == VARIANT_FIRST ? 1 : -1) * (int64_t)family.least;
}

static uint64_t row_order(uint32_t x, int n) {
    return (uint64_t)beads_from(x, n, 0, 2, n / 2) << 32 | x;
}

static uint32_t least_cut(uint32_t x, int n) {
    uint32_t least = UINT32_MAX;
    for (int cut = 0; cut < 2 * n; cut++) {
        const uint32_t other = beads_from(cut % 2 ? ~x : x, n, cut / 2, 1, n);
        least = other < least ? other : least;
    }
    return least;
}

// How many X this one stands for.
static unsigned row_images(uint32_t x, int n, enum variant variant) {
    uint32_t least = x;
    unsigned same = 1;
    for (int image = 1; image < n; image++) {
        const uint32_t other = beads_from(x, n, image / 2 * 2, image % 2 ? -1 : 1, n);
        least = row_order(other, n) < row_order(least, n) ? other : least;
        same += other == x;
    }
    const uint32_t mirror = beads_from(least, n, 0, -1, n);
    const bool forward = least_cut(least, n) <= least_cut(mirror, n);
    return x == (forward == (variant == VARIANT_FIRST) ? least : mirror) ? (unsigned)n / same : 0;
}

// A solution's light rows, and its light columns, on the rings with the board cut at (top, left).
static uint32_t on_ring(uint32_t light, int n, int cut, int top, int left) {
    const uint64_t beads = (top + left) % 2 ? light ^ low_bits(n) : light;
    return (uint32_t)(beads << cut | beads >> (n - cut)) & low_bits(n);
}

static unsigned weigh_families(int n, uint32_t x, uint32_t y, uint32_t z, enum variant variant) {
    const uint32_t families[] = {beads_from(x, n, 0, 2, n / 2), beads_from(x, n, 1, 2, n / 2), z};
    unsigned greatest = 1;
    for (int i = 0; i < 3; i++) {
        if (key(families[i], n / 2, variant) > key(y, n / 2, variant))
            return 0;
        greatest += key(families[i], n / 2, variant) == key(y, n / 2, variant);
    }
    return 48 / greatest * family_of(y, n / 2).images * row_images(x, n, variant);
}

// In all cases together, or else in `only`.
static unsigned weigh(const struct placement *solution, enum variant variant,
                      const struct necklace_case *only) {
    const int n = solution->n;
    uint32_t rows = 0, columns = 0;
    for (int row = 0; row < n; row++) {
        const uint32_t light = (row + solution->column[row]) % 2 == 0;
        rows |= light << row;
        columns |= light << solution->column[row];
    }
    unsigned weight = 0;
    for (int cut = 0; cut < 2 * n; cut++) {
        const int left = cut / 2;
        const uint32_t ring = on_ring(columns, n, left, cut % 2, left);
        const uint32_t y = beads_from(ring, n, 0, 2, n / 2);
        for (int top = cut % 2; family_of(y, n / 2).least == y && top < n; top += 2) {
            const uint32_t x = on_ring(rows, n, top, top, left);
            if (!only || (x == only->x && y == only->y))
                weight += weigh_families(n, x, y, beads_from(ring, n, 1, 2, n / 2), variant);
        }
    }
    return weight;
}

static unsigned weigh_first(const struct placement *solution) {
    return weigh(solution, VARIANT_FIRST, NULL);
}

static unsigned weigh_second(const struct placement *solution) {
    return weigh(solution, VARIANT_SECOND, NULL);
}

START_TEST(the_weights_of_eight_images_add_up_to_eight) {
    const int n = 4 + _i / 2 * 2;
    assert_images_weigh(n, _i % 2 ? weigh_second : weigh_first, (unsigned)(8 * 12 * n * n));
}
END_TEST

// Weights do not look at diagonals, so rooks will do on boards with too many solutions. Most rings
// of a small board are symmetric, and then the plans cannot differ.
START_TEST(on_large_boards_the_plans_rarely_weigh_the_same_image) {
    enum { PLACEMENTS = 100 };
    const int n = 26 + 2 * _i;
    struct random random = random_stream(_i);
    int shared = 0;
    for (int drawn = 0; drawn < PLACEMENTS; drawn++) {
        struct placement rooks = {.n = n};
        for (int row = 0; row < n; row++) {
            const int other = random_below(&random, row + 1);
            rooks.column[row] = rooks.column[other];
            rooks.column[other] = row;
        }
        unsigned totals[2] = {0, 0};
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            const struct placement image = image_of(&rooks, symmetry);
            const unsigned first = weigh_first(&image), second = weigh_second(&image);
            shared += first && second;
            totals[0] += first;
            totals[1] += second;
        }
        ck_assert_uint_eq(totals[0], (unsigned)(8 * 12 * n * n));
        ck_assert_uint_eq(totals[1], totals[0]);
    }
    ck_assert_int_lt(shared, PLACEMENTS / 4);
}
END_TEST

struct case_weighing {
    enum variant variant;
    uint64_t count;
    struct necklace_case cases[64];
    u128 tallies[64][MAX_TALLY];
};

static bool add_to_cases(void *context, const struct placement *solution) {
    struct case_weighing *const weighing = context;
    for (uint64_t i = 0; i < weighing->count; i++)
        weighing->tallies[i][0] += weigh(solution, weighing->variant, &weighing->cases[i]);
    return true;
}

START_TEST(every_case_of_a_small_board_agrees_with_backtracking) {
    const struct problem problem = usual_problem(4 + _i / 2 * 2, QUEEN);
    static struct case_numbering numbering;
    static struct case_weighing weighing;
    weighing = (struct case_weighing){.variant = (enum variant)(_i % 2)};
    number_cases(&numbering, problem.n, weighing.variant);
    ck_assert_uint_le(weighing.count = case_count(&numbering), 64);
    for (uint64_t i = 0; i < weighing.count; i++)
        if (!find_case(&numbering, i, &weighing.cases[i]))
            weighing.cases[i].y = UINT32_MAX;
    visit_solutions(&problem, add_to_cases, &weighing);
    u128 total = 0;
    for (uint64_t i = 0; i < weighing.count; i++) {
        assert_case(PLAN(_i % 2), &problem, i, weighing.tallies[i]);
        total += weighing.tallies[i][0];
    }
    ASSERT_COUNT(total, published_count(&problem).count * 12 * (unsigned)(problem.n * problem.n));
}
END_TEST

// With two light rows of each parity, and so two light even columns or all but two.
START_TEST(cases_stand_for_every_pair_of_patterns_once) {
    const int n = 10 + _i / 2 * 2;
    static struct case_numbering numbering;
    number_cases(&numbering, n, (enum variant)(_i % 2));
    uint64_t pairs = 0;
    for (uint64_t i = numbering.start[2]; i < numbering.start[3]; i++) {
        struct necklace_case found;
        if (find_case(&numbering, i, &found))
            pairs += row_images(found.x, n, numbering.variant) * family_of(found.y, n / 2).images;
    }
    const uint64_t sets = binomial(n / 2, 2);
    ck_assert_uint_eq(pairs, 2 * sets * sets * sets);
}
END_TEST

// A case in which Y has some weight, and has so many columns or lacks so many.
static uint64_t draw_case(int n, enum variant variant, int size, struct random *random) {
    static struct case_numbering numbering;
    number_cases(&numbering, n, variant);
    for (;;) {
        const int own = random_below(random, 2) ? size : n / 2 - size;
        const uint64_t count = numbering.start[own + 1] - numbering.start[own];
        const uint64_t index = numbering.start[own] + random_bits(random) % (count + !count);
        struct necklace_case found;
        if (count && find_case(&numbering, index, &found) &&
            weigh_families(n, found.x, found.y, found.y, variant))
            return index;
    }
}

// Each board has cases with equal colours, and with unequal ones.
START_TEST(blocked_cases_agree_with_the_plain_counter) {
    const int n = 18 + _i / 3 * 2;
    const struct scheme scheme = PLAN(_i % 2);
    struct random random = random_stream(_i);
    u128 expected[MAX_TALLY] = {0};
    for (int attempt = 0; !expected[0]; attempt++) {
        ck_assert_int_lt(attempt, 100);
        struct problem problem = usual_problem(n, QUEEN);
        const int percent = 134 - 5 * n / 2 + attempt;
        for (int square = 0; square < n * n; square++)
            if (random_below(&random, 100) >= percent)
                problem.blocked[square / n] |= bit_at_64(square % n);
        const uint64_t index = draw_case(n, scheme.variant, n / 4 - _i % (n < 24 ? 2 : 3), &random);
        count_plainly(scheme, &problem, index, expected);
        assert_tuned_case(scheme, &problem, index, expected);
    }
}
END_TEST

// The larger colour has 26 to 32 rows, which gives the search its most stages. It asserts that they
// fit. The tally must be 0: with r and c measured from the centre, (r + c)^2 + (r - c)^2 adds up to
// 10912 in every solution, and 26 queens on diagonals of one colour already have 11700 or more.
START_TEST(colours_too_unequal_for_a_solution_fit_the_search) {
    struct random random = random_stream(_i);
    struct problem problem = usual_problem(NECKLACES_MAX_N, QUEEN);
    scatter_blocks(&problem, 25);
    const uint64_t index = draw_case(problem.n, VARIANT_FIRST, _i, &random);
    assert_tuned_case(PLAN(VARIANT_FIRST), &problem, index, (const u128[MAX_TALLY]){0});
}
END_TEST

// Solutions with 24 and with 22 queens of one colour, found by annealing. Each is given as its
// columns on the rings, with a case in which it has weight.
static const struct {
    uint64_t index;
    int columns[NECKLACES_MAX_N];
} unequal[] = {
    {1672441, {2,  22, 19, 11, 27, 15, 23, 3, 8,  31, 13, 18, 0,  26, 1, 10,
               17, 14, 25, 30, 12, 24, 5,  4, 29, 16, 9,  6,  21, 28, 7, 20}},
    {88975726, {12, 20, 17, 21, 0,  26, 22, 13, 25, 16, 4, 2,  5,  10, 3,  6,
                11, 18, 29, 24, 14, 9,  15, 28, 23, 1,  7, 30, 27, 19, 31, 8}},
};

START_TEST(the_most_unequal_colours_agree_with_the_plain_counter) {
    struct problem problem = usual_problem(NECKLACES_MAX_N, QUEEN);
    scatter_blocks(&problem, 40);
    for (int row = 0; row < problem.n; row++)
        problem.blocked[row] &= ~bit_at_64(unequal[_i].columns[row]);
    u128 expected[MAX_TALLY];
    count_plainly(PLAN(VARIANT_FIRST), &problem, unequal[_i].index, expected);
    ck_assert(expected[0] > 0);
    assert_tuned_case(PLAN(VARIANT_FIRST), &problem, unequal[_i].index, expected);
}
END_TEST

START_TEST(unblocked_cases_agree_with_the_plain_counter) {
    const struct problem problem = usual_problem(18 + _i / 2 * 2, QUEEN);
    struct random random = random_stream(_i);
    const uint64_t index =
        draw_case(problem.n, (enum variant)(_i % 2), problem.n / 4 - _i % 2, &random);
    u128 expected[MAX_TALLY];
    count_plainly(PLAN(_i % 2), &problem, index, expected);
    ck_assert(expected[0] > 0);
    assert_tuned_case(PLAN(_i % 2), &problem, index, expected);
}
END_TEST

// As the plain counter of the first release finds them. A whole case of n = 30 would take it
// minutes, so there only some of the squares are open.
static const struct {
    enum variant variant;
    int percent_open;
    struct pinned_case found;
} pinned[] = {
    {VARIANT_FIRST, 100, {26, 2968217, "5002180532544"}},
    {VARIANT_FIRST, 100, {28, 43628585, "635563621394688"}},
    {VARIANT_FIRST, 70, {30, 404991472, "548215473600"}},
    {VARIANT_SECOND, 100, {24, 770772, "1933482783744"}},
    {VARIANT_SECOND, 70, {30, 252429683, "23654289600"}},
};

START_TEST(large_cases_have_their_pinned_tallies) {
    struct pinned_case found = pinned[_i].found;
    if (pinned[_i].percent_open == 100) {
        assert_pinned_case(PLAN(pinned[_i].variant), QUEEN, found);
        return;
    }
    struct problem problem = usual_problem(found.n, QUEEN);
    scatter_blocks(&problem, pinned[_i].percent_open);
    u128 expected[MAX_TALLY] = {0};
    ck_assert(scan_decimal(&found.tally, expected));
    assert_tuned_case(PLAN(pinned[_i].variant), &problem, found.index, expected);
}
END_TEST

START_TEST(a_rehearsal_is_never_empty) {
    struct problem problem = usual_problem(22 + _i / 2 * 2, QUEEN);
    const uint64_t index = necklaces_method.rehearsal(&problem, PLAN(_i % 2));
    u128 expected[MAX_TALLY];
    count_plainly(PLAN(_i % 2), &problem, index, expected);
    ck_assert(expected[0] > 0);
    assert_tuned_case(PLAN(_i % 2), &problem, index, expected);
}
END_TEST

// The heaviest case has equal colours and the Y with the greatest key, so that every Z has weight.
// Blocked squares save time and no memory: a count is kept for each Z, even if it is 0.
START_TEST(a_worker_uses_under_64_mib) {
    struct problem problem = usual_problem(NECKLACES_MAX_N, QUEEN);
    scatter_blocks(&problem, 25);
    static struct case_numbering numbering;
    number_cases(&numbering, problem.n, VARIANT_FIRST);
    enum { SIZE = MAX_HALF / 2 };
    const uint32_t *const ys = numbering.even_columns.start + SIZE;
    const uint64_t cases_of_a_y =
        (numbering.start[SIZE + 1] - numbering.start[SIZE]) / (ys[1] - ys[0]);
    uint64_t index = 0;
    int64_t greatest = 0;
    for (uint32_t i = ys[0]; i < ys[1]; i++)
        if (key(numbering.even_columns.sets[i], MAX_HALF, VARIANT_FIRST) > greatest) {
            greatest = key(numbering.even_columns.sets[i], MAX_HALF, VARIANT_FIRST);
            index = numbering.start[SIZE] + (i - ys[0]) * cases_of_a_y;
        }
    const atomic_bool never = false;
    const struct counter_setup setup = {&problem, &never, PLAN(VARIANT_FIRST), available_kernel(0),
                                        false};
    const uint64_t before = peak_memory();
    void *const state = necklaces_tuned.create(&setup);
    ck_assert_ptr_nonnull(state);
    u128 tally[MAX_TALLY] = {0};
    ck_assert(necklaces_tuned.add_case(state, index, tally));
    necklaces_tuned.destroy(state);
    ck_assert_uint_gt(peak_memory(), 16 << 20); // or the case was not a heavy one
    ck_assert_uint_le(peak_memory() - before, necklaces_tuned.memory_needed(&problem));
    ck_assert_uint_lt(peak_memory() - before, 64 << 20);
}
END_TEST

static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    static struct case_numbering numbering;
    if (numbering.n != problem->n || numbering.variant != scheme.variant)
        number_cases(&numbering, problem->n, scheme.variant);
    struct necklace_case found;
    return find_case(&numbering, index, &found) ? (uint64_t)found.y << 32 | found.x : UINT64_MAX;
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&necklaces_method, meaning); }
END_TEST

void add_tests(TCase *tests) {
    if (LOOP_STRIDE == 1) // the sanitizers' own memory would be most of it
        tcase_add_test(tests, a_worker_uses_under_64_mib);
    tcase_add_test(tests, released_plans_are_unchanged);
    ADD_LONG_LOOP(tests, the_weights_of_eight_images_add_up_to_eight, 0, 8);
    ADD_LONG_LOOP(tests, on_large_boards_the_plans_rarely_weigh_the_same_image, 0, 4);
    tcase_add_loop_test(tests, every_case_of_a_small_board_agrees_with_backtracking, 0, 8);
    ADD_LONG_LOOP(tests, cases_stand_for_every_pair_of_patterns_once, 0, 24);
    ADD_LONG_LOOP(tests, blocked_cases_agree_with_the_plain_counter, 0, 24);
    ADD_LONG_LOOP(tests, colours_too_unequal_for_a_solution_fit_the_search, 0, 4);
    ADD_LONG_LOOP(tests, the_most_unequal_colours_agree_with_the_plain_counter, 0, 2);
    ADD_LONG_LOOP(tests, unblocked_cases_agree_with_the_plain_counter, 0, 8);
    ADD_LONG_LOOP(tests, a_rehearsal_is_never_empty, 0, 12);
    tcase_add_loop_test(tests, large_cases_have_their_pinned_tallies, 0,
                        LOOP_STRIDE > 1 ? 1 : sizeof pinned / sizeof *pinned);
}
