// What is being counted.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_N = 32 };

enum piece { PIECE_SUPERQUEEN, PIECE_QUEEN };
enum board { BOARD_PLAIN, BOARD_TORUS };

enum question {
    QUESTION_COUNT,
    QUESTION_SYMMETRIC, // the placements that a half turn, and a quarter turn, leave unchanged
    QUESTION_CONFLICTS,
};

struct problem {
    int n;
    int pieces;
    enum piece piece;
    enum board board;
    enum question question;
    // Squares of each row that no piece may use. Tests block squares to keep the cases of large
    // boards small. That breaks the symmetry, so such cases add up to nothing meaningful.
    uint32_t blocked[MAX_N];
};

// The plain count of n pieces on the n x n board.
static inline struct problem plain_problem(int n, enum piece piece) {
    return (struct problem){.n = n, .pieces = n, .piece = piece};
}

static inline bool has_knight_moves(const struct problem *problem) {
    return problem->piece == PIECE_SUPERQUEEN;
}

bool same_problem(const struct problem *a, const struct problem *b);

// These return NULL past the last value.
const char *piece_name(enum piece piece);
const char *board_name(enum board board);
const char *question_name(enum question question);

struct phrase {
    char text[96];
};

// For people: "20 superqueens", "3 queens on the 8x8 torus".
struct phrase describe_problem(const struct problem *problem);
