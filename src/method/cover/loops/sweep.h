// Makes the forced moves of a whole batch of states at once. Each cell has bit planes, with a bit
// for each state, so a line is counted in all of them by a few ANDs and ORs for each of its cells.
//
// A sweep visits every line in turn. If the line holds a piece, its open cells close. If it is
// exact and has one open cell, that takes a piece; with none, the state is dead. Two pieces may be
// forced onto one line before it is visited, and the last sweep finds those.
#pragma once

#include "method/cover/loops/loops.h"
#include "simd/vector.h"

struct cell {
    wide open, placed;
};

struct planes {
    _Alignas(64) struct cell cell[CELLS];
    // From the last sweep: the states in which an exact line had two open cells, and two or three.
    wide two[MOST_EXACT_LINES], few[MOST_EXACT_LINES];
    uint16_t offset[MOST_MEMBERS]; // of each line's cells in turn, in bytes
};

_Static_assert(sizeof(struct cell[CELLS]) <= UINT16_MAX, "offsets are 16 bits");

// Sets of states. All but the first are from the last sweep.
struct findings {
    wide dead;
    wide changed;    // a piece was placed, so the lines before it were visited too soon
    wide unfinished; // some exact line has no piece
    wide has_two, has_few;
};

ALWAYS_INLINE struct cell *cell_at(struct planes *planes, size_t offset) {
    return (struct cell *)(void *)((char *)planes->cell + offset);
}

ALWAYS_INLINE void visit_exact_line(struct planes *planes, int line, const uint16_t *offset,
                                    size_t length, bool last, struct findings *found) {
    const wide none = wide_splat(0);
    wide taken = none, one = none, two = none, three = none, four = none; // at least so many
#pragma GCC unroll 16
    for (size_t i = 0; i < length; i++) {
        const struct cell cell = *cell_at(planes, offset[i]);
        if (last) {
            found->dead |= taken & cell.placed;
            four |= three & cell.open;
            three |= two & cell.open;
        }
        two |= one & cell.open;
        one |= cell.open;
        taken |= cell.placed;
    }
    const wide forced = ~(taken | two), undecided = two & ~taken;
    found->dead |= forced & ~one;
#pragma GCC unroll 16
    for (size_t i = 0; i < length; i++) {
        struct cell *const cell = cell_at(planes, offset[i]);
        const wide open = cell->open;
        cell->placed |= open & forced;
        cell->open = open & undecided;
    }
    if (last) {
        found->changed |= forced;
        found->unfinished |= undecided;
        found->has_two |= planes->two[line] = undecided & ~three;
        found->has_few |= planes->few[line] = undecided & ~four;
    }
}

ALWAYS_INLINE void visit_other_line(struct planes *planes, const uint16_t *offset, size_t length,
                                    bool last, struct findings *found) {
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
        cell_at(planes, offset[i])->open &= ~taken;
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
                         struct findings *found) {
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
