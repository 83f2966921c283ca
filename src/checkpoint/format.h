// The lines of a checkpoint. docs/checkpoint.md describes them.
#pragma once

#include "base/files.h"
#include "plan/ledger.h"

#define CHECKPOINT_OPENING "sqmpi-checkpoint "
#define CHECKPOINT_ENDING ".ckpt.gz"

enum { FORMAT_VERSION = 2, LONGEST_RECORD = 64 + MAX_TALLY * sizeof(struct decimal) };

struct header {
    char text[32 + sizeof(struct plan_text)]; // its three lines
    char mark[32]; // the line that starts every later member, without its newline
};

struct header format_header(const struct plan *plan, int format);

// Reads the three lines of a header. `name` is the file's, for messages.
bool parse_header(const char *text, const char *name, struct plan *plan, int *format,
                  struct error *error);

enum entry_kind {
    ENTRY_NOTE,     // of a run
    ENTRY_RECORD,   // of a unit
    ENTRY_STRIKE,   // a counting of the record's unit is wrong
    ENTRY_DISTRUST, // all of a witness's countings may be
    ENTRY_WITNESS,  // of the records that follow
};

// A line after the header.
struct file_entry {
    enum entry_kind kind;
    const char *text; // of a note or a witness
    uint64_t id;      // of the counting that is struck out
    struct record record;
};

// Writes a line, with its newline and no zero byte, and returns its length.
size_t format_entry(const struct plan *plan, const struct file_entry *entry,
                    char line[static LONGEST_RECORD]);

// `line` has no newline, and must outlive the entry.
bool parse_entry(const struct plan *plan, const char *line, struct file_entry *entry);

// Makes any text fit to be a value in a note or a witness.
struct short_text as_value(const char *text);

// The shard that a run's note names; every unit if it names none.
struct shard shard_of_note(const char *note);

// A checkpoint's name with a suffix, which goes before the usual ending.
struct path name_with_suffix(const char *name, const char *suffix);
