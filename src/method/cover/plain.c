// The cover method written simply, to check the tuned counter against. The two share all of plan/:
// the openings, with the pruning that shapes them, and the torus's maps and classes of triples. So
// their agreement says nothing about those; tests/unit/test_cover_openings.c checks them.
//
// Below an opening nothing else is shared. This walks the piece's moves itself, has no end game,
// prunes nothing by rule 2, and weighs a solution by making all of its images.
#include "method/cover/cover.h"
#include "method/cover/plan/cases.h"

#include <stdlib.h>
#include <string.h>

// A set of squares.
struct row_bitsets {
    uint64_t open[MAX_N];
};

struct cover_plain {
    struct counter_setup setup;
    struct cover_cases *cases;
    int n;
    bool torus;
    struct row_bitsets attacked[MAX_N][MAX_N]; // by a piece's row and column
    struct row_bitsets leaps;                  // a leaper's from (0, 0), on the empty torus only
    struct opening opening;
    spot piece[MAX_N];
};

static void walk(const struct cover_plain *plain, int row, int column, int down, int right,
                 int steps, struct row_bitsets *reached) {
    const int n = plain->n;
    for (; steps > 0; steps--) {
        row = plain->torus ? (row + down + n) % n : row + down;
        column = plain->torus ? (column + right + n) % n : column + right;
        if (row >= 0 && row < n && column >= 0 && column < n)
            reached->open[row] |= bit_at_64(column);
    }
}

// On the empty torus a leaper is searched as a queen, and its leaps count only in the weighing.
static void walk_moves(struct cover_plain *plain, int row, int column) {
    const struct piece piece = plain->setup.problem->piece;
    struct row_bitsets *const attacked = &plain->attacked[row][column];
    const bool weighed = plain->cases->triples && !piece.rides;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            walk(plain, row, column, down, right, plain->n, attacked);
            if (!down || !right || !has_leap(piece) || (weighed && (row || column)))
                continue;
            struct row_bitsets *const reached = weighed ? &plain->leaps : attacked;
            const int steps = piece.rides ? plain->n : 1;
            walk(plain, row, column, down * piece.near, right * piece.far, steps, reached);
            walk(plain, row, column, down * piece.far, right * piece.near, steps, reached);
        }
}

static bool has_earlier_triple(const struct cover_plain *plain, int placed, spot at) {
    for (int i = 0; i < placed; i++)
        for (int j = 0; j < i; j++)
            if (class_of(plain->cases->triples, plain->piece[i], plain->piece[j], at) <
                plain->opening.class_index)
                return true;
    return false;
}

static bool has_leap_between(const struct cover_plain *plain, const spot *pieces) {
    for (int i = 0; i < plain->n; i++)
        for (int j = 0; j < i; j++)
            if (has_spot(plain->leaps.open, spot_difference(plain->n, pieces[i], pieces[j])))
                return true;
    return false;
}

// Lists each row's column, after shifting the pieces so that `origin` is (0, 0).
static void list_columns(int n, const spot *pieces, spot origin, uint8_t column[MAX_N]) {
    for (int i = 0; i < n; i++) {
        const spot at = spot_difference(n, pieces[i], origin);
        column[row_of_spot(at)] = (uint8_t)column_of_spot(at);
    }
}

// The weight of a solution on the empty torus, by the two rules of plan/triples.h.
static uint64_t weigh(const struct cover_plain *plain) {
    const struct triples *const triples = plain->cases->triples;
    const struct triple_class fixed = triples->classes[plain->opening.class_index];
    const int n = plain->n;
    for (int i = 0; i < n; i++)
        if (has_earlier_triple(plain, i, plain->piece[i]))
            return 0;
    uint8_t own[MAX_N] = {0}, column[MAX_N] = {0};
    list_columns(n, plain->piece, 0, own);
    uint64_t images = 0, symmetries = 0;
    for (int map = 0; map < triples->map_count; map++) {
        spot image[MAX_N] = {0};
        for (int i = 0; i < n; i++)
            image[i] = mapped(n, triples->map[map], plain->piece[i]);
        images += has_leap_between(plain, image) ? 0 : (uint64_t)(n * n);
        for (int origin = 0; origin < n; origin++) {
            list_columns(n, image, image[origin], column);
            if (column[row_of_spot(fixed.second)] != column_of_spot(fixed.second) ||
                column[row_of_spot(fixed.third)] != column_of_spot(fixed.third))
                continue;
            if (memcmp(column, own, sizeof own) < 0)
                return 0;
            symmetries += memcmp(column, own, sizeof own) == 0;
        }
    }
    return symmetries ? images / symmetries : 0;
}

static struct row_bitsets after_placing(struct cover_plain *plain, struct row_bitsets rows,
                                        int placed, spot at) {
    for (int row = 0; row < plain->n; row++)
        rows.open[row] &= ~plain->attacked[row_of_spot(at)][column_of_spot(at)].open[row];
    plain->piece[placed] = at;
    // Early on it repays the time to look ahead for triples. Weighing finds those that this misses.
    const bool look_ahead =
        plain->cases->triples && plain->opening.class_index && 2 * placed < plain->n;
    for (int row = 0; look_ahead && row < plain->n; row++)
        for (uint64_t rest = rows.open[row]; rest; rest &= rest - 1)
            for (int i = 0; i < placed; i++)
                if (class_of(plain->cases->triples, plain->piece[i], at,
                             spot_at(row, lowest_index(rest))) < plain->opening.class_index)
                    rows.open[row] &= ~(rest & -rest);
    return rows;
}

static int line_through(int n, int family, int row, int column) {
    const int sum = family == 2 ? row + column : row + n - column;
    return family == 0 ? row : family == 1 ? column : sum < n ? sum : sum - n;
}

// The total weight of the ways to place the other pieces. It branches on the tightest exact line.
static u128 fill(struct cover_plain *plain, const struct row_bitsets *rows, int placed) {
    const int n = plain->n, families = plain->torus ? 4 : 2;
    if (placed == n)
        return plain->cases->triples ? weigh(plain) : 1;
    uint8_t counts[4][MAX_N] = {{0}};
    for (int row = 0; row < n; row++)
        for (uint64_t rest = rows->open[row]; rest; rest &= rest - 1)
            for (int family = 0; family < families; family++)
                counts[family][line_through(n, family, row, lowest_index(rest))]++;
    int best_family = 0, best_line = 0, fewest = n + 1, coverable = 0;
    for (int family = 0; family < families; family++)
        for (int line = 0; line < n; line++) {
            coverable += counts[family][line] > 0;
            if (counts[family][line] && counts[family][line] < fewest) {
                fewest = counts[family][line];
                best_family = family;
                best_line = line;
            }
        }
    if (coverable < families * (n - placed) ||
        atomic_load_explicit(plain->setup.cancel, memory_order_relaxed))
        return 0;
    u128 total = 0;
    for (int row = 0; row < n; row++)
        for (uint64_t rest = rows->open[row]; rest; rest &= rest - 1)
            if (line_through(n, best_family, row, lowest_index(rest)) == best_line) {
                const struct row_bitsets next =
                    after_placing(plain, *rows, placed, spot_at(row, lowest_index(rest)));
                total += fill(plain, &next, placed + 1);
            }
    return total;
}

static u128 count_opening(struct cover_plain *plain) {
    const struct opening *const opening = &plain->opening;
    struct row_bitsets rows = {{0}};
    for (int row = 0; row < plain->n; row++)
        rows.open[row] =
            low_bits_64(plain->n) & ~(plain->setup.problem->blocked[row] | opening->barred[row]);
    for (int i = 0; i < opening->position.placed; i++) {
        if (!has_spot(rows.open, opening->position.piece[i]))
            return 0;
        rows = after_placing(plain, rows, i, opening->position.piece[i]);
    }
    return opening->weight * fill(plain, &rows, opening->position.placed);
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct cover_plain *const plain = state;
    for (int part = 0; part < plain->cases->parts; part++)
        if (open_case(plain->cases, index, part, &plain->opening))
            *tally += count_opening(plain);
    return true;
}

static void destroy(void *state) {
    free_cases(((struct cover_plain *)state)->cases);
    free(state);
}

static void *create(const struct counter_setup *setup) {
    struct cover_plain *const plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    const struct problem *const problem = setup->problem;
    plain->setup = *setup;
    plain->n = problem->n;
    plain->torus = problem->board == BOARD_TORUS;
    plain->cases = new_cases(problem, setup->scheme);
    if (!plain->cases) {
        free(plain);
        return NULL;
    }
    for (int row = 0; row < plain->n; row++)
        for (int column = 0; column < plain->n; column++)
            walk_moves(plain, row, column);
    return plain;
}

static uint64_t memory_needed(const struct problem *problem) {
    return (symmetry_of(problem) == SYMMETRY_AFFINE ? 18u : 2u) << 20;
}

const struct counter cover_plain = {create, add_case, destroy, memory_needed};
