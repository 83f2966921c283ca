// The OEIS sequences that sqmpi can compute: which problem each term answers, and the terms that
// are published. Those are compared against, and never given as a result.
#pragma once

#include "problem/problem.h"

#include <limits.h>

// The numbers that describe a board's solutions under the square's symmetries.
enum figure {
    FIGURE_TOTAL,
    FIGURE_FUNDAMENTAL,
    FIGURE_OF_8, // orbits of that size
    FIGURE_OF_4,
    FIGURE_OF_2,
    FIGURE_HALF_TURN, // solutions that it leaves unchanged
    FIGURE_QUARTER_TURN,
    FIGURE_KINDS,
};

const char *figure_name(enum figure figure);

// What a term says of the n x n board. In a triangle, k is the term's place in row n.
enum subject {
    SUBJECT_FIGURE,       // a figure of the placements of n pieces
    SUBJECT_K_PIECES,     // the placements of the same number of pieces on every board
    SUBJECT_HALF_AS_MANY, // those of n / 2 pieces
    SUBJECT_EACH_K,       // those of k pieces
    SUBJECT_ANY_K,        // those of any number of pieces
    SUBJECT_EACH_COLUMN,  // those of n pieces, with the first row's in column k
    SUBJECT_CONFLICTS,    // those of n pieces whose conflict statistic is k
    SUBJECT_MOST_PIECES,  // the most pieces that fit
};

enum indexing {
    BY_BOARD,       // a(i) is of the board i
    BY_ODD_BOARD,   // 2i + 1
    BY_EVEN_BOARD,  // 2i
    BY_ROWS_FROM_0, // a triangle whose row n has k = 0 to n, from n = 0
    BY_ROWS_FROM_1, // one whose row n has k = 1 to n, from n = 1
};

// A term that was announced elsewhere, and is not in our copy of the entry.
struct announcement {
    const char *term, *source;
    bool unconfirmed; // nobody has counted it twice
};

enum { BY_FORMULA = INT_MAX };

struct sequence {
    const char *name;
    int offset; // the index of the first term
    enum indexing indexing;
    struct piece piece;
    enum board board;
    enum subject subject;
    enum figure figure;  // of SUBJECT_FIGURE
    int pieces;          // of SUBJECT_K_PIECES
    int statistic;       // of SUBJECT_CONFLICTS: its row in the tally
    bool has_lone_orbit; // it counts the one solution of n = 1 among the orbits of 2
    const char *terms;   // as in the entry, with a space between them
    // The last board that the entry reaches in a file that we have no copy of, or BY_FORMULA. It is
    // zero if `terms` is all that there is.
    int known_to;
    const struct announcement *announced; // NULL, or the terms that follow, up to an empty one
};

// NULL past the last.
const struct sequence *sequence_at(int position);

// Takes an A-number in any case, with or without its leading zeros. NULL if it is not in the table.
const struct sequence *sequence_named(const char *name);

// The terms that one board gives: none, one, or a row of a triangle.
struct row {
    int first_index, length;
};

struct row row_of_board(const struct sequence *sequence, int n);
int board_of_index(const struct sequence *sequence, int index);

// The count behind a term, whose place in its row is from 0. A figure, a conflict statistic and the
// most that fit are all questions about the count of n pieces.
struct problem problem_of_term(const struct sequence *sequence, int n, int place);

// The one problem that counts 0 to n pieces on the same board.
struct problem with_every_k(struct problem problem);

// The index of the last of `terms`.
int last_listed_index(const struct sequence *sequence);

// For people: "8 queens", "n superqueens, orbits of 2".
struct phrase describe_sequence(const struct sequence *sequence);
