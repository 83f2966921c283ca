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
    int pieces; // the given ones included; of a range, the least
    // Zero, unless it asks for a range of k: then it has so many counts, from `pieces` pieces up.
    int range_length;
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

static inline bool has_range_of_k(const struct problem *problem) {
    return problem->range_length > 0;
}

// The greatest k of a range, or the only one.
static inline int most_pieces(const struct problem *problem) {
    return problem->pieces + problem->range_length - has_range_of_k(problem);
}

static inline bool has_n_pieces(const struct problem *problem) {
    return problem->pieces == problem->n && !has_range_of_k(problem);
}

// The problem that an entry of the tally answers: one k of a range, or else the problem itself.
struct problem problem_of_entry(const struct problem *problem, int entry);

// A range of k as a user gives it, before n is known: "A..B", or "all" for 0 to n.
struct range_of_k {
    bool is_all;
    int least, length; // the length is 0 for "all", and for no range
};

static inline bool is_range_of_k(struct range_of_k range) { return range.is_all || range.length; }

// Whether the text is meant as a range, and not as one number.
bool looks_like_range_of_k(const char *text);

// The text must look like one. A range may not go past USUAL_MAX_N.
bool parse_range_of_k(const char *text, struct range_of_k *range, struct error *error);

// Makes the problem ask for the range, if there is one.
void apply_range_of_k(struct range_of_k range, struct problem *problem);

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
    return problem->board == BOARD_TORUS && has_n_pieces(problem) &&
           (problem->n % 2 == 0 || problem->n % 3 == 0);
}

// The number of entries in a tally.
int entries_of(const struct problem *problem);

// How many of the first entries add up to the number of placements.
int counts_of(const struct problem *problem);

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
