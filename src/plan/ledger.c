#include "plan/ledger.h"

#include <assert.h>
#include <stdlib.h>

bool ledger_create(struct ledger *ledger, const struct plan *plan, struct error *error) {
    *ledger = (struct ledger){.plan = *plan, .fingerprints = calloc(plan->units, sizeof(uint64_t))};
    return ledger->fingerprints || FAIL_MEMORY(error);
}

void ledger_destroy(struct ledger *ledger) {
    free(ledger->fingerprints);
    ledger->fingerprints = NULL;
}

static uint64_t fingerprint(const struct record *record, int width) {
    uint64_t print = scramble(record->unit + UINT64_C(1));
    for (int i = 0; i < width; i++) {
        print = scramble(print + (uint64_t)record->tally[i]);
        print = scramble(print + (uint64_t)(record->tally[i] >> 64));
    }
    return print ? print : 1;
}

enum entry ledger_compare(const struct ledger *ledger, const struct record *record) {
    assert(record->unit < ledger->plan.units);
    if (!ledger_has(ledger, record->unit))
        return ENTRY_NEW;
    return ledger->fingerprints[record->unit] == fingerprint(record, ledger->plan.width)
               ? ENTRY_CONFIRMED
               : ENTRY_CONFLICTING;
}

void sample_record(const struct plan *plan, const struct record *record, struct sample *counts,
                   struct sample *seconds) {
    const double scale = unit_scale(plan, record->unit);
    sample_add(counts, scale * (double)tally_count(&plan->problem, record->tally) / plan->divisor);
    sample_add(seconds, scale * (double)record->microseconds / 1e6);
}

enum entry ledger_enter(struct ledger *ledger, const struct record *record) {
    if (ledger_has(ledger, record->unit))
        return ledger_compare(ledger, record);
    struct totals *const totals = &ledger->totals;
    ledger->fingerprints[record->unit] = fingerprint(record, ledger->plan.width);
    totals->digest += ledger->fingerprints[record->unit];
    totals->units_done++;
    totals->core_seconds += (double)record->microseconds / 1e6;
    sample_record(&ledger->plan, record, &totals->counts, &totals->seconds);
    for (int i = 0; i < ledger->plan.width; i++)
        totals->overflowed |=
            __builtin_add_overflow(totals->sum[i], record->tally[i], &totals->sum[i]);
    return ENTRY_NEW;
}

bool final_tally(const struct plan *plan, const struct totals *totals, u128 answer[MAX_TALLY],
                 struct error *error) {
    if (totals->overflowed)
        return FAIL(error, EXIT_DISAGREEMENT, "the tallies overflow 128 bits, so some are wrong");
    for (int i = 0; i < plan->width; i++) {
        if (totals->sum[i] % plan->divisor)
            return FAIL(error, EXIT_DISAGREEMENT,
                        "the tallies add up to %s/%u, which is not whole, so some unit is wrong; "
                        "`sqmpi verify --all` finds it",
                        decimal(totals->sum[i]).digits, plan->divisor);
        answer[i] = totals->sum[i] / plan->divisor;
    }
    return true;
}
