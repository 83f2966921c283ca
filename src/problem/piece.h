// A piece is its moves. Each has the queen's four lines, and it may have one more kind of move: a
// leap of `near` rows and `far` columns or the reverse, which a rider repeats along its line.
#pragma once

#include "base/error.h"

enum { LONGEST_LEAP = 6 };

struct piece {
    int near, far; // 1 <= near < far <= LONGEST_LEAP; or both zero, for a queen
    bool rides;
};

#define QUEEN ((struct piece){0, 0, false})
#define SUPERQUEEN ((struct piece){1, 2, false})

static inline bool same_piece(struct piece a, struct piece b) {
    return a.near == b.near && a.far == b.far && a.rides == b.rides;
}

static inline bool has_leap(struct piece piece) { return piece.far > 0; }

// Whether the leap, or the ride, joins two squares so many rows and columns apart. Both distances
// are 0 or more. `wrap` is the size of the torus, or zero on a flat board.
bool leap_joins(struct piece piece, int rows, int columns, int wrap);

// The one name that files and JSON use: "queen", "superqueen", "queen+rider:1,3". Released
// checkpoints, and their default names, depend on these spellings, so they never change.
struct short_text piece_name(struct piece piece);

// For people: "queens", "queen+rider:1,3 pieces".
struct short_text piece_plural(struct piece piece);

// Takes that name or any other of the piece's, in any case. The error does not quote the name.
bool piece_named(const char *name, struct piece *piece, struct error *error);
