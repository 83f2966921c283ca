// The one road of every count: resume a checkpoint, get the missing units counted, keep saving.
#pragma once

#include "run/master.h"

struct run_request {
    struct problem problem;
    const struct method *method; // NULL for the checkpoint's, or else the default
    enum variant variant;        // a checkpoint of the second plan resumes without asking for it
    struct scheme inherited;     // if it has a method, the default is this and not the fastest
    enum isa isa;
    int threads; // zero for the default
    struct shard shard;
    double audit; // the share of the units to count twice

    // To verify: these units are wanted from the plain counter, by the inherited scheme.
    bool plain;
    const uint32_t *units;
    size_t unit_count;

    const char *checkpoint; // NULL for none
    // An optional checkpoint is created only once the run is worth saving, and failing to write
    // it is only a warning.
    bool checkpoint_optional;
    double lock_patience; // seconds to wait for another job to let go of it
    double save_every, deadline;
    const atomic_bool *cancel; // may be NULL; setting it stops the run as a signal would
    bool dry_run;              // only find out what is done already
    struct ledger *keep;       // may be NULL; else it gets the ledger, for the caller to destroy
    bool wants_statistics;
};

struct run_outcome {
    struct plan plan;
    struct totals totals;
    enum isa isa;
    struct ending ending;
    uint32_t share_units, share_done; // the shard's
    double seconds;
    bool saved;             // the checkpoint holds every finished unit
    struct path checkpoint; // the request's, unless another's file took that name
    struct rank_statistics
        *statistics; // by rank, if the request wants them; for the caller to free
};

// A run that is stopped has not failed. After a failure the outcome still says what was counted,
// unless its plan has no method.
bool run_count(struct link *link, const struct run_request *request, struct run_outcome *outcome,
               struct error *error);
