// How the tuned counter applies the two rules of the empty torus, which plan/triples.h states. It
// weighs a solution by them, and prunes: it finds squares that could only lead to a weight of zero.
//
// The weights are facts, but the pruning may be tuned to find more or less. It runs only below the
// openings, and every solution is weighed in full, so it can change no tally while it is sound.
#pragma once

#include "method/cover/plan/triples.h"

// One worker's tables for the rules, with the class and the position that it is working on.
struct least_image;

// The grid and the triples must outlive it. `piece` is what is counted: the grid's, or a leaper on
// a grid of queens. NULL when memory is short; otherwise the caller frees it.
struct least_image *new_least_image(const struct grid *grid, const struct triples *triples,
                                    struct piece piece);

// Selects the class that is being searched. Must come before the calls below.
void enter_class(struct least_image *rule, int class_index);

// Selects the position for strike_squares. It must not change until the next call.
void enter_position(struct least_image *rule, const struct position *position);

// The caller fills `live` and zeroes `count`. Each square that is struck moves from there to `at`.
struct strikes {
    uint64_t live[MAX_N];
    int count;
    spot at[MAX_N * MAX_N + 1];
};

// Supposes a piece at `at`, which may be one of the position's, and pairs it with each of the first
// `partners` pieces. Strikes the squares that these pairs rule out. False if they rule out `at`.
bool strike_squares(const struct least_image *rule, spot at, int partners, struct strikes *strikes);

// How many solutions of the counted piece this one stands for: 0 if it breaks a rule. `column` has
// the column of each row's piece.
uint64_t weigh_solution(const struct least_image *rule, const uint8_t column[MAX_N]);
