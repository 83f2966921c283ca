// Both of cover's counters start from the same openings, so their agreement cannot show that the
// openings are right. Here the oracle lists the solutions, and each is looked for in every opening.
// No counter runs, and the symmetries are worked out afresh from docs/methods/cover.md.
#include "base/buffer.h"
#include "method/cover/cover.h"
#include "method/cover/plan/cases.h"
#include "method/cover/plan/pruning.h"
#include "oracle.h"
#include "problem/codec.h"

enum { MOST_MATRICES = 8 * MAX_N };

struct matrix {
    int a, b, c, d; // (row, column) goes to (a * row + b * column, c * row + d * column)
};

struct survey {
    struct problem problem;
    struct cover_cases *cases;
    struct bytes openings;
    int matrices;
    struct matrix matrix[MOST_MATRICES];
    int checked; // solutions, or orbits of them
    struct random random;
};

// Check writes down every assertion that passes, which is too slow for the inner loops.
#define REQUIRE(survey, condition)                                                                 \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%s fails on %s", #condition, encode_problem(&(survey)->problem).text);   \
    } while (0)

static void begin_survey(struct survey *survey, enum variant variant, int version) {
    survey->cases =
        new_cases(&survey->problem, (struct scheme){&cover_method, version, variant, false});
    ck_assert_ptr_nonnull(survey->cases);
}

static void end_survey(struct survey *survey) {
    ck_assert_int_gt(survey->checked, 0);
    buffer_free(&survey->openings.buffer);
    free_cases(survey->cases);
}

// A small board's plan has few cases, so its openings stop after a piece or two. If `deep`, each
// root gets many more numbers, and the openings go as far as those of a large board.
static void list_openings(struct survey *survey, bool deep) {
    struct cover_cases *const cases = survey->cases;
    uint64_t count = cover_method.size(&survey->problem, cases->scheme).cases;
    if (deep) {
        for (int root = 0; root <= cases->roots; root++)
            cases->first_opening[root] = (uint64_t)root * (cases->roots == 1 ? 1502 : 302);
        count = cases->first_opening[cases->roots] / (uint64_t)cases->parts;
    }
    for (uint64_t index = 0; index < count; index++)
        for (int part = 0; part < cases->parts; part++) {
            struct opening opening;
            if (open_case(cases, index, part, &opening))
                REQUIRE(survey, bytes_append(&survey->openings, &opening, sizeof opening));
        }
}

static bool stands_on(const struct placement *solution, spot at) {
    return solution->column[row_of_spot(at)] == column_of_spot(at);
}

static bool holds(const struct opening *opening, const struct placement *solution) {
    for (int i = 0; i < opening->position.placed; i++)
        if (!stands_on(solution, opening->position.piece[i]))
            return false;
    for (int row = 0; row < solution->n; row++)
        if (has_bit(opening->barred[row], solution->column[row]))
            return false;
    return true;
}

enum { ANY_CLASS = -1 };

// The one opening that holds the solution, or NULL. A second one fails the test.
static const struct opening *holder_of(const struct survey *survey,
                                       const struct placement *solution, int class_index) {
    const struct opening *holder = NULL;
    for (size_t i = 0; i < ITEM_COUNT(survey->openings, struct opening); i++) {
        const struct opening *const opening = &ITEMS(survey->openings, struct opening)[i];
        if ((class_index == ANY_CLASS || opening->class_index == class_index) &&
            holds(opening, solution)) {
            REQUIRE(survey, holder == NULL);
            holder = opening;
        }
    }
    return holder;
}

// The tuned counter tries only live squares, so the rest of the solution must be on them.
static bool is_within_reach(const struct position *position, const struct placement *solution) {
    int live = 0;
    for (int row = 0; row < solution->n; row++)
        live += (int)has_bit(position->live[row], solution->column[row]);
    return position->placed + live == solution->n;
}

static bool check_marked_solution(void *context, const struct placement *solution) {
    struct survey *const survey = context;
    const struct opening *const holder = holder_of(survey, solution, ANY_CLASS);
    REQUIRE(survey, holder && holder->weight == 1 && is_within_reach(&holder->position, solution));
    survey->checked++;
    return true;
}

struct test_board {
    int n;
    struct piece piece;
    enum board board;
};

static struct problem problem_of(struct test_board board) {
    struct problem problem = usual_problem(board.n, board.piece);
    problem.board = board.board;
    return problem;
}

static const struct test_board marked_boards[] = {
    {11, {0, 0, false}, BOARD_FLAT}, {13, {1, 2, false}, BOARD_FLAT},
    {12, {4, 5, true}, BOARD_FLAT},  {13, {0, 0, false}, BOARD_TORUS},
    {17, {1, 4, true}, BOARD_TORUS},
};

// Each board has three plans, and each plan is taken as it is and deep.
START_TEST(a_marked_board_has_each_solution_in_one_opening) {
    const int plan = _i / 2 % 3;
    struct survey survey = {.problem = problem_of(marked_boards[_i / 6])};
    survey.problem.given[4] = bit_at_64(2);
    survey.problem.blocked[0] = bit_at_64(5);
    survey.problem.blocked[7] = bit_at_64(0) | bit_at_64(9);
    begin_survey(&survey, plan ? VARIANT_SECOND : VARIANT_FIRST, plan == 2 ? 2 : 1);
    list_openings(&survey, _i % 2);
    visit_solutions(&survey.problem, check_marked_solution, &survey);
    end_survey(&survey);
}
END_TEST

// Every solution has eight images, so their weights must make 8, which is 24 thirds.
static bool check_eight_images(void *context, const struct placement *solution) {
    struct survey *const survey = context;
    unsigned thirds = 0;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const struct placement image = image_of(solution, symmetry);
        const struct opening *const holder = holder_of(survey, &image, ANY_CLASS);
        REQUIRE(survey, !holder || is_within_reach(&holder->position, &image));
        thirds += holder ? holder->weight : 0;
    }
    REQUIRE(survey, thirds == 24);
    survey->checked++;
    return true;
}

static const struct test_board flat_boards[] = {
    {7, {0, 0, false}, BOARD_FLAT},  {9, {0, 0, false}, BOARD_FLAT},
    {10, {0, 0, false}, BOARD_FLAT}, {12, {1, 2, false}, BOARD_FLAT},
    {11, {4, 5, true}, BOARD_FLAT},
};

START_TEST(the_flat_board_gives_the_images_of_each_solution_their_full_weight) {
    struct survey survey = {.problem = problem_of(flat_boards[_i / 4])};
    begin_survey(&survey, _i / 2 % 2 ? VARIANT_SECOND : VARIANT_FIRST, 1);
    list_openings(&survey, _i % 2);
    visit_solutions(&survey.problem, check_eight_images, &survey);
    end_survey(&survey);
}
END_TEST

// Whether the matrix takes each of four directions to one of them.
static bool keeps_lines(int n, struct matrix m, const int steps[4][2]) {
    for (int i = 0; i < 4; i++) {
        const int row = m.a * steps[i][0] + m.b * steps[i][1];
        const int column = m.c * steps[i][0] + m.d * steps[i][1];
        bool parallel = false;
        for (int j = 0; j < 4; j++)
            parallel |= (row * steps[j][1] - column * steps[j][0]) % n == 0;
        if (!parallel)
            return false;
    }
    return true;
}

static bool is_unit(int n, int value) {
    for (int inverse = 1; inverse < n; inverse++)
        if ((value * inverse - 1) % n == 0)
            return true;
    return false;
}

// Tries every matrix mod n.
static void list_matrices(struct survey *survey) {
    const int n = survey->problem.n;
    const int near = survey->problem.piece.near, far = survey->problem.piece.far;
    const int queen[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const int rider[4][2] = {{near, far}, {near, -far}, {far, near}, {far, -near}};
    for (int i = 0; i < n * n * n * n; i++) {
        const struct matrix m = {i % n, i / n % n, i / n / n % n, i / n / n / n};
        if (keeps_lines(n, m, queen) && is_unit(n, m.a * m.d - m.b * m.c) &&
            (!survey->problem.piece.rides || keeps_lines(n, m, rider))) {
            REQUIRE(survey, survey->matrices < MOST_MATRICES);
            survey->matrix[survey->matrices++] = m;
        }
    }
}

// There are matrices * n images with a piece on (0, 0), one for each matrix and each piece.
static struct placement affine_image(const struct survey *survey, const struct placement *solution,
                                     int number) {
    const int n = solution->n, origin = number % n;
    const struct matrix m = survey->matrix[number / n];
    struct placement image = {.n = n};
    for (int row = 0; row < n; row++) {
        const int down = row - origin + n;
        const int right = solution->column[row] - solution->column[origin] + n;
        image.column[(m.a * down + m.b * right) % n] = (m.c * down + m.d * right) % n;
    }
    return image;
}

static bool is_less(const struct placement *a, const struct placement *b) {
    int row = 0;
    while (row < a->n - 1 && a->column[row] == b->column[row])
        row++;
    return a->column[row] < b->column[row];
}

// The proof holds for any list of triples, so the plan's list is taken as given.
static bool has_fixed_triple(const struct survey *survey, const struct placement *image,
                             int class_index) {
    const struct triple_class fixed = survey->cases->triples->classes[class_index];
    return stands_on(image, fixed.second) && stands_on(image, fixed.third);
}

// Finds the one image of a solution that the two rules count, and returns its class.
static int counted_image(const struct survey *survey, const struct placement *solution,
                         struct placement *least) {
    const int none = survey->cases->roots;
    int first = none;
    for (int number = 0; number < survey->matrices * solution->n; number++) {
        const struct placement image = affine_image(survey, solution, number);
        for (int i = 0; i <= first && i < none; i++)
            if (has_fixed_triple(survey, &image, i) && (i < first || is_less(&image, least))) {
                first = i;
                *least = image;
            }
    }
    REQUIRE(survey, first < none);
    return first;
}

// Only the counted image matters. The others weigh nothing, so they may be in no opening, or in
// several if they use a square that was struck, and so never dealt.
static bool check_orbit(void *context, const struct placement *solution) {
    struct survey *const survey = context;
    const int images = survey->matrices * solution->n;
    for (int number = 0; number < images; number++) {
        const struct placement image = affine_image(survey, solution, number);
        if (is_less(&image, solution))
            return true; // an orbit is checked once, from its least solution
    }
    struct placement least = {0};
    const int class_index = counted_image(survey, solution, &least);
    const struct opening *const holder = holder_of(survey, &least, class_index);
    REQUIRE(survey, holder && holder->weight == 1 && is_within_reach(&holder->position, &least));
    survey->checked++;
    return true;
}

static const struct test_board tori[] = {
    {7, {0, 0, false}, BOARD_TORUS},  {13, {0, 0, false}, BOARD_TORUS},
    {17, {1, 2, false}, BOARD_TORUS}, {19, {2, 5, true}, BOARD_TORUS},
    {17, {1, 4, true}, BOARD_TORUS},  {19, {0, 0, false}, BOARD_TORUS},
};

START_TEST(the_torus_has_the_counted_image_of_each_orbit_in_one_opening) {
    struct survey survey = {.problem = problem_of(tori[_i / 4])};
    begin_survey(&survey, _i / 2 % 2 ? VARIANT_SECOND : VARIANT_FIRST, 1);
    list_openings(&survey, _i % 2);
    list_matrices(&survey);
    // A leaper's openings must hold the queens' orbits. Every orbit has a solution on (0, 0).
    struct problem searched = survey.problem;
    searched.piece = searched.piece.rides ? searched.piece : QUEEN;
    searched.given[0] = 1;
    visit_solutions(&searched, check_orbit, &survey);
    end_survey(&survey);
}
END_TEST

// Places the pieces of the counted image as an opening might: the fixed triple, the pivot piece,
// and then the others in any order.
static bool check_pruning(void *context, const struct placement *solution) {
    enum { ENOUGH = 12 };
    struct survey *const survey = context;
    if (survey->checked == ENOUGH)
        return false;
    const int n = solution->n;
    struct placement least = {0};
    const int class_index = counted_image(survey, solution, &least);
    const struct triple_class fixed = survey->cases->triples->classes[class_index];
    const int first_rows[] = {0, row_of_spot(fixed.second), row_of_spot(fixed.third)};
    struct position position = {0};
    for (int row = 0; row < n; row++)
        position.live[row] = low_bits_64(n);
    while (position.placed < n) {
        int row = position.placed < 3    ? first_rows[position.placed]
                  : position.placed == 3 ? 0
                                         : random_below(&survey->random, n);
        while (!position.live[row])
            row = (row + 1) % n;
        add_piece(&survey->cases->grid, &position, spot_at(row, least.column[row]));
        REQUIRE(survey, prune_opening(survey->cases->triples, class_index, &position) &&
                            is_within_reach(&position, &least));
    }
    survey->checked++;
    return true;
}

// These plans have too many openings to list. The oracle completes part of a line of slope 2.
START_TEST(pruning_spares_the_counted_image_on_large_tori) {
    static const int sizes[] = {25, 29, 31, 35, 37};
    const int n = sizes[_i / 2];
    struct survey survey = {.problem = problem_of((struct test_board){n, QUEEN, BOARD_TORUS}),
                            .random = random_stream(_i)};
    begin_survey(&survey, _i % 2 ? VARIANT_SECOND : VARIANT_FIRST, 1);
    list_matrices(&survey);
    struct problem begun = survey.problem;
    for (int given = 0; given < n / 2 - (n < 35 ? 6 : 5);) {
        const int row = random_below(&survey.random, n);
        given += !begun.given[row];
        begun.given[row] = bit_at_64(2 * row % n);
    }
    visit_solutions(&begun, check_pruning, &survey);
    end_survey(&survey);
}
END_TEST

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

void add_tests(TCase *tests) {
    ADD_LONG_LOOP(tests, a_marked_board_has_each_solution_in_one_opening, 0,
                  6 * LENGTH(marked_boards));
    ADD_LONG_LOOP(tests, the_flat_board_gives_the_images_of_each_solution_their_full_weight, 0,
                  4 * LENGTH(flat_boards));
    ADD_LONG_LOOP(tests, the_torus_has_the_counted_image_of_each_orbit_in_one_opening, 0,
                  4 * LENGTH(tori));
    ADD_LONG_LOOP(tests, pruning_spares_the_counted_image_on_large_tori, 0, 10);
}
