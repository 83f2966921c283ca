// Turns the number of a case into its *openings*, each of which fixes the first rows of the board.
// Both counters start from them.
//
// Frozen: released plans depend on exactly what this file computes.
#pragma once

#include "formation/search.h"
#include "method/method.h"

// Whether there are no pieces, or more than n, or the torus is one that Polya's theorem rules out.
bool has_nothing_to_search(const struct problem *problem);

struct plan_size backtrack_plan_size(const struct problem *problem, struct scheme scheme);

// An opening. It stands for the placements whose first `rows` rows are as in `placement`.
struct first_rows {
    int rows;
    struct placement placement;
    unsigned weight; // of each of them; if it is zero, the other fields mean nothing
};

// A case of version 1 has only this one opening.
struct first_rows backtrack_opening(const struct problem *problem, enum variant variant,
                                    uint64_t index);

typedef void opening_visitor(void *context, const struct first_rows *opening);

// Visits those openings of a case that have weight. `rules` must be worked out for backtrack_board.
void visit_openings(const struct rules *rules, struct scheme scheme, uint64_t index,
                    opening_visitor *visit, void *context);

// The board that a plan searches. The second plan turns given and blocked squares upside down in
// version 1, and mirrors them in version 2.
struct problem backtrack_board(const struct problem *problem, struct scheme scheme);
