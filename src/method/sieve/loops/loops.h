// What the sieve's tuned counter and its hot loops hand each other.
#pragma once

#include "method/sieve/cases.h"

#include <stddef.h>

enum {
    BLOCK_TOPS = 8192, // the most tops in a block; more would push the bitsets out of the L1 cache
    MOST_HALF_PIECES = SIEVE_MAX_N / 2,
    // A top of t pieces has t columns, and leaves at least t - 1 levels to the bottom.
    MOST_TOP_SQUARES = MOST_HALF_PIECES * (MOST_HALF_PIECES + 1),
    MOST_BOTTOM_SQUARES = SIEVE_MAX_N * SIEVE_MAX_N,
    // A square's *position* is ROW_STEP * row + column, so that the difference of two positions
    // tells both the rows and the columns between them.
    ROW_STEP = 2 * SIEVE_MAX_N,
    MOST_APART = ROW_STEP * SIEVE_MAX_N,
};

// Whether two squares leave each other alone, 1 or 0, by MOST_APART + the difference of positions.
struct peace_table {
    uint8_t by_difference[2 * MOST_APART];
};

// A mask of those squares that a piece leaves alone, among the first `count`, or the first 64.
static inline uint64_t peaceful_squares(const struct peace_table *peace, uint16_t piece,
                                        const uint16_t *squares, size_t count) {
    const uint8_t *const at_peace = peace->by_difference + MOST_APART - piece;
    uint64_t mask = 0;
    for (size_t i = count < 64 ? count : 64; i > 0; i--)
        mask = 2 * mask + at_peace[squares[i - 1]];
    return mask;
}

// As many of a top's columns as have 64 squares together. A placement on them is one word, with
// the bit `levels` * column + level for each piece.
struct word_columns {
    int columns, levels;
    uint64_t attacked[64]; // by a piece on each square, its own included
    uint64_t open;         // the squares that may be taken
    uint64_t needed;       // unless it is zero, a placement must take one of these
};

// The most placements on such columns are those of 7 pieces on 9 levels. A list has room for them,
// and for the vectors that are written past its end.
enum { WORD_LIST_ROOM = 9 * 8 * 7 * 6 * 5 * 4 * 3 + 64 };

// Lists the placements with a piece in each column, and returns how many they are.
typedef size_t list_words_fn(const struct word_columns *columns, uint64_t *list, uint64_t *spare);

// A bit for each top of a block. Only the first words are used if the block is short.
typedef uint64_t top_bitset[BLOCK_TOPS / 64];

// A bit for each of the bottom's squares.
typedef uint64_t square_mask[MOST_BOTTOM_SQUARES / 64];

// The squares of a case's bottoms. They are numbered from the last level back to the cut, and a
// search takes them in falling order. So deep in a search, only the first word of a mask is in use.
struct bottom_squares {
    int pieces;
    size_t count;
    uint16_t position[MOST_BOTTOM_SQUARES];
    // The least number that a piece's square may have, by how many pieces are still to come. For
    // the first piece it holds it to the cut; for the others it only leaves enough levels.
    size_t least[MOST_HALF_PIECES];
    square_mask peaceful[MOST_BOTTOM_SQUARES]; // those of lower numbers that each leaves alone
};

struct top_block {
    size_t end;                          // the bits from here on are not in use
    size_t squares;                      // that its tops may take
    size_t word_squares;                 // the first so many of them are those of word_columns
    uint16_t position[MOST_TOP_SQUARES]; // of each
    _Alignas(64) top_bitset listed;      // the bits that stand for a top
    uint64_t word[BLOCK_TOPS];           // each top's pieces on the first squares
    // For each square, the tops with a piece on it. `sift` fills in those of the first squares.
    top_bitset standing[MOST_TOP_SQUARES];
};

struct sift_task {
    const atomic_bool *cancel;
    const struct peace_table *peace;
    const struct bottom_squares *bottom;
    struct top_block *block;
    top_bitset *room; // for a bitset of each bottom square
};

// The pairs of a top of the block and a bottom that do not attack each other.
typedef u128 sift_fn(const struct sift_task *task);

struct sieve_loops {
    list_words_fn *list_words;
    sift_fn *sift;
};
