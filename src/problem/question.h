// What is asked of a problem's placements. The answer is a tally: a vector of 128-bit integers.
#pragma once

#include "base/u128.h"

struct question {
    const char *name;    // in files and JSON; it never changes
    const char *opening; // what a description of the problem starts with, like "conflicts of "
    // Only the placements that a half turn leaves unchanged are counted. A second entry has those
    // that a quarter turn leaves unchanged.
    bool symmetric;
    // If there are any, the tally has a row for each conflict statistic, with entries for 0 to n.
    int statistics;
};

extern const struct question count_question, symmetric_question, conflicts_question;

// NULL if there is none.
const struct question *question_named(const char *name);

int tally_width(const struct question *question, int n);

// How many of a tally's first entries add up to the number of placements.
int counting_entries(const struct question *question, int n);
