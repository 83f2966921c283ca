// The lines of a checkpoint. docs/checkpoint.md describes them.
#pragma once

#include "base/error.h"
#include "plan/plan.h"

#define CHECKPOINT_OPENING "sqmpi-checkpoint "

enum { FORMAT_VERSION = 1, LONGEST_RECORD = 64 + MAX_TALLY * sizeof(struct decimal) };

struct header {
    char text[32 + sizeof(struct plan_text)]; // its three lines
    char mark[32]; // the line that starts every later member, without its newline
};

struct header format_header(const struct plan *plan);

// Reads the header that `text` starts with. `name` is for messages.
bool parse_header(const char *text, const char *name, struct plan *plan, struct error *error);

// Writes a line, with its newline and no zero byte, and returns its length.
size_t format_record(const struct plan *plan, const struct record *record,
                     char line[static LONGEST_RECORD]);

// `line` has no newline.
bool parse_record(const struct plan *plan, const char *line, struct record *record);
