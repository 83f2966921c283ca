// A sheet of boards as SVG, written as the boards come. A failed write shows in the stream's error
// flag.
#pragma once

#include "formation/placement.h"

#include <stdio.h>

// The sheet's size goes in its first line, so this many boards are held back to learn it. A longer
// sheet states its height in a style rule at its end.
enum { SHEET_HELD = 1024 };

// Start with {.out, .problem, .with_conflicts}, and the rest zero.
struct sheet {
    FILE *out;
    const struct problem *problem;
    bool with_conflicts;
    uint64_t boards;
    struct placement held[SHEET_HELD];
};

void sheet_add(struct sheet *sheet, const struct placement *placement);
void sheet_finish(struct sheet *sheet);
