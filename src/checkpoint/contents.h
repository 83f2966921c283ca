// Reads one or more checkpoints of one plan, and gathers what they say: the countings of units go
// into a ledger, and the notes of the runs that made them are kept beside it.
//
// A run reads its own file with load_own_file, and can then add to it. Every other file is only
// read, with add_file or add_files.
#pragma once

#include "checkpoint/writer.h"

// Start with {.reporter}, and the rest zero. Destroy it even after a failure.
struct contents {
    const struct reporter *reporter; // hears of damage; may be NULL
    struct ledger ledger;            // the first file creates it, unless the caller has
    struct path plan_source;         // that first file, for messages about one that differs
    bool damaged;                    // load_own_file skipped a member that failed its CRC
    bool copied;                     // add_file found something new, and put it in its `copy`

    // The notes, which are the text of the `run` lines. One that is read twice is kept once.
    struct bytes notes; // of const char *, in the order of reading
    void *note_tree;    // owns the same strings, and finds repeats
    char last_run[256]; // the note that was read last; after a merge it may not be the latest
    struct short_text first_date, last_date; // when the earliest and the latest run began
    struct shard last_shard; // that of the last run with --shard; its count is 0 if none had one
    bool beyond_one_shard;   // some run counted another shard than that, or every unit

    bool live;             // a running job holds the lock of one of the files
    uint32_t live_workers; // the threads of all such jobs

    // May be NULL. add_file calls it after each `unit` line, and stops if it fails.
    bool (*on_record)(void *context, uint32_t unit, struct error *error);
    void *context;
};

void contents_destroy(struct contents *contents);

static inline bool has_plan(const struct contents *contents) { return contents->ledger.latest; }

static inline size_t number_of_runs(const struct contents *contents) {
    return ITEM_COUNT(contents->notes, const char *);
}

// Reads a checkpoint whose file store_open has just opened, and makes it ready to be added to. Its
// next save leaves out what is damaged, and brings it to today's format. An empty file changes
// nothing.
bool load_own_file(struct contents *contents, struct checkpoint *checkpoint, struct error *error);

// Reads a file, which may be in use. Its lines that `contents` did not have yet are also added to
// the checkpoint `copy`, unless that is NULL. Once the plan is known, a file whose header is
// damaged can be read too.
bool add_file(struct contents *contents, const char *path, struct checkpoint *copy,
              struct error *error);

// The same for several files. Empty ones are passed over, and those with a damaged header come
// last. Unless `current` is NULL, it is kept at the index of the file being read, for on_record's
// use.
bool add_files(struct contents *contents, const struct file_list *files, struct checkpoint *copy,
               size_t *current, struct error *error);

// Refuses two files, of these names, unless they count the same problem.
bool check_same_problem(const struct problem *problem, const char *name,
                        const struct problem *other, const char *other_name, struct error *error);

// The number of threads that the last run had; at least one.
uint32_t last_workers(const struct contents *contents);

// Whether all of a shard's units are done.
bool is_shard_done(const struct ledger *ledger, struct shard shard);
