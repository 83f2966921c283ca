// The hot loop of the cover method, and the end game that it plays.
#pragma once

#include "method/cover/grid.h"

#include <stdatomic.h>

// An end game has so few live squares that a set of them, its *cells*, is four words.
enum { SET_WORDS = 4, CELLS = 64 * SET_WORDS };

struct cell_set {
    uint64_t word[SET_WORDS];
};

// A cell lies on the queen's lines, and on a rider's or at one end of each of eight leaps.
enum { MOST_MEMBERS = CELLS * (QUEEN_FAMILIES + 2 * LEAPS) };

struct game {
    int words; // that hold cells
    struct cell_set start;
    struct cell_set spared[CELLS]; // what a piece on a cell leaves, itself included
    // The exact lines, and then the others that have two cells or more. A leap is a line of two.
    int exact_lines, lines, members;
    uint8_t length[MOST_MEMBERS / 2];
    uint8_t member[MOST_MEMBERS]; // the cells of each line in turn
    // The cells of an exact line have different places in their words.
    struct cell_set on_line[MOST_EXACT_LINES];
    uint8_t cell_at[MOST_EXACT_LINES][64];
};

// Each state on the stack has up to MAX_N children, and they nest up to MAX_N deep.
enum { STACK_STATES = 1 << 16, STACK_RESERVE = MAX_N * MAX_N, LARGEST_BATCH = 512 };

struct player {
    const atomic_bool *cancel;
    // Solutions are weighed by this, or count as 1 each if it is NULL.
    uint64_t (*weigh)(void *context, const struct cell_set *solution);
    void *context;
    size_t room; // states that the stack may hold, beside its reserve: STACK_STATES at most
    // Each word of the states apart. The odd length keeps them in different sets of the cache.
    uint64_t stack[SET_WORDS][STACK_STATES + STACK_RESERVE + LARGEST_BATCH + 71];
};

// The total weight of the game's solutions. No game comes near 2^64: it would take centuries.
typedef uint64_t play_game_fn(const struct game *game, struct player *player);

struct cover_loops {
    play_game_fn *play_game;
};
