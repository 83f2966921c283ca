// The referee for single cases: plain backtracking, with each solution weighed by a rule that is
// read off the whole board.
#pragma once

#include "method/backtrack/search.h"
#include "method/method.h"
#include "support.h"

typedef unsigned weigher(const struct placement *solution);

// Backtracking that shares no code with the program. For n pieces on the plain board.
void visit_solutions(const struct problem *problem, placement_visitor *visit, void *context);

// The total weight of the problem's solutions.
u128 weigh_solutions(const struct problem *problem, weigher *weigh);

// The total weight of a solution's eight images.
unsigned weigh_images(const struct placement *solution, weigher *weigh);

// Checks that over all solutions of a board, every eight images weigh `expected` together.
void assert_images_weigh(int n, weigher *weigh, unsigned expected);

void count_case(const struct counter *counter, const struct problem *problem,
                const struct kernel *kernel, uint64_t index, u128 tally[MAX_TALLY]);

// `problem` has every square outside one case blocked. This blocks most of the others too, at
// random, leaving just enough for a tally of `wanted`. False if the case has less than that.
bool thin_out(struct problem *problem, const struct method *method, uint64_t index, u128 wanted,
              struct random *random);

// Holds a case against the expected tally on every kernel, and on the plain counter.
void assert_case(const struct method *method, const struct problem *problem, uint64_t index,
                 const u128 expected[MAX_TALLY]);
