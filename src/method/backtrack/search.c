#include "method/backtrack/search.h"

#include "base/bits.h"

struct walk {
    const struct search *search;
    int n;
    uint32_t board, leaps; // leaps is all ones for a piece that has a knight's moves
    uint32_t shut[MAX_N];  // by row, whatever the rows above it hold
    uint32_t may_be_empty; // rows
    struct placement placement;
    uint32_t steps;
    bool ended;
};

// What the pieces placed so far take from the next row.
struct front {
    uint32_t columns, left, right;
    uint32_t leaps, later_leaps; // knight's moves into that row, and the one after
};

#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED uint32_t step_left(const struct walk *walk, uint32_t squares, bool torus) {
    return squares >> 1 | (torus ? -(squares & 1) & (walk->board ^ walk->board >> 1) : 0);
}

SPECIALISED uint32_t step_right(const struct walk *walk, uint32_t squares, bool torus) {
    return torus ? (squares << 1 & walk->board) | squares >> (walk->n - 1) : squares << 1;
}

SPECIALISED uint32_t leap(const struct walk *walk, uint32_t piece, int columns, bool torus) {
    uint32_t left = piece, right = piece;
    for (int i = 0; i < columns; i++) {
        left = step_left(walk, left, torus);
        right = step_right(walk, right, torus);
    }
    return (left | right) & walk->leaps;
}

// `piece` is zero for an empty row.
SPECIALISED struct front advance(const struct walk *walk, const struct front *front, uint32_t piece,
                                 bool torus) {
    return (struct front){front->columns | piece, step_left(walk, front->left | piece, torus),
                          step_right(walk, front->right | piece, torus),
                          front->later_leaps | leap(walk, piece, 2, torus),
                          leap(walk, piece, 1, torus)};
}

SPECIALISED uint32_t open_squares(const struct walk *walk, const struct front *front, int row) {
    return ~(walk->shut[row] | front->columns | front->left | front->right | front->leaps);
}

// On the torus, knight's moves from the first two rows reach the last two.
static void shut_wrapped_leaps(struct walk *walk, int row, uint32_t piece) {
    for (int rows_up = 1; rows_up <= 2; rows_up++)
        if (row < rows_up && rows_up < walk->n)
            walk->shut[walk->n + row - rows_up] |= leap(walk, piece, 3 - rows_up, true);
}

static uint64_t visit_last(struct walk *walk, int row, uint32_t open) {
    uint64_t met = 0;
    for (; open && !walk->ended; open &= open - 1, met++) {
        walk->placement.column[row] = lowest_index(open);
        walk->ended = !walk->search->visit(walk->search->context, &walk->placement);
    }
    walk->placement.column[row] = NO_PIECE;
    return met;
}

static uint64_t walk_plain(struct walk *walk, const struct front *front, int row, int pieces);
static uint64_t walk_torus(struct walk *walk, const struct front *front, int row, int pieces);

// The placements that have a piece on one of these squares of the row.
SPECIALISED uint64_t try_squares(struct walk *walk, const struct front *front, int row, int pieces,
                                 uint32_t open, bool torus) {
    if (pieces == 1)
        return walk->search->visit ? visit_last(walk, row, open) : (uint64_t)bit_count(open);
    const bool rows_to_spare = row + pieces < walk->n;
    uint64_t met = 0;
    for (; open && !walk->ended; open &= open - 1) {
        const struct front next = advance(walk, front, open & -open, torus);
        if (!rows_to_spare && !open_squares(walk, &next, row + 1))
            continue;
        walk->placement.column[row] = lowest_index(open);
        if (torus && row < 2) {
            const uint32_t saved[] = {walk->shut[walk->n - 2], walk->shut[walk->n - 1]};
            shut_wrapped_leaps(walk, row, open & -open);
            met += walk_torus(walk, &next, row + 1, pieces - 1);
            walk->shut[walk->n - 2] = saved[0];
            walk->shut[walk->n - 1] = saved[1];
        } else {
            met += (torus ? walk_torus : walk_plain)(walk, &next, row + 1, pieces - 1);
        }
    }
    walk->placement.column[row] = NO_PIECE;
    return met;
}

SPECIALISED uint64_t walk_rows(struct walk *walk, const struct front *first, int row, int pieces,
                               bool torus) {
    if (is_interrupted(walk->search, &walk->steps))
        walk->ended = true;
    uint64_t met = 0;
    for (struct front front = *first;; front = advance(walk, &front, 0, torus), row++) {
        met += try_squares(walk, &front, row, pieces, open_squares(walk, &front, row), torus);
        if (row + pieces == walk->n || !has_bit(walk->may_be_empty, row) || walk->ended)
            return met;
    }
}

static uint64_t walk_plain(struct walk *walk, const struct front *front, int row, int pieces) {
    return walk_rows(walk, front, row, pieces, false);
}

static uint64_t walk_torus(struct walk *walk, const struct front *front, int row, int pieces) {
    return walk_rows(walk, front, row, pieces, true);
}

uint64_t search_placements(const struct search *search) {
    const struct problem *const problem = search->problem;
    if (problem->pieces > problem->n || ruled_out_by_polya(problem))
        return 0;
    struct walk walk = {.search = search,
                        .n = problem->n,
                        .board = low_bits(problem->n),
                        .leaps = has_knight_moves(problem) ? UINT32_MAX : 0,
                        .placement = {.n = problem->n}};
    for (int row = 0; row < problem->n; row++) {
        const bool fixed = row < search->fixed_rows;
        const bool filled = fixed && search->start.column[row] != NO_PIECE;
        const uint32_t usable = filled ? bit_at(search->start.column[row]) : fixed ? 0 : walk.board;
        walk.shut[row] = ~usable | problem->blocked[row];
        walk.may_be_empty |= filled ? 0 : bit_at(row);
        walk.placement.column[row] = NO_PIECE;
    }
    if (problem->pieces == 0) {
        if (search->visit)
            search->visit(search->context, &walk.placement);
        return 1;
    }
    return (problem->board == BOARD_TORUS ? walk_torus : walk_plain)(&walk, &(struct front){0}, 0,
                                                                     problem->pieces);
}
