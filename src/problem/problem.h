// What is being counted. All of it changes the answer, so all of it goes through codec.h.
#pragma once

#include "base/bits.h"
#include "problem/piece.h"
#include "problem/question.h"

enum {
    MAX_N = 37, // the largest board of any problem; each method lists its own limits
    USUAL_MAX_N =
        32, // the limit of most problems, since nothing could count them on a larger board
    MAX_TALLY = 4 * (MAX_N + 1),
};

// The option and the file format spell the flat board "plain". Everywhere else, that word means a
// method's scalar counter.
enum board { BOARD_FLAT, BOARD_TORUS };

struct problem {
    int n;
    int pieces; // the given ones included
    struct piece piece;
    enum board board;
    const struct question *question;
    // By row, a bit for each column: squares that hold a piece already, and squares that none may
    // take. A row has one given piece at most.
    uint64_t given[MAX_N], blocked[MAX_N];
};

// The count of n pieces on the empty, flat n x n board.
static inline struct problem usual_problem(int n, struct piece piece) {
    return (struct problem){.n = n, .pieces = n, .piece = piece, .question = &count_question};
}

// Whether any square is given or blocked, so that the board's symmetries do not hold.
bool has_marked_squares(const struct problem *problem);

// Whether it has n pieces on the empty, flat board.
bool is_usual_board(const struct problem *problem);

// Whether it asks only for the number of placements.
static inline bool is_count(const struct problem *problem) {
    return problem->question == &count_question;
}

static inline bool wants_conflicts(const struct problem *problem) {
    return problem->question->statistics > 0;
}

// By Polya's theorem, n pieces fit the n x n torus only if n is prime to 6.
static inline bool ruled_out_by_polya(const struct problem *problem) {
    return problem->board == BOARD_TORUS && problem->pieces == problem->n &&
           (problem->n % 2 == 0 || problem->n % 3 == 0);
}

// The number of placements that a tally stands for, in the tally's own fractions.
u128 tally_count(const struct problem *problem, const u128 *tally);

// The board's spelling in options, files and JSON, which never changes. NULL past the last value.
const char *board_name(enum board board);

struct phrase {
    char text[160];
};

// For people: "20 superqueens", "3 queens on the 8x8 torus".
struct phrase describe_problem(const struct problem *problem);

// The same, with the first given and blocked squares that another problem does not have.
struct phrase contrast_problem(const struct problem *problem, const struct problem *other);
