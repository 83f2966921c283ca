// What the tuned counter hands to the kernel. An *end game* is the rest of a search once at most
// 256 squares are live. They are renumbered as *cells*, so that a set of them is four words.
#pragma once

#include "method/cover/plan/grid.h"

#include <stdatomic.h>

enum { SET_WORDS = 4, CELLS = 64 * SET_WORDS };

struct cell_set {
    uint64_t word[SET_WORDS];
};

// The most that the lengths of all lines add up to. A cell is on the queen's four lines, and on a
// rider's four or at one end of eight leaps.
enum { MOST_MEMBERS = CELLS * (QUEEN_FAMILIES + 2 * LEAPS) };

// The rules of one end game, which end_game.c draws up.
struct game {
    int words;             // how many words of a set are in use
    struct cell_set start; // the cells that are live at first
    // For each cell, those that a piece on it does not rule out, with the cell itself.
    struct cell_set compatible[CELLS];
    // The exact lines come first, and then the others that have two cells or more. A leap is a line
    // of two. `member` has the cells of line 0, then those of line 1, and so on.
    int exact_lines, lines, members; // how many
    uint8_t length[MOST_MEMBERS / 2];
    uint8_t member[MOST_MEMBERS];
    // Each exact line again, as a set. No two of its cells have the same bit position in their
    // words, and `cell_at` finds a cell from that position.
    struct cell_set on_line[MOST_EXACT_LINES];
    uint8_t cell_at[MOST_EXACT_LINES][64];
};

// A state has up to MAX_N children, and they nest up to MAX_N deep. So a search that takes one
// state at a time needs no more stack than the reserve.
enum { STACK_STATES = 1 << 16, STACK_RESERVE = MAX_N * MAX_N, LARGEST_BATCH = 512 };

// What a worker keeps from one end game to the next.
struct player {
    const atomic_bool *cancel;
    // Solutions are weighed by this, or count as 1 each if it is NULL.
    uint64_t (*weigh)(void *context, const struct cell_set *solution);
    void *context;
    size_t room; // states that the stack may hold, beside its reserve: STACK_STATES at most
    // Word w of state i is stack[w][i]. A whole batch may be read from the top, even if fewer
    // states are there. The odd length keeps the four arrays in different sets of the cache.
    uint64_t stack[SET_WORDS][STACK_STATES + STACK_RESERVE + LARGEST_BATCH + 71];
};

// The total weight of the game's solutions. No game comes near 2^64: it would take centuries.
typedef uint64_t play_game_fn(const struct game *game, struct player *player);

struct cover_loops {
    play_game_fn *play_game;
};
