// What is asked of a problem's placements. The answer is a tally: a vector of 128-bit integers.
#pragma once

#include "base/u128.h"

struct question {
    const char *name;    // in files and JSON; it never changes
    const char *opening; // what a description of the problem starts with, like "conflicts of "
    // Unless it is 0, only placements that a symmetry leaves unchanged are counted, and the tally
    // has an entry for each of so many kinds: quarter turns; half and quarter turns; or those and
    // shifts.
    int symmetric;
    // If there are any, the tally has a row for each conflict statistic, with entries for 0 to n.
    int statistics;
};

extern const struct question count_question, symmetric_question, conflicts_question;
extern const struct question quarter_turn_question, shifts_question;

// These four are for a symmetric question. Half turns come first in a tally that has them.
static inline bool counts_half_turns(const struct question *question) {
    return question->symmetric > 1;
}
static inline int quarter_turn_entry(const struct question *question) {
    return question->symmetric > 1;
}
static inline bool counts_shifts(const struct question *question) {
    return question->symmetric > 2;
}
enum { SHIFTS_ENTRY = 2 };

// NULL if there is none.
const struct question *question_named(const char *name);

int tally_width(const struct question *question, int n);

// How many of a tally's first entries add up to the number of placements.
int counting_entries(const struct question *question, int n);
