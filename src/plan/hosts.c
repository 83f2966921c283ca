#include "plan/hosts.h"

#include <stdlib.h>
#include <string.h>

static int by_host(const void *a, const void *b) {
    return strverscmp(((const struct host_share *)a)->witness->host.text,
                      ((const struct host_share *)b)->witness->host.text);
}

// Whether a later counting of the unit is by the same host.
static bool is_repeat(const struct ledger *ledger, uint32_t unit, const struct counting *counting) {
    const struct counting *at = next_counting(ledger, unit, NULL);
    while (at->witness->host_hash != counting->witness->host_hash)
        at = next_counting(ledger, unit, at);
    return at != counting;
}

static void add_share(struct host_share *sum, const struct host_share *part) {
    sum->units += part->units;
    sum->tuned_countings += part->tuned_countings;
    sum->tuned_seconds += part->tuned_seconds;
}

bool count_by_host(const struct ledger *ledger, struct bytes *shares) {
    size_t count = 0;
    for (; witness_at(ledger, count); count++)
        if (!bytes_append(shares, &(struct host_share){.witness = witness_at(ledger, count)},
                          sizeof(struct host_share)))
            return false;
    struct host_share *const all = ITEMS(*shares, struct host_share);
    if (!all)
        return true;
    for (uint32_t unit = 0; unit < ledger->plan.units; unit++)
        for (const struct counting *at = NULL; (at = next_counting(ledger, unit, at));) {
            const bool tuned = !at->witness->plain;
            add_share(&all[at->witness->number],
                      &(struct host_share){NULL, !is_repeat(ledger, unit, at), tuned,
                                           tuned * (double)at->microseconds / 1e6});
        }
    qsort(all, count, sizeof *all, by_host);
    size_t hosts = 0;
    for (size_t i = 0; i < count; i++)
        if (hosts && by_host(&all[hosts - 1], &all[i]) == 0)
            add_share(&all[hosts - 1], &all[i]);
        else if (all[i].units || all[i].tuned_countings)
            all[hosts++] = all[i];
    shares->size = hosts * sizeof *all;
    return true;
}
