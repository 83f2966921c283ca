#include "oracle.h"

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
    uint32_t open[MAX_N], rows_left, columns_left;
    struct placement placement;
};

static void put_piece(struct board_state *state, bool knights, int row, int column) {
    state->placement.column[row] = column;
    state->rows_left ^= bit_at(row);
    state->columns_left ^= bit_at(column);
    for (uint32_t rows = state->rows_left; rows; rows &= rows - 1) {
        const int apart = abs(lowest_index(rows) - row);
        uint32_t attacked = bit_at(column) | both_sides(bit_at(column), apart);
        if (knights && apart <= 2)
            attacked |= both_sides(bit_at(column), 3 - apart);
        state->open[lowest_index(rows)] &= ~attacked;
    }
}

// Branches on the row with the fewest open squares, or a column with only one. Row by row, a
// blocked 32x32 board takes minutes.
static void backtrack(const struct board_state *state, bool knights, placement_visitor *visit,
                      void *context) {
    if (!state->rows_left) {
        visit(context, &state->placement);
        return;
    }
    int best = lowest_index(state->rows_left);
    uint32_t once = 0, twice = 0;
    for (uint32_t rows = state->rows_left; rows; rows &= rows - 1) {
        const uint32_t open = state->open[lowest_index(rows)];
        twice |= once & open;
        once |= open;
        best = bit_count(open) < bit_count(state->open[best]) ? lowest_index(rows) : best;
    }
    uint32_t choices = once == state->columns_left ? state->open[best] : 0;
    for (uint32_t rows = state->rows_left; rows && bit_count(choices) > 1; rows &= rows - 1) {
        const uint32_t forced = state->open[lowest_index(rows)] & once & ~twice;
        best = forced ? lowest_index(rows) : best;
        choices = forced ? forced & -forced : choices;
    }
    for (; choices; choices &= choices - 1) {
        struct board_state next = *state;
        put_piece(&next, knights, best, lowest_index(choices));
        backtrack(&next, knights, visit, context);
    }
}

void visit_solutions(const struct problem *problem, placement_visitor *visit, void *context) {
    const uint32_t all = low_bits(problem->n);
    struct board_state state = {.rows_left = all, .columns_left = all, .placement.n = problem->n};
    for (int row = 0; row < problem->n; row++)
        state.open[row] = all & ~problem->blocked[row];
    backtrack(&state, has_knight_moves(problem), visit, context);
}

u128 weigh_solutions(const struct problem *problem, weigher *weigh) {
    struct weighing weighing = {.weigh = weigh};
    visit_solutions(problem, add_weight, &weighing);
    return weighing.total;
}

unsigned weigh_images(const struct placement *solution, weigher *weigh) {
    unsigned total = 0;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const struct placement image = image_of(solution, symmetry);
        total += weigh(&image);
    }
    return total;
}

static bool tally_wrong_images(void *context, const struct placement *solution) {
    struct weighing *const weighing = context;
    weighing->total += weigh_images(solution, weighing->weigh) != weighing->expected;
    return true;
}

void assert_images_weigh(int n, weigher *weigh, unsigned expected) {
    const struct problem problem = plain_problem(n, PIECE_QUEEN);
    struct weighing wrong = {.weigh = weigh, .expected = expected};
    const struct search search = {
        .problem = &problem, .visit = tally_wrong_images, .context = &wrong};
    ck_assert_uint_gt(search_placements(&search), 0);
    ASSERT_COUNT(wrong.total, 0);
}

void count_case(const struct counter *counter, const struct problem *problem,
                const struct kernel *kernel, uint64_t index, u128 tally[MAX_TALLY]) {
    const atomic_bool never = false;
    void *const state = counter->create(problem, kernel, &never);
    ck_assert_ptr_nonnull(state);
    memset(tally, 0, MAX_TALLY * sizeof *tally);
    ck_assert(counter->add_case(state, index, tally));
    counter->destroy(state);
}

bool thin_out(struct problem *problem, const struct method *method, uint64_t index, u128 wanted,
              struct random *random) {
    enum { STEPS = 200 };
    int opens_at[MAX_N][MAX_N];
    for (int square = 0; square < MAX_N * MAX_N; square++)
        opens_at[square / MAX_N][square % MAX_N] = random_below(random, STEPS);
    const struct problem whole = *problem;
    const atomic_bool never = false;
    void *const state = method->tuned->create(problem, choose_kernel(ISA_AUTO), &never);
    ck_assert_ptr_nonnull(state);
    u128 tally[MAX_TALLY] = {0};
    for (int step = STEPS / 5;
         step < STEPS * (problem->n < 24 ? 10 : 8) / 10 && tally_count(problem, tally) < wanted;
         step += 3) {
        *problem = whole;
        for (int square = 0; square < MAX_N * MAX_N; square++)
            if (opens_at[square / MAX_N][square % MAX_N] > step)
                problem->blocked[square / MAX_N] |= bit_at(square % MAX_N);
        memset(tally, 0, sizeof tally);
        ck_assert(method->tuned->add_case(state, index, tally));
    }
    method->tuned->destroy(state);
    return tally_count(problem, tally) >= wanted;
}

static void assert_counter(const struct counter *counter, const char *name,
                           const struct problem *problem, const struct kernel *kernel,
                           uint64_t index, const u128 expected[MAX_TALLY]) {
    u128 found[MAX_TALLY];
    count_case(counter, problem, kernel, index, found);
    for (int i = 0; i < MAX_TALLY; i++)
        ck_assert_msg(found[i] == expected[i], "%s, case %s, entry %d on %s: %s, not %s",
                      describe_problem(problem).text, decimal(index).digits, i, name,
                      decimal(found[i]).digits, decimal(expected[i]).digits);
}

void assert_case(const struct method *method, const struct problem *problem, uint64_t index,
                 const u128 expected[MAX_TALLY]) {
    assert_counter(method->plain, "the plain counter", problem, NULL, index, expected);
    for (int k = 0; available_kernel(k); k++) {
        struct kernel kernel = *available_kernel(k);
        assert_counter(method->tuned, kernel.name, problem, &kernel, index, expected);
        kernel.leaf_length = 2; // short lists then take the paths of long ones
        kernel.always_planes = true;
        if (method == &halves_method ||
            (problem->piece == PIECE_QUEEN && problem->question == QUESTION_COUNT))
            assert_counter(method->tuned, kernel.name, problem, &kernel, index, expected);
    }
}
