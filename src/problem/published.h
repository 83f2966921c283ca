// Published counts. They are compared against, and never given as a result.
#pragma once

#include "problem/problem.h"

// The numbers that describe a board's solutions under the square's symmetries.
enum figure {
    FIGURE_TOTAL,
    FIGURE_FUNDAMENTAL,
    FIGURE_OF_8, // orbits of that size
    FIGURE_OF_4,
    FIGURE_OF_2,
    FIGURE_HALF_TURN, // solutions that it leaves unchanged
    FIGURE_QUARTER_TURN,
    FIGURE_KINDS,
};

const char *figure_name(enum figure figure);

struct published {
    const char *sequence; // its OEIS number, or NULL if it belongs to none
    int last_n;           // of the terms on record
    bool known;           // this term is one of them, and the rest is set
    u128 count;
    struct short_text source;
    bool unconfirmed; // nobody has counted it twice
};

struct published published_figure(const struct problem *problem, enum figure figure);

// What the problem's tally should count. For conflicts it is the sum of a row.
struct published published_count(const struct problem *problem);
