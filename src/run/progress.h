// Progress on stderr: a bar on a terminal, and ever rarer lines in a log.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum progress_style { PROGRESS_NONE, PROGRESS_LOG, PROGRESS_BAR };

struct progress {
    enum progress_style style;
    size_t done_before, total; // units
    double started, next_report;
    bool bar_shown;
};

struct progress progress_start(enum progress_style style, size_t done_before, size_t total);

// `finished` counts the units of this run alone.
void progress_update(struct progress *progress, size_t finished);

// Call it before anything else is written to stderr.
void progress_erase(struct progress *progress);
