// Turns entries into the members of a checkpoint, and has them stored.
#pragma once

#include "checkpoint/format.h"
#include "checkpoint/store.h"

// Start with store_open, and then checkpoint_begin.
struct checkpoint {
    struct store store;
    struct plan plan;
    struct bytes lines, line_places; // the queued lines' text, and where each lies in it
};

// Sets the plan. Unless the file has a header in today's format, the image gets one.
bool checkpoint_begin(struct checkpoint *checkpoint, const struct plan *plan, bool has_header,
                      struct error *error);

// Queues a line for the next save. A record needs its witness, which must last until the next save;
// for other entries that is NULL.
bool checkpoint_add(struct checkpoint *checkpoint, const struct file_entry *entry,
                    const struct witness *witness, struct error *error);

// Puts what was added on disk, creating the file if need be.
bool checkpoint_save(struct checkpoint *checkpoint, enum save how, struct error *error);

// `error` may be NULL.
bool checkpoint_close(struct checkpoint *checkpoint, struct error *error);
