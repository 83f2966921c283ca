// Rank 0: gets a list of units counted by every rank, itself included.
#pragma once

#include "proof/audit.h"
#include "run/job.h"

// What a rank did in a run. It has no threads if it never joined.
struct rank_statistics {
    struct short_text host, kernel;
    int threads;
    uint64_t units; // that it returned, even if another rank had returned them first
    double core_seconds;
};

struct assignment {
    struct job job;
    const uint32_t *units;
    size_t unit_count;
    struct shard shard;        // no unit outside it is counted again
    struct audit *audit;       // gets the records
    double deadline;           // by wall_seconds()
    const atomic_bool *cancel; // may be NULL
    struct rank_statistics
        *statistics; // may be NULL; else it is zeroed, and gets one for each rank

    void *context;
    // Called once this process is known to be fit for the job.
    bool (*on_start)(void *context, int own_threads, struct error *error);
    // Called many times a second, with the number of units still to come.
    bool (*on_tick)(void *context, size_t pending, struct error *error);
    // Called last, before any waiting, whether or not all went well.
    void (*on_end)(void *context);
};

struct ending {
    int ranks, threads;         // that have taken part
    const char *stopped_by;     // "SIGTERM", "the time limit"; NULL if nothing did
    double seconds;             // from the check before the work until the last unit was in
    double useful_core_seconds; // of the countings that were still wanted when they came in
};

// Returns when all units are done, a stop is asked for, or something fails. It waits for no rank,
// and goes on without one that miscounts, runs out of memory or dies, as long as another is left.
bool run_master(struct link *link, const struct assignment *assignment, struct ending *ending,
                struct error *error);
