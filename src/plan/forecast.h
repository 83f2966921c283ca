// Projects the count and the time of a whole run from the units that are done so far.
#pragma once

#include "plan/ledger.h"
#include "plan/sample.h"

struct forecast {
    struct projection count;
    double core_seconds;
};

// The units were handed out in order within each of `shards`, to `workers` at a time. Some unit
// must be done.
struct forecast forecast_run(const struct ledger *ledger, uint32_t shards, uint32_t workers);
