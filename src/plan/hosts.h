// Which hosts counted a ledger's units.
#pragma once

#include "plan/ledger.h"

struct host_share {
    const struct witness *witness; // one of the host's
    uint32_t units;                // that have a standing counting by it
};

// Fills `shares` with a struct host_share for each host that has any, in order of name. False when
// memory is short.
bool count_by_host(const struct ledger *ledger, struct bytes *shares);
