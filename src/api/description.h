// What a caller of the library asks for, like "n=13 piece=queen given=(1,3) (9,12)".
#pragma once

#include "formation/conflicts.h"
#include "problem/published.h"

struct description {
    struct problem problem;
    enum figure figure;       // of a count
    enum statistic statistic; // of conflicts
    int threads;              // zero for the default
};

bool read_description(const char *text, struct description *description, struct error *error);
