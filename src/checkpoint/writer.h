// Owns a checkpoint file: locks it, makes it appear whole, and appends to it.
#pragma once

#include "base/buffer.h"
#include "checkpoint/reader.h"

#include <limits.h>

struct checkpoint {
    const char *name; // as the user gave it
    const struct reporter *reporter;
    struct plan plan; // the caller sets it before adding anything
    int fd;           // -1 while there is no file; locked unless it is read-only
    int read_only;    // the errno that refused writing, or zero
    off_t size;       // zero until there is a header
    struct bytes unsaved;
    char draft[PATH_MAX]; // where the file is until it is published; else empty
};

// Opens and locks the file if there is one, and changes nothing. Close it even after a failure.
bool checkpoint_open(struct checkpoint *checkpoint, const char *name,
                     const struct reporter *reporter, struct error *error);

// Makes a file that was read with this damage valid gzip again.
bool checkpoint_repair(struct checkpoint *checkpoint, const struct damage *damage,
                       struct error *error);

// These two only remember. The note is a line that starts with "run ".
bool checkpoint_add_record(struct checkpoint *checkpoint, const struct record *record,
                           struct error *error);
bool checkpoint_add_note(struct checkpoint *checkpoint, const char *note, struct error *error);

// Puts what was added on disk, creating the file if need be. A failure forgets nothing, and
// leaves the file as it was.
bool checkpoint_save(struct checkpoint *checkpoint, struct error *error);

// Starts a file, under another name, that will take the place of `old`. Close it in any case.
bool checkpoint_draft(struct checkpoint *draft, const struct checkpoint *old, struct error *error);

// Puts the draft in the place of `old` in one step. `old` then stands for the new file.
bool checkpoint_publish(struct checkpoint *draft, struct checkpoint *old, struct error *error);

// Some file systems report a full quota only here. `error` may be NULL.
bool checkpoint_close(struct checkpoint *checkpoint, struct error *error);
