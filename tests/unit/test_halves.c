#include "method/halves/halves.h"
#include "method/halves/loops/loops.h"
#include "method/halves/marked_cases.h"
#include "oracle.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define FIRST ((struct scheme){&halves_method, 1, VARIANT_FIRST, false})
#define SECOND ((struct scheme){&halves_method, 1, VARIANT_SECOND, false})

enum { LEFT = BOTTOM + 1, RIGHT }; // with TOP and BOTTOM, the four arms

LOOP_TABLES(halves_loops);

static int row_of(const struct placement *solution, int column) {
    int row = 0;
    while (solution->column[row] != column)
        row++;
    return row;
}

static uint32_t arm_key(const struct placement *solution, int arm, bool second) {
    const int n = solution->n, h = n / 2;
    assert(h > 0);
    uint32_t key = 0;
    for (int i = 0; i < h; i++) {
        const int line = arm == LEFT || arm == TOP ? h - 1 - i : n - h + i;
        key = 2 * key + ((arm >= LEFT ? row_of(solution, line) : solution->column[line]) < h);
    }
    key = has_bit(key, h - 1) ? key ^ low_bits(h) : key;
    return second ? low_bits(h - 1) - key : key;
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

static unsigned weigh(const struct placement *solution, bool second) {
    const int n = solution->n, h = n / 2;
    if (n % 2 && solution->column[h] != h) {
        const int row_reach = h - solution->column[h], column_reach = h - row_of(solution, h);
        return row_reach > 0 && column_reach > 0 && (column_reach < row_reach) == second ? 8 : 0;
    }
    const uint32_t left = arm_key(solution, LEFT, second), right = arm_key(solution, RIGHT, second);
    const uint32_t top = arm_key(solution, TOP, second), bottom = arm_key(solution, BOTTOM, second);
    if ((row_of(solution, h - 1) >= h) != second || left < right)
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

static unsigned weigh_first(const struct placement *solution) { return weigh(solution, false); }
static unsigned weigh_second(const struct placement *solution) { return weigh(solution, true); }

static weigher *weigher_of(struct scheme scheme) {
    return scheme.variant == VARIANT_SECOND ? weigh_second : weigh_first;
}

static unsigned weighed_once_at_most(const struct placement *solution) {
    return !weigh_first(solution) || !weigh_second(solution);
}

START_TEST(the_weights_of_eight_images_add_up_to_eight) {
    assert_images_weigh(_i, weigh_first, 8);
    assert_images_weigh(_i, weigh_second, 8);
}
END_TEST

START_TEST(no_image_has_weight_in_both_plans) {
    assert_images_weigh(_i, weighed_once_at_most, SYMMETRIES);
}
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

// Places a queen at random in the row with the fewest open squares, and so on. False if it is
// stuck.
static bool guess_solution(const struct problem *problem, struct placement *solution,
                           struct random *random) {
    const int n = problem->n;
    const struct piece piece = problem->piece;
    uint32_t open[HALVES_MAX_N];
    for (int row = 0; row < n; row++)
        open[row] = low_bits(n) & ~(uint32_t)problem->blocked[row];
    for (uint32_t rows = low_bits(n); rows;) {
        int row = lowest_index(rows);
        for (uint32_t rest = rows; rest; rest &= rest - 1)
            row = bit_count(open[lowest_index(rest)]) < bit_count(open[row]) ? lowest_index(rest)
                                                                             : row;
        if (!open[row])
            return false;
        for (int skipped = random_below(random, bit_count(open[row])); skipped > 0; skipped--)
            open[row] &= open[row] - 1;
        const uint32_t queen = bit_at(solution->column[row] = lowest_index(open[row]));
        rows ^= bit_at(row);
        for (int other = 0; other < n; other++) {
            const int apart = abs(other - row);
            const int leap = apart == piece.near ? piece.far : apart == piece.far ? piece.near : 0;
            open[other] &= ~(queen | both_sides(queen, apart) | both_sides(queen, leap));
        }
    }
    return true;
}

// Blocks squares at random until backtracking is quick, sparing a solution that has weight. False
// if it finds none. About `per_row` of the open squares stay in each row.
static bool thin_around_a_solution(struct problem *problem, weigher *weigh_solution, int per_row,
                                   struct random *random) {
    struct placement solution = {.n = problem->n};
    int guesses = 1000;
    while (!guess_solution(problem, &solution, random) || !weigh_solution(&solution))
        if (--guesses == 0)
            return false;
    for (int row = 0; row < problem->n; row++) {
        const int open = bit_count(low_bits(problem->n) & ~problem->blocked[row]);
        for (int column = 0; column < problem->n; column++)
            if (column != solution.column[row] && random_below(random, open) >= per_row)
                problem->blocked[row] |= bit_at(column);
    }
    return true;
}

enum style { NO_TIE, TOP_TIES, BOTTOM_TIES, STYLES };

static void assert_thinned_case(struct scheme scheme, int n, struct piece piece, enum style style,
                                struct random *random) {
    for (int attempt = 0; attempt < 5000; attempt++) {
        struct problem problem = usual_problem(n, piece);
        const uint64_t index = random_bits(random) % halves_method.size(&problem, scheme).cases;
        const uint32_t columns = halves_bottom_columns(n, index);
        if (has_bit(columns, n / 2 - 1) != (scheme.variant == VARIANT_SECOND) &&
            (n % 2 == 0 || style != NO_TIE))
            continue;
        problem = confine(n, piece, columns);
        if (style != NO_TIE) {
            force_tie(&problem, columns, style == BOTTOM_TIES);
            problem.blocked[n / 2] |= n % 2 ? ~bit_at(n / 2) : 0;
        }
        if (!thin_around_a_solution(&problem, weigher_of(scheme),
                                    n < 20   ? 9
                                    : n < 26 ? 6
                                             : 5,
                                    random))
            continue;
        const u128 expected[MAX_TALLY] = {weigh_solutions(&problem, weigher_of(scheme))};
        ck_assert(expected[0] > 0);
        assert_case(scheme, &problem, index, expected);
        return;
    }
    ck_abort_msg("no case had a solution");
}

enum { FIRST_N = 14, LEAPERS = LONGEST_LEAP * (LONGEST_LEAP - 1) / 2 };

// The superqueen is number 0.
static struct piece leaper(int number) {
    int far = 2;
    for (; number >= far - 1; far++)
        number -= far - 1;
    return (struct piece){number + 1, far, false};
}

static struct scheme either_plan(struct random *random) {
    return random_below(random, 2) ? SECOND : FIRST;
}

START_TEST(cases_agree_with_backtracking) {
    struct random random = random_stream(_i);
    const struct scheme scheme = _i % 2 ? SECOND : FIRST;
    for (enum style style = NO_TIE; style < STYLES; style++)
        assert_thinned_case(scheme, _i / 2, SUPERQUEEN, style, &random);
    assert_thinned_case(scheme, _i / 2, _i % 2 ? leaper(_i / 2 % LEAPERS) : QUEEN, NO_TIE, &random);
}
END_TEST

// Between them, these sizes have leaps across the middle from outer rows, words that are full, and
// ordinals that do not fit.
START_TEST(cases_of_every_leaper_agree_with_backtracking) {
    struct random random = random_stream(_i);
    for (int n = 19; n <= 24; n++)
        assert_thinned_case(either_plan(&random), n, leaper(_i), NO_TIE, &random);
}
END_TEST

static void assert_unblocked_case(struct scheme scheme, int n, struct piece piece,
                                  struct random *random) {
    const struct problem problem = usual_problem(n, piece);
    u128 expected[MAX_TALLY] = {0};
    uint64_t index = 0;
    while (!expected[0]) {
        index = random_bits(random) % halves_method.size(&problem, scheme).cases;
        count_plainly(scheme, &problem, index, expected);
    }
    assert_tuned_case(scheme, &problem, index, expected);
}

// Long lists take paths in the kernels that blocked boards may not reach.
START_TEST(unblocked_cases_agree_with_the_plain_counter) {
    struct random random = random_stream(_i);
    assert_unblocked_case(_i % 2 ? SECOND : FIRST, _i / 2, SUPERQUEEN, &random);
}
END_TEST

START_TEST(unblocked_cases_of_every_leaper_agree_with_the_plain_counter) {
    struct random random = random_stream(_i);
    assert_unblocked_case(either_plan(&random), 22 + _i % 3, leaper(_i), &random);
}
END_TEST

START_TEST(a_rehearsal_is_never_empty) {
    struct random random = random_stream(_i);
    const struct scheme scheme = _i % 2 ? SECOND : FIRST;
    const struct piece piece = _i / 2 <= 24 ? leaper(random_below(&random, LEAPERS)) : SUPERQUEEN;
    struct problem problem = usual_problem(_i / 2, piece), again = problem;
    const uint64_t index = halves_method.rehearsal(&problem, scheme);
    ck_assert(halves_method.rehearsal(&again, scheme) == index);
    ck_assert(memcmp(problem.blocked, again.blocked, sizeof again.blocked) == 0);
    u128 tally[MAX_TALLY];
    count_plainly(scheme, &problem, index, tally);
    ck_assert(tally[0] > 0);
}
END_TEST

// The longest lists that a search over sets of columns found. A case's two came to 1.85 times that.
START_TEST(the_estimate_of_halves_covers_the_longest_lists) {
    const struct problem problem = usual_problem(24, _i ? QUEEN : SUPERQUEEN);
    const atomic_bool never = false;
    struct halves_workspace workspace = {.format.width = problem.n - 1, .cancel = &never};
    ck_assert(order_tables_build(&workspace.tables, problem.piece));
    struct half_request request = {.frame.bottom = true,
                                   .rows = problem.n / 2,
                                   .piece = problem.piece,
                                   .columns = _i ? 0xF0C60F : 0xCC9933,
                                   .part_size = SIZE_MAX};
    memset(request.allowed, 0xFF, sizeof request.allowed);
    struct half_list all = {0}, tied = {0};
    ck_assert(
        halves_loops_by_kernel[KERNEL_portable]->list_halves(&workspace, &request, &all, &tied));
    const double listed = halves_most_listed(&problem);
    ck_assert(listed > 1.85 * (double)all.size && listed < 3 * (double)all.size);
    buffer_free(&all.words);
    free(workspace.tables.legal);
    free(workspace.lister);
}
END_TEST

#ifndef __SANITIZE_ADDRESS__
// Cases whose top or bottom half has the superqueen's columns of the test above. With a leap of 1
// by 5, the ordinals are apart.
static const struct heavy_case {
    const struct counter *counter;
    int n, far;
    uint64_t index;
    bool marked;
} heavy[] = {
    {&halves_tuned, 25, 2, 2206262, false},
    {&halves_tuned, 24, 5, 497893, false},
    {&halves_tuned, 24, 2, 2206262, true},
    {&halves_plain, 24, 2, 497893, false},
};

START_TEST(a_heavy_case_stays_within_the_memory_estimate) {
    const struct counter *const counter = heavy[_i].counter;
    struct problem problem = usual_problem(heavy[_i].n, (struct piece){1, heavy[_i].far, false});
    problem.blocked[0] = heavy[_i].marked;
    const struct scheme scheme = current_scheme(&halves_method, &problem, VARIANT_FIRST);
    const atomic_bool never = false;
    struct error error;
    const uint64_t before = peak_memory();
    void *const state =
        counter->create(&(struct counter_setup){.problem = &problem,
                                                .cancel = &never,
                                                .scheme = scheme,
                                                .kernel = choose_kernel(ISA_AUTO, &error)});
    ck_assert_ptr_nonnull(state);
    u128 tally[MAX_TALLY] = {0};
    ck_assert(counter->add_case(state, heavy[_i].index, tally));
    counter->destroy(state);
    const uint64_t used = peak_memory() - before;
    ck_assert_uint_le(used, counter->memory_needed(&problem));
    ck_assert_uint_gt(used,
                      16 << 20); // so the case is heavy: it is lists, and not tables, that count
}
END_TEST
#endif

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

// Light cases, whose bottom columns are nearly all side by side. The released tuned counter gave
// these tallies, and the released plain counter confirmed them.
START_TEST(unblocked_cases_of_29_have_their_pinned_tallies) {
    if (_i)
        assert_pinned_case(SECOND, SUPERQUEEN, (struct pinned_case){29, 37832, "28552"});
    else
        assert_pinned_case(FIRST, SUPERQUEEN, (struct pinned_case){29, 114558, "31880"});
}
END_TEST

// Heavy cases, with a share of the squares blocked to make them quick. Their tallies have the same
// two sources. At n = 29 a word is full, and at 30 the ordinals are apart.
static const struct thinned_case {
    int n;
    bool second_plan;
    uint64_t index, percent_blocked, tally;
} thinned[] = {
    {30, false, 93522140, 35, 1095960},
    {30, true, 93525767, 35, 2428856},
    {29, false, 15963380, 30, 413256},
    {29, true, 15963380, 30, 235400},
};

START_TEST(thinned_cases_of_29_and_30_have_their_pinned_tallies) {
    const struct thinned_case pin = thinned[_i];
    struct problem problem = usual_problem(pin.n, SUPERQUEEN);
    for (int square = 0; square < pin.n * pin.n; square++)
        if (scramble((uint64_t)square) % 100 < pin.percent_blocked)
            problem.blocked[square / pin.n] |= bit_at_64(square % pin.n);
    const u128 expected[MAX_TALLY] = {pin.tally};
    assert_tuned_case(pin.second_plan ? SECOND : FIRST, &problem, pin.index, expected);
}
END_TEST

// For a marked board, it covers the weight and the open squares of each term.
static uint64_t meaning(const struct problem *problem, struct scheme scheme, uint64_t index) {
    if (!scheme.marked)
        return halves_bottom_columns(problem->n, index);
    struct marked_cases cases;
    struct case_term terms[MOST_TERMS];
    marked_cases_init(&cases, problem, scheme.variant);
    const uint32_t columns = marked_bottom_columns(problem->n, index);
    const int count = marked_case_terms(&cases, columns, terms);
    uint64_t print = columns;
    for (int i = 0; i < count; i++)
        for (int row = 0; row < problem->n; row++)
            print = scramble(print + terms[i].weight) + terms[i].board->blocked[row];
    return print;
}

START_TEST(released_plans_are_unchanged) { assert_released_plans(&halves_method, meaning); }
END_TEST

// The quickest come first.
void add_tests(TCase *tests) {
    tcase_add_test(tests, released_plans_are_unchanged);
    ADD_LONG_LOOP(tests, cases_of_every_leaper_agree_with_backtracking, 1, LEAPERS);
    tcase_add_loop_test(tests, the_weights_of_eight_images_add_up_to_eight, 4, 14);
    tcase_add_loop_test(tests, no_image_has_weight_in_both_plans, 4, 13);
    tcase_add_loop_test(tests, the_estimate_of_halves_covers_the_longest_lists, 0, 2);
#ifndef __SANITIZE_ADDRESS__
    tcase_add_loop_test(tests, a_heavy_case_stays_within_the_memory_estimate, 0,
                        sizeof heavy / sizeof *heavy);
#endif
    // These three count twice n, plus one for the second plan.
    ADD_LONG_LOOP(tests, a_rehearsal_is_never_empty, 2 * 22, 2 * HALVES_MAX_N + 2);
    ADD_LONG_LOOP(tests, unblocked_cases_agree_with_the_plain_counter, 2 * 20,
                  LOOP_STRIDE > 1 ? 2 * 23 : 2 * 25);
    ADD_LONG_LOOP(tests, cases_agree_with_backtracking, 2 * FIRST_N, 2 * HALVES_MAX_N + 2);
    ADD_LONG_LOOP(tests, unblocked_cases_of_every_leaper_agree_with_the_plain_counter, 1, LEAPERS);
    ADD_LONG_LOOP(tests, thinned_cases_of_29_and_30_have_their_pinned_tallies, 0,
                  (int)(sizeof thinned / sizeof *thinned));
    ADD_LONG_LOOP(tests, unblocked_cases_of_29_have_their_pinned_tallies, 0, 2);
    tcase_add_loop_test(tests, large_unblocked_cases_have_their_pinned_tallies, 0,
                        LOOP_STRIDE > 1 ? 1 : sizeof pinned / sizeof *pinned);
}
