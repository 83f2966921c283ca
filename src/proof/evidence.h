// How many wrong units a checkpoint could still hold, given the units that were counted twice.
//
// Those are taken to be a random sample. If W of the U finished units are wrong, the number of
// wrong ones in a sample of m is hypergeometric. The bound is the greatest W under which finding as
// few as were found has a chance above 5%, less those that were found and corrected.
#pragma once

#include "plan/ledger.h"

struct spot_check {
    uint32_t units;      // that were counted again
    uint32_t corrected;  // of those, the ones for which was_corrected holds
    uint32_t most_wrong; // of the finished units, at 95% confidence
};

// A unit with two standing countings is in one of these, or in both.
struct evidence {
    struct spot_check audited;  // by a tuned counter twice, which can show a faulty machine
    struct spot_check verified; // by the plain counter too, which can show a faulty kernel as well
};

struct evidence weigh_evidence(const struct ledger *ledger);
