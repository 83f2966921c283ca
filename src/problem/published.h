// Finds the published terms that a count can be held against.
#pragma once

#include "problem/sequence.h"

struct published {
    const char *sequence; // its OEIS number, or NULL if it belongs to none
    int index;            // the entry's own
    int last_n;           // the board of the last term on record
    bool elsewhere;       // the entry has this term, but our copy does not
    bool known;           // this term is on record, and the rest is set
    u128 count;
    struct short_text source;
    bool unconfirmed; // nobody has counted it twice
};

struct published published_term(const struct sequence *sequence, int index);

// The figure's place in one sequence, which may have none for it.
struct published published_in(const struct sequence *sequence, const struct problem *problem,
                              enum figure figure);

// Its place in the first sequence that has the term on record, or else in the first that it
// belongs to.
struct published published_figure(const struct problem *problem, enum figure figure);

// What the problem's tally should count. For conflicts it is the sum of a row.
enum figure counted_figure(const struct problem *problem);
struct published published_count(const struct problem *problem);
