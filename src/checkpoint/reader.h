// Reads a checkpoint's entries, passing over whatever is damaged. It never writes.
#pragma once

#include "checkpoint/format.h"

#include <sys/types.h>

struct checkpoint_visitor {
    void *context;
    // Every member starts with an unknown witness, and the visitor is told so.
    bool (*entry)(void *context, const struct file_entry *entry, struct error *error);
    // Is told where each undamaged gzip member lies in the file, even one of another problem. May
    // be NULL.
    bool (*member)(void *context, off_t start, off_t end, struct error *error);
};

struct damage {
    bool torn_tail;   // something follows the last sound member
    size_t stretches; // damaged places before it
    bool foreign;     // it holds another problem's lines too, which is no damage
    bool any_own;     // a header or a mark of this plan was found
};

// Reads the plan and the format version. `headless`, which may be NULL, says whether a failure was
// for want of a sound header.
bool read_checkpoint_header(int fd, const char *name, struct plan *plan, int *format,
                            bool *headless, struct error *error);

// The plan of the checkpoint at a path, if there is one that this program can read.
bool peek_at_plan(const char *path, struct plan *plan);

// Visits the entries that belong to the plan. It needs no header.
bool scan_checkpoint(int fd, const char *name, const struct plan *plan,
                     const struct checkpoint_visitor *visitor, struct damage *damage,
                     struct error *error);

// Reports what was passed over, if anything.
void warn_of_damage(const struct reporter *reporter, const char *name, const struct damage *damage);

// Whether another process has the file locked.
bool checkpoint_in_use(int fd);

// Opens a checkpoint that a user named, for reading. Returns -1 on failure.
int open_to_read(const char *path, struct error *error);
