// On the empty torus, a solution is counted for all of its images. It must have no triple of an
// earlier class than the one being searched, and be the least of its images that hold that class's
// fixed triple. Images are compared by their columns, row by row, so the first row that the triple
// leaves empty, the *pivot* row, nearly always decides.
//
// This weighs solutions by that rule, and finds squares that could only lead to a weight of zero.
#pragma once

#include "method/cover/triples.h"

// The fixed triple is placed first, and then the piece in the pivot row.
enum { PIVOT_PIECE = 3 };

struct least_image;

// The grid and the triples must outlive it. `piece` is what is counted: the grid's, or a leaper on
// a grid of queens. NULL when memory is short; otherwise the caller frees it.
struct least_image *new_least_image(const struct grid *grid, const struct triples *triples,
                                    struct piece piece);

// The first row that the class's fixed triple leaves empty.
int pivot_row(struct triple_class class);

// Must come before the calls below.
void enter_class(struct least_image *rule, int class);

// The position that strike_squares works on, until the next call. It must stay as it is.
void enter_position(struct least_image *rule, const struct position *position);

// Squares taken out of a set, and a list of them.
struct strikes {
    uint64_t live[MAX_N];
    int count;
    spot at[MAX_N * MAX_N + 1];
};

// Strikes squares that no counted solution can hold together with the position's pieces and one at
// `at`, going by the triples that `at` makes with one of the first `partners` pieces. False if
// those show that there is no such solution at all. Plans depend on exactly what this finds.
bool strike_squares(const struct least_image *rule, spot at, int partners, struct strikes *strikes);

// How many solutions of the counted piece this one stands for.
uint64_t weigh_solution(const struct least_image *rule, const uint8_t column[MAX_N]);
