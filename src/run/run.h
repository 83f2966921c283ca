// The one road of every count: resume a checkpoint, get the missing units counted, keep saving.
#pragma once

#include "plan/ledger.h"
#include "run/master.h"

struct shard {
    uint32_t index, count;
};

struct run_request {
    struct problem problem;
    const struct method *method; // NULL for the checkpoint's, or else the fastest
    enum variant variant;
    const atomic_bool *cancel; // may be NULL; setting it stops the run as a signal would
    enum isa isa;
    int threads; // zero for the default
    struct shard shard;
    const char *checkpoint; // NULL for none
    // An optional checkpoint is created only once the run is worth saving, and failing to write
    // it is only a warning.
    bool checkpoint_optional;
    double save_every, deadline;
};

struct run_outcome {
    struct plan plan;
    struct totals totals;
    enum isa isa;
    struct ending ending;
    uint32_t share_units, share_done; // the shard's
    double seconds;
    bool saved;    // the checkpoint holds every finished unit
    bool disputed; // ranks disagreed on a unit, so the totals are not to be trusted
};

// A run that is stopped has not failed. After a failure the outcome still says what was counted,
// unless its plan has no method.
bool run_count(struct link *link, const struct run_request *request, struct run_outcome *outcome,
               struct error *error);
