#include "proof/verify.h"

#include <string.h>

static bool is_eligible(const struct ledger *ledger, const struct selection *selection,
                        uint32_t unit) {
    if (selection->unit >= 0 && unit != (uint32_t)selection->unit)
        return false;
    for (const struct counting *at = NULL; (at = next_counting(ledger, unit, at));)
        if (!selection->host || strcmp(at->witness->host.text, selection->host) == 0)
            return true;
    return false;
}

bool select_units(const struct ledger *ledger, struct selection selection, struct bytes *units,
                  uint32_t *eligible, struct error *error) {
    for (uint32_t unit = 0; unit < ledger->plan.units; unit++)
        if (is_eligible(ledger, &selection, unit) && !bytes_append(units, &unit, sizeof unit))
            return FAIL_MEMORY(error);
    uint32_t *const all = ITEMS(*units, uint32_t);
    const uint32_t count = *eligible = (uint32_t)ITEM_COUNT(*units, uint32_t);
    const uint32_t wanted = selection.sample && selection.sample < count ? selection.sample : count;
    // The first steps of a Fisher-Yates shuffle.
    for (uint32_t at = 0; wanted < count && at < wanted; at++) {
        uint32_t *const drawn = all + at + scramble(scramble(selection.seed) + at) % (count - at);
        const uint32_t unit = *drawn;
        *drawn = all[at];
        all[at] = unit;
    }
    size_t kept = 0;
    for (uint32_t at = 0; at < wanted; at++)
        if (all[at] % selection.shard.count == selection.shard.index)
            all[kept++] = all[at];
    units->size = kept * sizeof *all;
    return true;
}

enum finding finding_for(const struct ledger *original, const struct ledger *recomputed,
                         uint32_t unit) {
    const struct standing old = standing_of(original, unit), new = standing_of(recomputed, unit);
    if (!new.done || !new.by_plain)
        return UNCHECKED;
    return old.done && old.first->fingerprint == new.first->fingerprint ? AGREES : DIFFERS;
}
