// The counts that `classes` needs for what it was asked, which `estimate classes` prices.
#pragma once

#include "cli/cli.h"

enum { WHOLE_COUNT, SYMMETRIC_SEARCH, CLASS_COUNTS };

struct class_counts {
    bool wanted[CLASS_COUNTS];
    struct problem problems[CLASS_COUNTS];
};

// Refuses options that make no sense for classes.
bool check_classes_problem(const struct options *options, struct error *error);

// The question of the dearer count, which limits N and must suit --method.
const struct question *dearer_question(const struct options *options);

struct class_counts class_counts_for(const struct options *options, int n);
