// Which hosts counted a ledger's units.
#pragma once

#include "plan/ledger.h"

struct host_share {
    const struct witness *witness; // one of the host's
    uint32_t units;                // that have a standing counting by it
    // Of its standing countings by a tuned counter:
    uint64_t tuned_countings;
    double tuned_seconds;
};

// In units for each second of CPU time; not finite if the host has only verified.
static inline double speed_of(const struct host_share *share) {
    return (double)share->tuned_countings / share->tuned_seconds;
}

// Fills `shares` with a struct host_share for each host that has any, in order of name. False when
// memory is short.
bool count_by_host(const struct ledger *ledger, struct bytes *shares);
