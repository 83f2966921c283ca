// Numbers the sieve's cases, and gives their weights. Both counters start from here.
//
// A plan takes the rows in an order of its own, and a row's place in that order is its *level*. The
// pieces that are not given are cut in two: the *top* is the half of them on the earlier levels,
// and the *bottom* is the rest. A case says how many pieces there are, on which level the bottom
// starts, and which columns the top takes.
//
// Frozen: released plans depend on exactly what cases.c computes.
#pragma once

#include "method/method.h"

enum { SIEVE_MAX_N = 32 }; // a set of columns is 32 bits

// What all the cases of a plan share.
struct sieve_plan {
    int n;
    enum variant variant;
    bool symmetric;       // no square is given or blocked, so a case may stand for its images
    bool torus;           // then the shifts of the columns are among those images
    int row[SIEVE_MAX_N]; // of each level
    uint32_t columns;     // those with no given piece
    // For each entry of the tally: the pieces to place, and the number of its first case.
    int entries, pieces[SIEVE_MAX_N + 1];
    uint64_t first_case[SIEVE_MAX_N + 2];
};

struct sieve_case {
    int entry; // of the tally
    int top_pieces, bottom_pieces;
    uint32_t top_columns;
    // The top lies before level `cut`, and the bottom starts on a level from there to `last_cut`.
    // These are equal but for one case of the second plan. Without a bottom they are n.
    int cut, last_cut;
    unsigned weight; // for the images of the top's columns
};

void make_sieve_plan(const struct problem *problem, struct scheme scheme, struct sieve_plan *plan);

struct plan_size sieve_plan_size(const struct problem *problem, struct scheme scheme);

// False if the case has no weight.
bool open_sieve_case(const struct sieve_plan *plan, uint64_t index, struct sieve_case *found);

// A further factor, for the upside-down image of a placement whose top ends on this level: 0, 1 or
// 2. It never falls as the level rises. An empty top ends on level -1.
unsigned level_weight(const struct sieve_plan *plan, const struct sieve_case *which, int top_end);
