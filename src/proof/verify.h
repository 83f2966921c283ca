// Chooses the units of a checkpoint that the plain counter is to count again, and compares.
#pragma once

#include "plan/ledger.h"

struct selection {
    int unit;         // or -1 for any
    const char *host; // or NULL for any
    uint32_t sample;  // so many of those, drawn with the seed; or zero for all
    uint64_t seed;
    struct shard shard; // of the sample
};

// Puts the units, as uint32_t, in `units`. `eligible` is how many the sample was drawn from.
bool select_units(const struct ledger *ledger, struct selection selection, struct bytes *units,
                  uint32_t *eligible, struct error *error);

enum finding { UNCHECKED, AGREES, DIFFERS };

// Holds every counting of a unit in `original` against the plain one in `recomputed`.
enum finding finding_for(const struct ledger *original, const struct ledger *recomputed,
                         uint32_t unit);
