// Shared by the two counters of the backtracking method.
#pragma once

#include "formation/search.h"
#include "method/method.h"

// The first rows of a case, or of a part of one.
struct opening {
    int rows;
    struct placement placement;
    unsigned weight; // zero if the case can be skipped, and then the rows mean nothing
};

// A case of version 1, which has only one part.
struct opening backtrack_opening(const struct problem *problem, enum variant variant,
                                 uint64_t index);

typedef void opening_visitor(void *context, const struct opening *opening);

// Visits the parts of a case that have weight. The rules are those of the plan's board.
void visit_openings(const struct rules *rules, struct scheme scheme, uint64_t index,
                    opening_visitor *visit, void *context);

// The board that a plan searches. The second plan turns given and blocked squares upside down in
// version 1, and mirrors them in version 2.
struct problem backtrack_board(const struct problem *problem, struct scheme scheme);

extern const struct method backtrack_method;
extern const struct counter backtrack_tuned, backtrack_plain;
