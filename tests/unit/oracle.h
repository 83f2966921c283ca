// The oracle, the tests' independent search: backtracking, with each solution weighed by a rule
// that is read off the whole board. Also the checks of single cases that every method's tests use.
#pragma once

#include "formation/search.h"
#include "method/method.h"
#include "support.h"

typedef unsigned weigher(const struct placement *solution);

// Backtracking that shares no code with the program. For n pieces, of any kind on any board.
void visit_solutions(const struct problem *problem, placement_visitor *visit, void *context);

// The total weight of the problem's solutions.
u128 weigh_solutions(const struct problem *problem, weigher *weigh);

// Checks that for every solution of n queens, its eight images weigh `expected` together.
void assert_images_weigh(int n, weigher *weigh, unsigned expected);

// The tally of a case by the plain counter.
void count_plainly(struct scheme scheme, const struct problem *problem, uint64_t index,
                   u128 tally[MAX_TALLY]);

// `problem` has every square outside one case blocked. This blocks most of the others too, at
// random, leaving just enough for the plain counter to find a tally of `wanted`. False if the case
// has less than that.
bool thin_out(struct problem *problem, struct scheme scheme, uint64_t index, u128 wanted,
              struct random *random);

// Holds a case against the expected tally on every kernel, with and without stress.
void assert_tuned_case(struct scheme scheme, const struct problem *problem, uint64_t index,
                       const u128 expected[MAX_TALLY]);

// The same, and on the plain counter.
void assert_case(struct scheme scheme, const struct problem *problem, uint64_t index,
                 const u128 expected[MAX_TALLY]);

// A case that is too large to count plainly in a test, with what the plain counter once found.
struct pinned_case {
    int n;
    uint64_t index;
    const char *tally;
};

void assert_pinned_case(struct scheme scheme, struct piece piece, struct pinned_case pinned);

// The same for any problem, in the codec's words, and any plan.
struct pinned_tally {
    const char *problem;
    int version;
    enum variant variant;
    uint64_t index, tally;
};

void assert_pinned_tally(const struct method *method, struct pinned_tally pinned);

// What a case stands for, as a number.
typedef uint64_t case_meaning(const struct problem *problem, struct scheme scheme, uint64_t index);

// Holds a method's plans against fixtures/plans/METHOD.tsv, whose lines never change. A fingerprint
// covers the number of cases, and for 4096 places in the shuffle the case and its meaning.
void assert_released_plans(const struct method *method, case_meaning *meaning);
