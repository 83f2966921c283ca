// Pieces on a board. Rows and columns are numbered from 0 here, and from 1 for people.
#pragma once

#include "problem/problem.h"

enum { NO_PIECE = -1 };

// At most one piece in each row.
struct placement {
    int n;
    int column[MAX_N]; // or NO_PIECE
};

struct square {
    int row, column;
};

enum attack {
    ATTACK_NONE,
    ATTACK_SAME_SQUARE,
    ATTACK_ROW,
    ATTACK_COLUMN,
    ATTACK_DIAGONAL,
    ATTACK_LEAP, // or a ride
    ATTACK_WRAPPED_DIAGONAL,
    ATTACK_WRAPPED_LEAP,
};

// How a piece on one square attacks the other, for the problem's piece and board. If it does so in
// several ways, this is the first of them above.
enum attack attack_between(const struct problem *problem, struct square a, struct square b);

struct placement empty_placement(int n);

// A symmetry's bits say: turn it upside down, mirror it, and then transpose it.
enum { SYMMETRIES = 8, HALF_TURN = 3, QUARTER_TURN = 5 };

// Applies a symmetry. The placement must have at most one piece in each column.
struct placement image_of(const struct placement *placement, int symmetry);

// Lexicographic, by the (row, column) pairs. Negative if a comes first.
int compare_placements(const struct placement *a, const struct placement *b);

// Whether none of its images comes before it.
bool is_fundamental(const struct placement *placement);
