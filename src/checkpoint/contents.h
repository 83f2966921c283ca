// What one or more checkpoints of a plan say, taken together.
#pragma once

#include "checkpoint/writer.h"

// Start with {.reporter}, and the rest zero. Destroy it even after a failure.
struct contents {
    const struct reporter *reporter;
    struct ledger ledger;    // created by the first file, unless it has been already
    struct path plan_source; // the file that set the plan
    bool damaged;            // the file of load_own_file is
    bool copied;             // something has gone into a copy

    unsigned runs;
    char last_run[256];      // its note
    struct shard last_shard; // of the last run that was one of several; the count is 0 if none was
    bool several_shares;     // the runs were not all of that one shard
    bool live;               // a running job holds one of the files
    uint32_t live_workers;   // of those jobs
    void *notes;             // a tree of those seen

    // May be NULL. It is called for each record of a file that is added, and may stop the reading.
    bool (*on_record)(void *context, uint32_t unit, struct error *error);
    void *context;
};

void contents_destroy(struct contents *contents);

static inline bool has_plan(const struct contents *contents) { return contents->ledger.latest; }

// Reads a checkpoint whose store has just been opened, and makes it ready to be added to. Its next
// save leaves out what is damaged, and brings it to today's format. An empty file changes nothing.
bool load_own_file(struct contents *contents, struct checkpoint *checkpoint, struct error *error);

// Adds a file, which may be in use, and is only read. What is new in it goes into `copy` too,
// unless that is NULL. Once there is a plan, a file whose header is damaged is read as well.
bool add_file(struct contents *contents, const char *path, struct checkpoint *copy,
              struct error *error);

// The workers that the last run had; at least one.
uint32_t last_workers(const struct contents *contents);

// Whether all of a shard's units are done.
bool is_shard_done(const struct ledger *ledger, struct shard shard);

// Adds several files. Empty ones, which no run has saved to yet, are passed over, and those with no
// sound header come last. `current` may be NULL; else it is kept at the file being read.
bool add_files(struct contents *contents, const char *const *paths, size_t count,
               struct checkpoint *copy, size_t *current, struct error *error);
