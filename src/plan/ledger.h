// Which units are done, and what they add up to. It keeps a fingerprint of each tally and not the
// tally, so its size is fixed when it is made: 8 bytes a unit.
#pragma once

#include "base/error.h"
#include "plan/plan.h"
#include "plan/sample.h"

struct totals {
    uint32_t units_done;
    double core_seconds;
    uint64_t digest; // of the tallies, in any order
    u128 sum[MAX_TALLY];
    struct sample counts, seconds; // by unit
    bool overflowed;
};

struct ledger {
    struct plan plan;
    uint64_t *fingerprints; // zero for a unit that is not done
    struct totals totals;
};

enum entry { ENTRY_NEW, ENTRY_CONFIRMED, ENTRY_CONFLICTING };

bool ledger_create(struct ledger *ledger, const struct plan *plan, struct error *error);
void ledger_destroy(struct ledger *ledger);

// What the record would be to the ledger.
enum entry ledger_compare(const struct ledger *ledger, const struct record *record);

// Adds a unit's placements and CPU time to samples that stand for all units.
void sample_record(const struct plan *plan, const struct record *record, struct sample *counts,
                   struct sample *seconds);

// Only a new record changes the ledger.
enum entry ledger_enter(struct ledger *ledger, const struct record *record);

static inline bool ledger_has(const struct ledger *ledger, uint32_t unit) {
    return ledger->fingerprints[unit] != 0;
}

static inline bool is_complete(const struct plan *plan, const struct totals *totals) {
    return totals->units_done == plan->units;
}

// The answer to a complete problem: its sums over the method's divisor. A remainder is an error.
bool final_tally(const struct plan *plan, const struct totals *totals, u128 answer[MAX_TALLY],
                 struct error *error);
