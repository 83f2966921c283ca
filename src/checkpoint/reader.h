// Reads a checkpoint, passing over whatever is damaged. It never writes.
#pragma once

#include "plan/ledger.h"

#include <sys/types.h>

struct checkpoint_visitor {
    void *context;
    bool (*plan)(void *context, const struct plan *plan, struct error *error);
    bool (*record)(void *context, const struct record *record, struct error *error);
    bool (*note)(void *context, const char *line, struct error *error); // may be NULL
};

struct damage {
    off_t sound_end;  // of the last sound member
    bool torn_tail;   // something follows it
    size_t stretches; // damaged places before it
};

bool scan_checkpoint(int fd, const char *name, const struct checkpoint_visitor *visitor,
                     struct damage *damage, struct error *error);

// Reports what was passed over, if anything.
void warn_of_damage(const struct reporter *reporter, const char *name, const struct damage *damage);

// Everything that a checkpoint says.
struct contents {
    struct ledger ledger;
    struct damage damage;
    bool live; // a running job holds it; only inspect_checkpoint says
    unsigned runs;
    char last_run[256]; // its note
};

// Two different tallies for a unit are an error. On success the ledger is the caller's to destroy.
bool load_checkpoint(int fd, const char *name, struct contents *contents, struct error *error);

// Opens, loads and closes a checkpoint that may be live, and warns of any damage.
bool inspect_checkpoint(const char *path, const struct reporter *reporter,
                        struct contents *contents, struct error *error);

// Whether another process has the file locked.
bool checkpoint_in_use(int fd);

// Opens a checkpoint that a user named, for reading. Returns -1 on failure.
int open_to_read(const char *path, struct error *error);
