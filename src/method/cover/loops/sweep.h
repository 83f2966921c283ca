// Makes the forced moves of a whole batch of states at once. Each cell has bit planes, with a bit
// for each state, so a line is counted in all of them by a few ANDs and ORs for each of its cells.
//
// A sweep visits every line in turn. If the line holds a piece, its live cells are struck. If it is
// exact and has one live cell, that takes a piece; with none, the state is dead. Two pieces may be
// forced onto one line before it is visited, and the last sweep finds those.
#pragma once

#include "method/cover/loops/loops.h"
#include "simd/vector.h"

// The states in which a cell is live, and those in which a sweep has put a piece on it. A piece
// from before the batch starts as live; it is alone on its lines, so the first sweep places it
// again.
struct cell_planes {
    wide live, placed;
};

struct planes {
    _Alignas(64) struct cell_planes cell[CELLS];
    // From the last sweep: the states in which an exact line had two live cells, and two or three.
    wide two[MOST_EXACT_LINES], few[MOST_EXACT_LINES];
    uint16_t offset[MOST_MEMBERS]; // game.member, as byte offsets into `cell`
};

_Static_assert(sizeof(struct cell_planes[CELLS]) <= UINT16_MAX, "offsets are 16 bits");

// Sets of states, with a bit for each. All but `dead` are filled only by a batch's last sweep.
struct sweep_outcome {
    wide dead;             // an exact line cannot be covered, or some line has two pieces
    wide changed;          // a piece was placed, so the lines before it were visited too soon
    wide unfinished;       // some exact line has no piece
    wide has_two, has_few; // some exact line has two live cells; two or three
};

ALWAYS_INLINE struct cell_planes *cell_at(struct planes *planes, size_t offset) {
    return (struct cell_planes *)(void *)((char *)planes->cell + offset);
}

// Counts the line's live cells in unary: `two` has the states with at least two so far, and so on.
// `taken` has those in which the line holds a piece. `last` is true in a batch's last sweep.
ALWAYS_INLINE void visit_exact_line(struct planes *planes, int line, const uint16_t *offset,
                                    size_t length, bool last, struct sweep_outcome *found) {
    const wide none = wide_splat(0);
    wide taken = none, one = none, two = none, three = none, four = none;
#pragma GCC unroll 16
    for (size_t i = 0; i < length; i++) {
        const struct cell_planes cell = *cell_at(planes, offset[i]);
        if (last) {
            found->dead |= taken & cell.placed;
            four |= three & cell.live;
            three |= two & cell.live;
        }
        two |= one & cell.live;
        one |= cell.live;
        taken |= cell.placed;
    }
    const wide forced = ~(taken | two), undecided = two & ~taken;
    found->dead |= forced & ~one;
#pragma GCC unroll 16
    for (size_t i = 0; i < length; i++) {
        struct cell_planes *const cell = cell_at(planes, offset[i]);
        const wide live = cell->live;
        cell->placed |= live & forced;
        cell->live = live & undecided;
    }
    if (last) {
        found->changed |= forced;
        found->unfinished |= undecided;
        found->has_two |= planes->two[line] = undecided & ~three;
        found->has_few |= planes->few[line] = undecided & ~four;
    }
}

// A line that is not exact may stay empty, so it forces nothing.
ALWAYS_INLINE void visit_other_line(struct planes *planes, const uint16_t *offset, size_t length,
                                    bool last, struct sweep_outcome *found) {
    wide taken = wide_splat(0);
#pragma GCC unroll 16
    for (size_t i = 0; i < length; i++) {
        const wide placed = cell_at(planes, offset[i])->placed;
        if (last)
            found->dead |= taken & placed;
        taken |= placed;
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < length; i++)
        cell_at(planes, offset[i])->live &= ~taken;
}

// The usual lengths have code of their own, with no loop in it.
#define FOR_SHORT_LINES(DO) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8)
#define FOR_LONG_LINES(DO) DO(9) DO(10) DO(11) DO(12) DO(13) DO(14)
#define VISIT_EXACT(length)                                                                        \
    case length:                                                                                   \
        visit_exact_line(planes, line, offset, length, last, found);                               \
        break;
#define VISIT_OTHER(length)                                                                        \
    case length:                                                                                   \
        visit_other_line(planes, offset, length, last, found);                                     \
        break;

ALWAYS_INLINE void sweep(const struct game *game, struct planes *planes, bool last,
                         struct sweep_outcome *found) {
    const uint16_t *offset = planes->offset;
    const int exact_lines = game->exact_lines, lines = game->lines;
    for (int line = 0; line < exact_lines; offset += game->length[line++])
        switch (game->length[line]) {
            FOR_SHORT_LINES(VISIT_EXACT)
            FOR_LONG_LINES(VISIT_EXACT)
        default:
            visit_exact_line(planes, line, offset, game->length[line], last, found);
        }
    for (int line = exact_lines; line < lines; offset += game->length[line++])
        switch (game->length[line]) {
            FOR_SHORT_LINES(VISIT_OTHER)
        default:
            visit_other_line(planes, offset, game->length[line], last, found);
        }
}
