#include "proof/audit.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

// Of one unit in one run. By then the sites have all repeated themselves.
enum { MOST_COUNTINGS = 6 };

bool audit_start(struct audit *audit, struct error *error) {
    audit->seats = calloc((size_t)audit->ranks, sizeof *audit->seats);
    audit->unheard = audit->ranks;
    return audit->seats || FAIL_MEMORY(error);
}

void audit_destroy(struct audit *audit) {
    free(audit->seats);
    buffer_free(&audit->wanted.buffer);
}

static struct short_text run_name(const struct audit *audit) {
    struct short_text name = {0};
    APPEND(name.text, "%08" PRIx32, (uint32_t)audit->seed);
    return name;
}

static bool same_site(const struct audit *audit, const struct witness *a, const struct witness *b) {
    return audit->one_host ? a == b : a->host_hash == b->host_hash;
}

static bool is_at_work(const struct audit *audit, const struct witness *site) {
    for (int rank = 0; rank < audit->ranks; rank++)
        if (audit->seats[rank].witness && same_site(audit, audit->seats[rank].witness, site))
            return true;
    return false;
}

static struct phrase describe_witness(const struct witness *witness) {
    struct phrase phrase = {0};
    if (find_field(witness->text, "rank"))
        APPEND(phrase.text, "rank %s on ", field_of(witness->text, "rank").text);
    APPEND(phrase.text, "host %s", witness->host.text);
    return phrase;
}

enum { ANY_RANK = -1 };

// Whether an earlier run barred this witness's host, or that rank of it.
static bool was_barred(const struct audit *audit, const struct witness *site, int rank) {
    const struct witness *past;
    for (size_t i = 0; (past = witness_at(audit->ledger, i)); i++) {
        if (!past->distrusted || past->in_this_run || past->host_hash != site->host_hash)
            continue;
        const int past_rank = number_field(past->text, "rank", INT_MAX);
        if (rank == ANY_RANK || past_rank == ANY_RANK || past_rank == rank)
            return true;
    }
    return false;
}

// Whether a job that has only this witness's host can keep away from what was barred there.
static bool has_clean_rank(const struct audit *audit, const struct witness *site) {
    for (int rank = 0; audit->ranks > 1 && rank < audit->ranks; rank++)
        if (!was_barred(audit, site, rank))
            return true;
    return false;
}

// A site that an earlier run barred stays barred. If the job has no other, it goes on, since the
// machine may have been mended, and every unit is counted twice.
static bool stays_barred(struct audit *audit, const struct witness *site, int rank) {
    if (!was_barred(audit, site, ANY_RANK))
        return false;
    if (audit->one_host && !has_clean_rank(audit, site)) {
        if (audit->unheard == audit->ranks)
            report(audit->reporter, WARNING,
                   "host %s miscounted in an earlier run, and this job has no other, so every unit "
                   "is counted twice. Resume on another machine if you can",
                   site->host.text);
        audit->share = 1;
        return false;
    }
    if (audit->one_host && !was_barred(audit, site, rank))
        return false;
    if (!site->in_this_run)
        report(audit->reporter, WARNING, "%s miscounted in an earlier run, so it gets no work",
               describe_witness(site).text);
    return true;
}

bool audit_seat(struct audit *audit, int rank, const char *identity, struct error *error) {
    char text[sizeof((struct witness *)NULL)->text] = "";
    APPEND(text, "host=%s", as_value(field_of(identity, "host").text).text);
    APPEND(text, " kernel=%.24s", as_value(field_of(identity, "kernel").text).text);
    APPEND(text, " commit=%.48s", as_value(field_of(identity, "commit").text).text);
    APPEND(text, " run=%s", run_name(audit).text);
    if (audit->one_host && audit->ranks > 1)
        APPEND(text, " rank=%d", rank);
    struct witness *const witness = ledger_witness(audit->ledger, text);
    if (!witness)
        return FAIL_MEMORY(error);
    // The witness itself is distrusted if this is a late rank of a host that has just miscounted.
    const bool barred = witness->distrusted || stays_barred(audit, witness, rank);
    witness->in_this_run = true;
    audit->unheard--;
    audit->seats[rank].barred = barred;
    audit->any_barred |= barred;
    if (!barred) {
        audit->sites += !is_at_work(audit, witness);
        audit->seats[rank].witness = witness;
    }
    return true;
}

void audit_unseat(struct audit *audit, int rank) {
    const struct witness *const witness = audit->seats[rank].witness;
    audit->seats[rank].witness = NULL;
    audit->sites -= witness && !is_at_work(audit, witness);
    audit->unheard -= !witness && audit->unheard > 0;
}

bool audit_prefers(const struct audit *audit, int rank, uint32_t unit) {
    int all = 0, own = 0;
    for (const struct counting *at = NULL; (at = next_counting(audit->ledger, unit, at)); all++)
        own += same_site(audit, at->witness, audit->seats[rank].witness);
    return own * (audit->sites + (audit->unheard > 0)) <= all;
}

static bool write_down(const struct audit *audit, const struct file_entry *entry,
                       const struct witness *witness, struct error *error) {
    return !audit->checkpoint || checkpoint_add(audit->checkpoint, entry, witness, error);
}

static bool want(struct audit *audit, uint32_t unit, struct error *error) {
    return bytes_append(&audit->wanted, &unit, sizeof unit) || FAIL_MEMORY(error);
}

static bool bar_site(struct audit *audit, const struct witness *culprit, struct error *error) {
    for (int rank = 0; rank < audit->ranks; rank++)
        if (audit->seats[rank].witness && same_site(audit, audit->seats[rank].witness, culprit)) {
            audit_unseat(audit, rank);
            audit->any_barred = audit->seats[rank].barred = true;
        }
    struct witness *witness;
    for (size_t i = 0; (witness = witness_at(audit->ledger, i)); i++) {
        if (witness->distrusted || !same_site(audit, witness, culprit))
            continue;
        witness->distrusted = true;
        const struct file_entry entry = {.kind = ENTRY_DISTRUST, .text = witness->text};
        if (!write_down(audit, &entry, NULL, error))
            return false;
    }
    for (uint32_t unit = 0; unit < audit->ledger->plan.units; unit++)
        if (audit->ledger->latest[unit] && !ledger_has(audit->ledger, unit) &&
            !want(audit, unit, error))
            return false;
    return true;
}

// Whether the latest counting of a disputed unit decides it. A lone process has no second site, and
// goes by its own recount. No tuned counter overrules the plain one by itself.
static bool decides(const struct audit *audit, uint32_t unit) {
    const struct counting *const latest = next_counting(audit->ledger, unit, NULL);
    bool seconded = false, plain_for = latest->witness->plain, plain_against = false;
    for (const struct counting *at = latest; (at = next_counting(audit->ledger, unit, at));) {
        const bool agrees = at->fingerprint == latest->fingerprint;
        const bool elsewhere = !same_site(audit, at->witness, latest->witness) &&
                               (!audit->one_host || at->witness->in_this_run);
        seconded |= agrees && (elsewhere || audit->ranks == 1);
        plain_for |= agrees && at->witness->plain;
        plain_against |= !agrees && at->witness->plain;
    }
    return seconded && (plain_for || !plain_against);
}

static bool settle(struct audit *audit, uint32_t unit, struct error *error) {
    const struct counting *const winner = next_counting(audit->ledger, unit, NULL);
    for (const struct counting *at = winner; (at = next_counting(audit->ledger, unit, at));) {
        if (at->fingerprint == winner->fingerprint)
            continue;
        const struct file_entry entry = {ENTRY_STRIKE, .id = counting_id(at), .record.unit = unit};
        bool added;
        if (!ledger_strike_out(audit->ledger, unit, entry.id, &added))
            return FAIL_MEMORY(error);
        if (!write_down(audit, &entry, NULL, error))
            return false;
        const struct phrase culprit = describe_witness(at->witness);
        if (!at->witness->in_this_run) {
            report(audit->reporter, WARNING,
                   "unit %" PRIu32 " is settled: the tally saved for %s was wrong. Unless the file "
                   "was edited, check the rest with `sqmpi verify --host %s`",
                   unit, culprit.text, at->witness->host.text);
            continue;
        }
        report(audit->reporter, WARNING,
               "%s miscounted unit %" PRIu32
               "; it gets no more work, and all its units are counted again",
               culprit.text, unit);
        if (!bar_site(audit, at->witness, error))
            return false;
    }
    return true;
}

static bool count_again(struct audit *audit, uint32_t unit, struct error *error) {
    int tries = 0;
    for (const struct counting *at = NULL; (at = next_counting(audit->ledger, unit, at));)
        tries += at->witness->in_this_run;
    if (tries < MOST_COUNTINGS && standing_of(audit->ledger, unit).countings < ENOUGH_COUNTINGS)
        return want(audit, unit, error);
    return FAIL(
        error, EXIT_DISAGREEMENT,
        "unit %" PRIu32 " has different tallies, and counting it again has not settled it: %s",
        unit,
        standing_of(audit->ledger, unit).by_plain
            ? "the plain counter disagrees with the tuned one. Verify that unit on another "
              "machine, merge, and resume; if it stays so, please report it"
            : "a machine miscounts. Resume with a third host or rank, or on one that you trust");
}

bool audit_record(struct audit *audit, int rank, const struct record *record, struct error *error) {
    const struct witness *const witness = audit->seats[rank].witness;
    assert(witness && !witness->distrusted);
    const uint32_t unit = record->unit;
    const struct standing before = standing_of(audit->ledger, unit);
    struct file_entry entry;
    entry.kind = ENTRY_RECORD;
    entry.record = *record;
    // Two countings that took the same time would pass for one.
    bool added = false;
    for (int tries = 0; !added && tries <= before.countings; tries++) {
        entry.record.microseconds = record->microseconds + (uint64_t)tries;
        if (!ledger_enter(audit->ledger, &entry.record, witness, &added))
            return FAIL_MEMORY(error);
    }
    if (added && !write_down(audit, &entry, witness, error))
        return false;
    if (standing_of(audit->ledger, unit).disputed)
        return before.disputed && added && decides(audit, unit) ? settle(audit, unit, error)
                                                                : count_again(audit, unit, error);
    const bool drawn = (double)(scramble(audit->seed + unit) >> 11) < audit->share * 0x1p53;
    return before.countings || !drawn || want(audit, unit, error);
}
