// Rank 0: gets a list of units counted by every rank, itself included.
#pragma once

#include "run/job.h"

struct muster {
    int ranks, threads; // that have taken part so far
    size_t finished;    // different units
};

struct assignment {
    struct job job;
    const uint32_t *units;
    size_t unit_count;
    double deadline;           // by wall_seconds()
    const atomic_bool *cancel; // may be NULL
    void *context;
    // Called once this process is known to be fit for the job. May be NULL.
    bool (*on_start)(void *context, int own_threads, struct error *error);
    // A unit that was given out twice may come back twice.
    bool (*on_record)(void *context, const struct record *record, struct error *error);
    // Called many times a second.
    bool (*on_tick)(void *context, const struct muster *muster, struct error *error);
    // Called last, before any waiting, whether or not all went well. May be NULL.
    void (*on_end)(void *context);
};

struct ending {
    struct muster muster;
    const char *stopped_by; // "SIGTERM", "the time limit"; NULL if nothing did
};

// Returns when all units are done, a stop is asked for, or something fails. It waits for no rank.
bool run_master(struct link *link, const struct assignment *assignment, struct ending *ending,
                struct error *error);
