#include "plan/ledger.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

bool ledger_create(struct ledger *ledger, const struct plan *plan, struct error *error) {
    *ledger = (struct ledger){.plan = *plan, .latest = calloc(plan->units, sizeof(uint32_t))};
    return ledger->latest || FAIL_MEMORY(error);
}

void ledger_destroy(struct ledger *ledger) {
    free(ledger->latest);
    buffer_free(&ledger->countings.buffer);
    buffer_free(&ledger->tallies.buffer);
    buffer_free(&ledger->witnesses.buffer);
    tdestroy(ledger->witness_tree, free);
    tdestroy(ledger->strike_tree, free);
    *ledger = (struct ledger){0};
}

// The tree can be searched with a bare string, since a witness starts with its text.
static int by_text(const void *a, const void *b) { return strcmp(a, b); }

struct witness *ledger_witness(struct ledger *ledger, const char *text) {
    assert(strlen(text) < sizeof((struct witness *)NULL)->text);
    struct witness *const *const found = tfind(text, &ledger->witness_tree, by_text);
    if (found)
        return *found;
    void *const memory = malloc(sizeof(struct witness));
    struct witness *const witness = memory;
    if (!witness)
        return NULL;
    *witness = (struct witness){.host = field_of(text, "host"),
                                .hash = scramble_text(text),
                                .number = ITEM_COUNT(ledger->witnesses, void *),
                                .plain = strcmp(field_of(text, "kernel").text, "plain") == 0};
    witness->host_hash = scramble_text(witness->host.text);
    APPEND(witness->text, "%s", text);
    if (!tsearch(witness, &ledger->witness_tree, by_text)) {
        free(witness);
        return NULL;
    }
    return bytes_append(&ledger->witnesses, &memory, sizeof memory) ? witness : NULL;
}

struct witness *witness_at(const struct ledger *ledger, size_t number) {
    return number < ITEM_COUNT(ledger->witnesses, void *) ? ITEMS(ledger->witnesses, void *)[number]
                                                          : NULL;
}

// This hash and the next are part of the file format: see docs/plans.md.
static uint64_t fingerprint(const struct record *record, int width) {
    uint64_t print = scramble(record->unit + UINT64_C(1));
    for (int i = 0; i < width; i++) {
        print = scramble(print + (uint64_t)record->tally[i]);
        print = scramble(print + (uint64_t)(record->tally[i] >> 64));
    }
    return print ? print : 1;
}

uint64_t counting_id(const struct counting *counting) {
    return scramble(counting->fingerprint +
                    scramble(counting->microseconds + counting->witness->hash));
}

static struct counting *counting_at(const struct ledger *ledger, uint32_t number) {
    return number ? &ITEMS(ledger->countings, struct counting)[number - 1] : NULL;
}

// Most entries of a wide tally are small or zero, so each is stored in as few bytes as it needs:
// seven bits to a byte, lowest first, with the top bit set in all bytes but the last.
static bool store_tally(struct ledger *ledger, const u128 *tally) {
    uint8_t packed[MAX_TALLY * 19], *to = packed;
    for (int i = 0; i < ledger->plan.width; i++) {
        u128 rest = tally[i];
        for (; rest >= 0x80; rest >>= 7)
            *to++ = (uint8_t)(rest | 0x80);
        *to++ = (uint8_t)rest;
    }
    return bytes_append(&ledger->tallies, packed, (size_t)(to - packed));
}

void recall_record(const struct ledger *ledger, uint32_t unit, const struct counting *counting,
                   struct record *record) {
    const uint8_t *from = ITEMS(ledger->tallies, uint8_t) + counting->tally_at;
    record->unit = unit;
    record->microseconds = counting->microseconds;
    for (int i = 0; i < ledger->plan.width; i++) {
        record->tally[i] = 0;
        int shift = 0;
        for (; *from & 0x80; shift += 7)
            record->tally[i] |= (u128)(*from++ & 0x7F) << shift;
        record->tally[i] |= (u128)*from++ << shift;
    }
}

struct strike {
    uint64_t unit, id;
};

static int by_strike(const void *a, const void *b) { return memcmp(a, b, sizeof(struct strike)); }

static bool has_strike(const struct ledger *ledger, struct strike strike) {
    return tfind(&strike, &ledger->strike_tree, by_strike);
}

bool ledger_enter(struct ledger *ledger, const struct record *record, const struct witness *witness,
                  bool *added) {
    assert(record->unit < ledger->plan.units);
    struct counting counting = {.fingerprint = fingerprint(record, ledger->plan.width),
                                .microseconds = record->microseconds,
                                .tally_at = ledger->tallies.size,
                                .witness = witness,
                                .earlier = ledger->latest[record->unit]};
    counting.struck_out = has_strike(ledger, (struct strike){record->unit, counting_id(&counting)});
    *added = false;
    for (const struct counting *at = counting_at(ledger, counting.earlier); at;
         at = counting_at(ledger, at->earlier))
        if (counting_id(at) == counting_id(&counting))
            return true;
    const struct standing standing = standing_of(ledger, record->unit);
    if (standing.countings >= ENOUGH_COUNTINGS &&
        (standing.disputed || standing.first->fingerprint == counting.fingerprint))
        return true;
    const size_t number = ITEM_COUNT(ledger->countings, struct counting) + 1;
    if (number > UINT32_MAX || !store_tally(ledger, record->tally) ||
        !bytes_append(&ledger->countings, &counting, sizeof counting))
        return false;
    ledger->latest[record->unit] = (uint32_t)number;
    return *added = true;
}

bool ledger_strike_out(struct ledger *ledger, uint32_t unit, uint64_t id, bool *added) {
    assert(unit < ledger->plan.units);
    const struct strike strike = {unit, id};
    *added = !has_strike(ledger, strike);
    if (!*added)
        return true;
    struct strike *const kept = malloc(sizeof *kept);
    if (kept)
        *kept = strike;
    if (!kept || !tsearch(kept, &ledger->strike_tree, by_strike)) {
        free(kept);
        return false;
    }
    for (struct counting *at = counting_at(ledger, ledger->latest[unit]); at;
         at = counting_at(ledger, at->earlier))
        at->struck_out |= counting_id(at) == id;
    return true;
}

bool was_corrected(const struct ledger *ledger, uint32_t unit) {
    const struct counting *at = counting_at(ledger, ledger->latest[unit]);
    while (at && (!at->struck_out || at->witness->distrusted))
        at = counting_at(ledger, at->earlier);
    return at;
}

const struct counting *next_counting(const struct ledger *ledger, uint32_t unit,
                                     const struct counting *after) {
    const struct counting *at = counting_at(ledger, after ? after->earlier : ledger->latest[unit]);
    while (at && (at->struck_out || at->witness->distrusted))
        at = counting_at(ledger, at->earlier);
    return at;
}

struct standing standing_of(const struct ledger *ledger, uint32_t unit) {
    struct standing standing = {0};
    for (const struct counting *at = NULL; (at = next_counting(ledger, unit, at));) {
        standing.countings++;
        standing.disputed |= standing.first && standing.first->fingerprint != at->fingerprint;
        standing.by_plain |= at->witness->plain;
        standing.first = at;
    }
    standing.done = standing.first && !standing.disputed;
    return standing;
}

struct totals ledger_totals(const struct ledger *ledger) {
    struct totals totals = {0};
    for (uint32_t unit = 0; unit < ledger->plan.units; unit++) {
        const struct standing standing = standing_of(ledger, unit);
        if (standing.disputed && totals.units_disputed++ == 0)
            totals.first_disputed = unit;
        if (!standing.done)
            continue;
        struct record record;
        recall_record(ledger, unit, standing.first, &record);
        totals.units_done++;
        totals.units_confirmed += standing.countings > 1;
        totals.units_verified += standing.countings > 1 && standing.by_plain;
        totals.digest += standing.first->fingerprint;
        totals.core_seconds += (double)record.microseconds / 1e6;
        for (int i = 0; i < ledger->plan.width; i++)
            totals.overflowed |=
                __builtin_add_overflow(totals.sum[i], record.tally[i], &totals.sum[i]);
    }
    return totals;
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
