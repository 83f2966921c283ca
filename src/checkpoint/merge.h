// Joins checkpoints of one problem into a new one. The inputs are only read.
#pragma once

#include "checkpoint/reader.h"

struct merger {
    // In:
    const char *output; // what it already holds is kept
    const char *const *inputs;
    int input_count;
    const struct reporter *reporter;
    // Called once for each unit that has two tallies. Such a unit is left out.
    void (*on_conflict)(uint32_t unit, const char *second_file);

    // Out. The ledger is the caller's to destroy, even after a failure.
    struct ledger ledger;
    uint64_t fresh, confirmed; // records in the inputs: a unit's first, and agreeing later ones
    uint32_t conflicting;      // units
    char last_run[256];        // the last note
};

// The output appears whole, or is left as it was.
bool merge_checkpoints(struct merger *merger, struct error *error);
