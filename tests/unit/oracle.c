#include "oracle.h"

#include "plan/plan.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct weighing {
    weigher *weigh;
    u128 total;
    unsigned expected;
};

static bool add_weight(void *context, const struct placement *solution) {
    struct weighing *const weighing = context;
    weighing->total += weighing->weigh(solution);
    return true;
}

struct board_state {
    uint64_t open[MAX_N], rows_left, columns_left;
    struct placement placement;
};

// By rows apart and column: the squares that a piece attacks.
struct attacks {
    uint64_t squares[MAX_N][MAX_N];
};

static void add_move(struct attacks *attacks, const struct problem *problem, int rows,
                     int columns) {
    const int n = problem->n;
    const bool torus = problem->board == BOARD_TORUS;
    rows = torus ? (rows % n + n) % n : rows;
    for (int from = 0; rows > 0 && rows < n && from < n; from++)
        for (int way = -1; way <= 1; way += 2) {
            const int to = torus ? ((from + way * columns) % n + n) % n : from + way * columns;
            attacks->squares[rows][from] |= to >= 0 && to < n ? bit_at_64(to) : 0;
        }
}

static void list_attacks(struct attacks *attacks, const struct problem *problem) {
    const struct piece piece = problem->piece;
    memset(attacks, 0, sizeof *attacks);
    for (int times = -problem->n; times <= problem->n; times++) {
        add_move(attacks, problem, times, 0);
        add_move(attacks, problem, times, times);
        if (piece.rides || abs(times) == 1) {
            add_move(attacks, problem, times * piece.near, times * piece.far);
            add_move(attacks, problem, times * piece.far, times * piece.near);
        }
    }
}

static void put_piece(struct board_state *state, const struct attacks *attacks, int row,
                      int column) {
    state->placement.column[row] = column;
    state->rows_left ^= bit_at_64(row);
    state->columns_left ^= bit_at_64(column);
    for (uint64_t rows = state->rows_left; rows; rows &= rows - 1)
        state->open[lowest_index(rows)] &= ~attacks->squares[abs(lowest_index(rows) - row)][column];
}

// Branches on the row with the fewest open squares, or a column with only one. Row by row, a
// blocked 32x32 board takes minutes.
static void backtrack(const struct board_state *state, const struct attacks *attacks,
                      placement_visitor *visit, void *context) {
    if (!state->rows_left) {
        visit(context, &state->placement);
        return;
    }
    int best = lowest_index(state->rows_left);
    uint64_t once = 0, twice = 0;
    for (uint64_t rows = state->rows_left; rows; rows &= rows - 1) {
        const uint64_t open = state->open[lowest_index(rows)];
        twice |= once & open;
        once |= open;
        best = bit_count(open) < bit_count(state->open[best]) ? lowest_index(rows) : best;
    }
    uint64_t choices = once == state->columns_left ? state->open[best] : 0;
    for (uint64_t rows = state->rows_left; rows && bit_count(choices) > 1; rows &= rows - 1) {
        const uint64_t forced = state->open[lowest_index(rows)] & once & ~twice;
        best = forced ? lowest_index(rows) : best;
        choices = forced ? forced & -forced : choices;
    }
    for (; choices; choices &= choices - 1) {
        struct board_state next = *state;
        put_piece(&next, attacks, best, lowest_index(choices));
        backtrack(&next, attacks, visit, context);
    }
}

void visit_solutions(const struct problem *problem, placement_visitor *visit, void *context) {
    const uint64_t all = low_bits_64(problem->n);
    struct board_state state = {.rows_left = all, .columns_left = all, .placement.n = problem->n};
    for (int row = 0; row < problem->n; row++)
        state.open[row] =
            (problem->given[row] ? problem->given[row] : all) & ~problem->blocked[row];
    struct attacks attacks;
    list_attacks(&attacks, problem);
    backtrack(&state, &attacks, visit, context);
}

u128 weigh_solutions(const struct problem *problem, weigher *weigh) {
    struct weighing weighing = {.weigh = weigh};
    visit_solutions(problem, add_weight, &weighing);
    return weighing.total;
}

static unsigned weigh_images(const struct placement *solution, weigher *weigh) {
    unsigned total = 0;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const struct placement image = image_of(solution, symmetry);
        total += weigh(&image);
    }
    return total;
}

static bool count_wrong_images(void *context, const struct placement *solution) {
    struct weighing *const weighing = context;
    weighing->total += weigh_images(solution, weighing->weigh) != weighing->expected;
    return true;
}

void assert_images_weigh(int n, weigher *weigh, unsigned expected) {
    const struct problem problem = usual_problem(n, QUEEN);
    struct weighing wrong = {.weigh = weigh, .expected = expected};
    ck_assert_uint_gt((uint64_t)weigh_solutions(&problem, weigh), 0);
    visit_solutions(&problem, count_wrong_images, &wrong);
    ASSERT_COUNT(wrong.total, 0);
}

static void count_case(const struct counter *counter, struct counter_setup setup, uint64_t index,
                       u128 tally[MAX_TALLY]) {
    const atomic_bool never = false;
    setup.cancel = &never;
    void *const state = counter->create(&setup);
    ck_assert_ptr_nonnull(state);
    memset(tally, 0, MAX_TALLY * sizeof *tally);
    ck_assert(counter->add_case(state, index, tally));
    counter->destroy(state);
}

void count_plainly(struct scheme scheme, const struct problem *problem, uint64_t index,
                   u128 tally[MAX_TALLY]) {
    count_case(scheme.method->plain, (struct counter_setup){.problem = problem, .scheme = scheme},
               index, tally);
}

bool thin_out(struct problem *problem, struct scheme scheme, uint64_t index, u128 wanted,
              struct random *random) {
    enum { STEPS = 200 };
    const int n = problem->n;
    int opens_at[MAX_N * MAX_N];
    for (int square = 0; square < MAX_N * MAX_N; square++)
        opens_at[square] = random_below(random, STEPS);
    const struct problem whole = *problem;
    u128 tally[MAX_TALLY] = {0};
    for (int step = STEPS / 5;
         step < STEPS * (n < 24 ? 10 : 8) / 10 && tally_count(problem, tally) < wanted; step += 3) {
        *problem = whole;
        for (int square = 0; square < n * n; square++)
            if (opens_at[square] > step)
                problem->blocked[square / n] |= bit_at_64(square % n);
        count_plainly(scheme, problem, index, tally);
    }
    return tally_count(problem, tally) >= wanted;
}

static void assert_counter(const struct counter *counter, struct counter_setup setup,
                           uint64_t index, const u128 expected[MAX_TALLY]) {
    u128 found[MAX_TALLY];
    count_case(counter, setup, index, found);
    for (int i = 0; i < MAX_TALLY; i++)
        ck_assert_msg(found[i] == expected[i], "%s, case %s, entry %d on %s%s: %s, not %s",
                      describe_problem(setup.problem).text, decimal(index).digits, i,
                      setup.kernel ? setup.kernel->name : "the plain counter",
                      setup.stress ? " under stress" : "", decimal(found[i]).digits,
                      decimal(expected[i]).digits);
}

static void assert_kernels(struct counter_setup setup, uint64_t index,
                           const u128 expected[MAX_TALLY]) {
    const struct method *const method = setup.scheme.method;
    for (int k = 0; (setup.kernel = available_kernel(k)) && (k == 0 || method->uses_kernel); k++)
        assert_counter(method->tuned, setup, index, expected);
}

void assert_tuned_case(struct scheme scheme, const struct problem *problem, uint64_t index,
                       const u128 expected[MAX_TALLY]) {
    for (int stress = 0; stress <= scheme.method->uses_kernel; stress++)
        assert_kernels(
            (struct counter_setup){.problem = problem, .scheme = scheme, .stress = stress}, index,
            expected);
}

void assert_case(struct scheme scheme, const struct problem *problem, uint64_t index,
                 const u128 expected[MAX_TALLY]) {
    assert_counter(scheme.method->plain,
                   (struct counter_setup){.problem = problem, .scheme = scheme}, index, expected);
    assert_tuned_case(scheme, problem, index, expected);
}

void assert_pinned_case(struct scheme scheme, struct piece piece, struct pinned_case pinned) {
    const struct problem problem = usual_problem(pinned.n, piece);
    u128 expected[MAX_TALLY] = {0};
    ck_assert(scan_decimal(&pinned.tally, expected));
    assert_kernels((struct counter_setup){.problem = &problem, .scheme = scheme}, pinned.index,
                   expected);
}

void assert_pinned_tally(const struct method *method, struct pinned_tally pinned) {
    struct problem problem;
    ck_assert(decode_problem(pinned.problem, &problem));
    const u128 expected[MAX_TALLY] = {pinned.tally};
    assert_kernels((struct counter_setup){.problem = &problem,
                                          .scheme = {method, pinned.version, pinned.variant,
                                                     has_marked_squares(&problem)}},
                   pinned.index, expected);
}

void assert_released_plans(const struct method *method, case_meaning *meaning) {
    char path[PATH_MAX] = "";
    APPEND(path, "%s/plans/%s.tsv", FIXTURES, method->name);
    FILE *const file = fopen(path, "re");
    ck_assert_ptr_nonnull(file);
    int checked = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        const uint64_t expected = strtoull(strrchr(line, '\t'), NULL, 16);
        for (char *tab; (tab = strchr(line, '\t'));)
            *tab = '\n';
        struct plan plan;
        ck_assert_msg(decode_plan(line, &plan), "this plan is gone: %s", line);
        uint64_t print = scramble(plan.cases);
        for (uint64_t i = 0; i < 4096; i++) {
            const uint64_t index = shuffled_case(&plan, scramble(i) % plan.cases);
            print = scramble(scramble(print + index) + meaning(&plan.problem, plan.scheme, index));
        }
        ck_assert_msg(print == expected, "this plan has changed, to %016" PRIx64 ": %s", print,
                      line);
        checked++;
    }
    ck_assert(fclose(file) == 0 && checked > 0);
}
