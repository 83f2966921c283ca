// What the cases of a marked board hold, in both plans. docs/methods/halves.md has the rules and
// their proof. Released plans depend on all of this.
//
// A case is a set of n / 2 columns. Its tally is a sum of one or two terms. A term is a weight
// times the number of solutions of some board whose bottom half has those columns.
#pragma once

#include "method/method.h"

enum { MOST_TERMS = 2 };

struct case_term {
    const struct problem *board; // it has blocked squares, and no given piece
    unsigned weight;
};

struct marked_cases {
    enum variant variant;
    // Whether this is the second plan of a board whose marks look the same with rows and columns
    // exchanged, so that to transpose it would only repeat the first plan.
    bool reweighed;
    int column; // if so, the column whose bottom half loses weight
    // The board and its transpose. If reweighed, the first instead forces a queen into the half row
    // that gains the weight, by blocking the rest of that row; and the second blocks the half row.
    struct problem boards[2];
};

void marked_cases_init(struct marked_cases *cases, const struct problem *problem,
                       enum variant variant);

// The columns of the bottom n / 2 rows in a case.
uint32_t marked_bottom_columns(int n, uint64_t index);

// Returns the number of terms. They point into `cases`.
int marked_case_terms(const struct marked_cases *cases, uint32_t bottom_columns,
                      struct case_term terms[MOST_TERMS]);

// Whether a case is about the transposed board, in a plan that is not reweighed.
bool is_transposed_case(int n, enum variant variant, uint32_t bottom_columns);

// The problem with rows and columns exchanged. It must have no given piece.
struct problem transposed_board(const struct problem *board);
