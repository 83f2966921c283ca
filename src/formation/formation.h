// Pieces on a board that may be large, as someone wrote them down. They may break every rule.
#pragma once

#include "base/error.h"
#include "formation/placement.h"

enum {
    LARGEST_BOARD = 1000,
    MOST_SQUARES = 2000, // enough for each square of a problem, and each row of the largest board
};

enum notation { NOTATION_FROM_1, NOTATION_FROM_0, NOTATION_CHESS };

// What the user says of the input. As seen, it is numbered from 0 if it has a 0.
enum numbering { NUMBERED_AS_SEEN, NUMBERED_FROM_0, NUMBERED_FROM_1 };

struct formation {
    int n;
    int pieces;        // a million at most: the squares of the largest board
    bool size_guessed; // n is only the least that holds its squares
    enum notation notation;
    struct square squares[MOST_SQUARES]; // the first of them; with more, two of these share a row
};

// Leaves the squares unwritten, since lists run to millions of lines.
static inline void start_formation(struct formation *formation, int n) {
    formation->n = n;
    formation->pieces = 0;
    formation->size_guessed = false;
    formation->notation = NOTATION_FROM_1;
}

static inline void add_piece(struct formation *formation, struct square square) {
    if (formation->pieces < MOST_SQUARES)
        formation->squares[formation->pieces] = square;
    formation->pieces++;
}

static inline int squares_held(const struct formation *formation) {
    return formation->pieces < MOST_SQUARES ? formation->pieces : MOST_SQUARES;
}

// From the column of each row, or NO_PIECE.
void formation_of_rows(int n, const int *column, struct formation *formation);

// Of a full solution: its pieces that share a diagonal once the board is wrapped, and the number of
// its different images under the square's symmetries.
int engaged_pieces(const struct formation *solution);
int orbit_size(const struct formation *solution);

// Two of a formation's squares, by their places in it.
struct attacking_pair {
    int earlier, later;
    enum attack attack;
};

// Moves on to the next pair that attack, for the problem's piece and board. Start from {0}.
bool next_attack(const struct problem *board, const struct formation *formation,
                 struct attacking_pair *pair);

// "(1,3)" or "c1".
struct short_text name_square(enum notation notation, struct square square);

// "(1,1) and (2,2) attack along a diagonal".
struct phrase describe_attack(const struct problem *board, const struct formation *formation,
                              struct attacking_pair pair);

static inline const char *board_noun(enum board board) {
    return board == BOARD_TORUS ? "torus" : "board";
}

// Returns false to stop the reading, with the error set.
typedef bool formation_visitor(void *context, const struct formation *formation,
                               struct error *error);

// A visitor that copies the placement to the formation that is its context.
formation_visitor keep_formation;
