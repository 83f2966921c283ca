// A board as an exact cover. Its squares lie on lines, and no line may hold two pieces. The
// *exact* lines must hold one: rows and columns, and on the torus the diagonals too. A *family*
// is all the lines of one direction.
//
// Frozen: released plans depend on exactly what this file computes.
#pragma once

#include "problem/problem.h"

// A square, or a step on the torus, packed so that one addition adds rows and columns at once:
//
//   bit   13      12 .. 7   6       5 .. 0
//         carry   row       carry   column
typedef uint16_t spot;

enum {
    SPOTS = MAX_N << 7, // the length of a table that a spot indexes
    NO_SPOT = SPOTS - 1,
    QUEEN_FAMILIES = 4, // of parallel lines
    LEAPS = 4,          // down the board; the other four are these backwards
    MOST_FAMILIES = QUEEN_FAMILIES + LEAPS,
    MOST_EXACT_LINES = QUEEN_FAMILIES * MAX_N,
    MOST_LINES = (6 + LEAPS * 2 * LONGEST_LEAP) * MAX_N,
    NO_LINE = -1,
};

static inline spot spot_at(int row, int column) { return (spot)(row * 128 + column); }
static inline int row_of_spot(spot at) { return at >> 7; }
static inline int column_of_spot(spot at) { return at & 63; }

// Takes n off the row and the column, where they are n or more. Both must be under 2n. Adding 64 -
// n sets the carry bit of just those.
static inline spot wrapped(int n, unsigned at) {
    const unsigned over = (at + spot_at(64 - n, 64 - n)) & spot_at(64, 64);
    return (spot)(at - (over >> 6) * (unsigned)n);
}

static inline spot spot_sum(int n, spot a, spot b) { return wrapped(n, (unsigned)a + b); }

static inline spot spot_difference(int n, spot a, spot b) {
    return wrapped(n, (unsigned)a + spot_at(n, n) - b);
}

// A set of squares is a bitset of columns for each row.
static inline bool has_spot(const uint64_t rows[MAX_N], spot at) {
    return has_bit(rows[row_of_spot(at)], column_of_spot(at));
}

static inline void remove_spot(uint64_t rows[MAX_N], spot at) {
    rows[row_of_spot(at)] &= ~bit_at_64(column_of_spot(at));
}

// Lines are numbered family by family: rows in order, columns in order, diagonals, a rider's lines.
struct grid {
    int n;
    int exact_families, families, lines; // how many; the exact families come first
    bool leaps; // a leap that is not repeated joins two squares, and makes no line
    uint16_t line[SPOTS][MOST_FAMILIES]; // the number of each family's line through a square
    spot leap[SPOTS][LEAPS];             // where each leap lands, or NO_SPOT off the board
    // By a piece's row and column, the set of squares that it attacks, with its own.
    uint64_t attacked[MAX_N][MAX_N][MAX_N];
};

// The grid must be zeroed.
void draw_grid(struct grid *grid, int n, enum board board, struct piece piece);

static inline const uint64_t *attacked_from(const struct grid *grid, spot at) {
    return grid->attacked[row_of_spot(at)][column_of_spot(at)];
}

// A board that is partly filled.
struct position {
    uint64_t live[MAX_N]; // squares that may still take a piece
    int placed;
    spot piece[MAX_N]; // in the order of placing
};

// Puts a piece on a live square. The squares that it attacks are then no longer live.
static inline void add_piece(const struct grid *grid, struct position *position, spot at) {
    const uint64_t *const attacked = attacked_from(grid, at);
    for (int row = 0; row < MAX_N; row++)
        position->live[row] &= ~attacked[row];
    position->piece[position->placed++] = at;
}

// Lists the live squares in reading order, and returns their number.
int list_live(const struct grid *grid, const struct position *position, spot live[MAX_N * MAX_N]);

// The live squares of one exact line, in reading order. A solution holds just one of them.
struct choices {
    int line, count;
    spot at[MAX_N];
};

// The *tightest* line is the one with the fewest live squares, and the first such if there is a
// tie. This looks among the exact lines that have no piece, from number `first` up to but not
// including `end`. It returns no squares if any exact line of the board has neither a piece nor a
// live square.
struct choices tightest_line(const struct grid *grid, const struct position *position, int first,
                             int end);

// The same, of all the exact lines but one.
struct choices tightest_other_line(const struct grid *grid, const struct position *position,
                                   int skipped);
