// Joins checkpoints of one plan into another. The inputs are only read.
#pragma once

#include "checkpoint/contents.h"

struct merger {
    // In:
    const char *output; // what it already holds is kept
    const struct file_list *inputs;
    // Polled between records. To stop the merge, it sets the error and returns false.
    bool (*keep_going)(struct error *error);

    // Out. It is the caller's to destroy, even after a failure; set its reporter first.
    struct contents contents;
    uint32_t units_new; // that are done now, and were not done in the output before
};

// The output appears whole, or is left as it was. A unit with two tallies keeps both, and is named
// in a warning.
bool merge_checkpoints(struct merger *merger, struct error *error);
