// All that goes to stderr: messages, and progress as a bar on a terminal or ever rarer lines in a
// log.
#pragma once

#include "base/error.h"

// Writes "sqmpi: ...", and a newline, to stderr in one piece.
PRINTF_LIKE(1) void say(const char *format, ...);

// Start from {0}.
struct messenger {
    bool quiet;       // then only warnings are shown
    bool on_terminal; // stderr is
    // The progress in hand:
    bool running, bar_shown;
    size_t done_before; // units
    double started, next_report;
};

// What the layers below report to. The messenger must outlive it.
struct reporter reporter_for(struct messenger *messenger);

// Call it before anything else is written while progress is being shown.
void erase_bar(struct messenger *messenger);
