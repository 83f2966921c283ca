#include "formation/search.h"

#include <assert.h>

static void find_leaps(struct rules *rules) {
    const struct problem *const problem = rules->problem;
    const int n = problem->n, wrap = problem->board == BOARD_TORUS ? n : 0;
    rules->spans = 0;
    for (int rows = 1; rows < n; rows++) {
        uint64_t *const by_column = rules->leaps[rules->spans], any = 0;
        for (int column = NO_PIECE; column < n; column++)
            by_column[column + 1] = 0;
        for (int apart = 0; apart < n; apart++)
            for (int column = leap_joins(problem->piece, rows, apart, wrap) ? 0 : n; column < n;
                 column++)
                any |= by_column[column + 1] |=
                    (bit_at_64(column) << apart | bit_at_64(column) >> apart) & low_bits_64(n);
        if (any)
            rules->rows_apart[rules->spans++] = rows;
    }
}

static void shut_attacks_of(struct rules *rules, struct square piece) {
    for (int row = 0; row < rules->problem->n; row++)
        for (int column = 0; column < rules->problem->n; column++)
            if (attack_between(rules->problem, piece, (struct square){row, column}) >
                ATTACK_SAME_SQUARE)
                rules->usable[row] &= ~bit_at_64(column);
}

void work_out_rules(const struct problem *problem, struct rules *rules) {
    assert(problem->n >= 1 && problem->n <= MAX_N);
    rules->problem = problem;
    rules->given_rows = 0;
    find_leaps(rules);
    for (int row = 0; row < problem->n; row++)
        rules->usable[row] = low_bits_64(problem->n) & ~problem->blocked[row];
    for (int row = 0; row < problem->n; row++)
        if (problem->given[row]) {
            rules->given_rows |= bit_at_64(row);
            shut_attacks_of(rules, (struct square){row, lowest_index(problem->given[row])});
        }
}

struct walk {
    const struct search *search;
    const struct rules *rules;
    int n;
    uint64_t board; // a bit for each column
    uint64_t usable[MAX_N];
    uint64_t must_fill; // the rows that may not be left empty
    struct placement placement;
    uint32_t steps;
    bool ended;
};

// The squares of the next row that the pieces above attack: down their columns, and along their
// diagonals to the left and to the right.
struct front {
    uint64_t columns, left, right;
};

// Inlined into walk_flat and walk_torus, so that neither tests the kind of board as it runs.
#define SPECIALISED static inline __attribute__((always_inline))

// Moves the front down a row. `piece` is the bit of this row's piece, or zero if it is empty.
SPECIALISED struct front advance(const struct walk *walk, struct front front, uint64_t piece,
                                 bool torus) {
    const uint64_t left = front.left | piece, right = front.right | piece;
    if (!torus)
        return (struct front){front.columns | piece, left >> 1, right << 1};
    return (struct front){front.columns | piece, left >> 1 | (left & 1) << (walk->n - 1),
                          (right << 1 & walk->board) | right >> (walk->n - 1)};
}

SPECIALISED uint64_t open_squares(const struct walk *walk, struct front front, int row) {
    const uint64_t open = walk->usable[row] & ~(front.columns | front.left | front.right);
    return open & ~under_leaps(walk->rules, walk->placement.column, row);
}

static uint64_t visit_last(struct walk *walk, int row, uint64_t open) {
    uint64_t met = 0;
    for (; open && !walk->ended; open &= open - 1, met++) {
        walk->placement.column[row] = lowest_index(open);
        walk->ended = !walk->search->visit(walk->search->context, &walk->placement);
    }
    walk->placement.column[row] = NO_PIECE;
    return met;
}

// Both count the ways to put `pieces` more in this row and those below. `open` is the row's.
static uint64_t walk_flat(struct walk *walk, const struct front *front, int row, int pieces,
                          uint64_t open);
static uint64_t walk_torus(struct walk *walk, const struct front *front, int row, int pieces,
                           uint64_t open);

// Counts the placements that have a piece on one of these squares of the row.
SPECIALISED uint64_t try_squares(struct walk *walk, struct front front, int row, int pieces,
                                 uint64_t open, bool torus) {
    if (pieces == 1 && walk->must_fill >> row >> 1) // a lower row needs the last piece
        return 0;
    if (pieces == 1)
        return walk->search->visit ? visit_last(walk, row, open) : (uint64_t)bit_count(open);
    const bool rows_to_spare = row + pieces < walk->n;
    uint64_t met = 0;
    for (; open && !walk->ended; open &= open - 1) {
        walk->placement.column[row] = lowest_index(open);
        const struct front next = advance(walk, front, open & -open, torus);
        const uint64_t below = open_squares(walk, next, row + 1);
        if (below || rows_to_spare)
            met += (torus ? walk_torus : walk_flat)(walk, &next, row + 1, pieces - 1, below);
    }
    walk->placement.column[row] = NO_PIECE;
    return met;
}

// Tries the next piece in this row, and then in each lower one that empty rows can lead to.
SPECIALISED uint64_t walk_rows(struct walk *walk, struct front front, int row, int pieces,
                               uint64_t open, bool torus) {
    if (is_interrupted(walk->search, &walk->steps))
        walk->ended = true;
    for (uint64_t met = 0;; open = open_squares(walk, front, ++row)) {
        met += try_squares(walk, front, row, pieces, open, torus);
        if (row + pieces == walk->n || has_bit(walk->must_fill, row) || walk->ended)
            return met;
        front = advance(walk, front, 0, torus);
    }
}

static uint64_t walk_flat(struct walk *walk, const struct front *front, int row, int pieces,
                          uint64_t open) {
    return walk_rows(walk, *front, row, pieces, open, false);
}

static uint64_t walk_torus(struct walk *walk, const struct front *front, int row, int pieces,
                           uint64_t open) {
    return walk_rows(walk, *front, row, pieces, open, true);
}

uint64_t search_placements(const struct search *search) {
    const struct rules *const rules = search->rules;
    const struct problem *const problem = rules->problem;
    if (problem->pieces > problem->n || problem->pieces < bit_count(rules->given_rows) ||
        ruled_out_by_polya(problem))
        return 0;
    struct walk walk = {.search = search,
                        .rules = rules,
                        .n = problem->n,
                        .board = low_bits_64(problem->n),
                        .must_fill = rules->given_rows,
                        .placement = empty_placement(problem->n)};
    for (int row = 0; row < problem->n; row++) {
        const int column = search->start.column[row];
        walk.usable[row] = rules->usable[row];
        if (row < search->fixed_rows) {
            walk.usable[row] &= column == NO_PIECE ? 0 : bit_at_64(column);
            walk.must_fill |= column == NO_PIECE ? 0 : bit_at_64(row);
        }
    }
    if (problem->pieces == 0) {
        if (search->visit)
            search->visit(search->context, &walk.placement);
        return 1;
    }
    return (problem->board == BOARD_TORUS ? walk_torus : walk_flat)(
        &walk, &(struct front){0}, 0, problem->pieces, walk.usable[0]);
}
