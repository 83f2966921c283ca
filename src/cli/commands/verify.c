// sqmpi verify
#include "base/clock.h"
#include "checkpoint/format.h"
#include "checkpoint/reader.h"
#include "cli/counting.h"
#include "run/signals.h"

#include <inttypes.h>
#include <stdlib.h>

enum { USUAL_SAMPLE = 4, MOST_IN_JSON = 1000 };

enum finding { UNSEEN, AGREES, DIFFERS };

struct audit {
    struct cli *cli;
    const char *path;
    struct ledger ledger;
    uint64_t seed;
    uint32_t *units;   // the sample
    uint8_t *findings; // by unit
    uint32_t wanted, checked, differing;
};

// The first steps of a Fisher-Yates shuffle of the finished units.
static bool draw_sample(struct audit *audit, struct error *error) {
    const struct options *const options = &audit->cli->options;
    const uint32_t done = audit->ledger.totals.units_done;
    if (!done)
        return FAIL(error, EXIT_USAGE, "%s has no finished unit to verify", audit->path);
    audit->units = calloc(done, sizeof *audit->units);
    audit->findings = calloc(audit->ledger.plan.units, sizeof *audit->findings);
    if (!audit->units || !audit->findings)
        return FAIL_MEMORY(error);
    for (uint32_t unit = 0, at = 0; at < done; unit++)
        if (ledger_has(&audit->ledger, unit))
            audit->units[at++] = unit;
    const uint32_t asked = options->sample ? (uint32_t)options->sample : USUAL_SAMPLE;
    audit->wanted = options->all || asked > done ? done : asked;
    audit->seed = options->seed >= 0 ? (uint64_t)options->seed
                                     : scramble((uint64_t)(wall_seconds() * 1e9)) % 1000000000;
    for (uint32_t at = 0; audit->wanted < done && at < audit->wanted; at++) {
        uint32_t *const drawn =
            audit->units + at + scramble(scramble(audit->seed) + at) % (done - at);
        const uint32_t unit = *drawn;
        *drawn = audit->units[at];
        audit->units[at] = unit;
    }
    return true;
}

static bool on_record(void *context, const struct record *record, struct error *error) {
    struct audit *const audit = context;
    uint8_t *const finding = &audit->findings[record->unit];
    audit->checked += *finding == UNSEEN;
    if (*finding == DIFFERS)
        return true;
    *finding = ledger_compare(&audit->ledger, record) == ENTRY_CONFIRMED ? AGREES : DIFFERS;
    audit->differing += *finding == DIFFERS;
    if (*finding == AGREES || audit->cli->options.json)
        return true;
    char tally[LONGEST_RECORD] = "";
    for (int i = 0; i < audit->ledger.plan.width; i++)
        APPEND(tally, "%s%s", i ? "," : "", decimal(record->tally[i]).digits);
    erase_bar(&audit->cli->messenger);
    return emit(audit->cli, error, "unit %" PRIu32 " differs: its tally recomputes as %s\n",
                record->unit, tally);
}

static bool on_tick(void *context, const struct muster *muster, struct error *error) {
    (void)error;
    const struct audit *const audit = context;
    report_progress(audit->cli->link->reporter, muster->finished, audit->wanted);
    return true;
}

static bool print_json(const struct audit *audit, struct error *error) {
    const struct plan *const plan = &audit->ledger.plan;
    struct json json = {0};
    describe_problem_in_json(&plan->problem, &json);
    json_text(&json, "method", plan->scheme.method->name);
    json_integer(&json, "units_done", audit->ledger.totals.units_done);
    json_integer(&json, "units_total", plan->units);
    json_integer(&json, "seed", audit->seed);
    json_integer(&json, "units_sampled", audit->wanted);
    json_integer(&json, "units_checked", audit->checked);
    json_integer(&json, "units_differing", audit->differing);
    uint32_t differing[MOST_IN_JSON];
    int listed = 0;
    for (uint32_t unit = 0; unit < plan->units && listed < MOST_IN_JSON; unit++)
        if (audit->findings[unit] == DIFFERS)
            differing[listed++] = unit;
    json_integers(&json, "differing", differing, listed);
    return emit_json(audit->cli, &json, error);
}

static bool print_text(const struct audit *audit, struct error *error) {
    char sample[64] = "";
    if (audit->wanted < audit->ledger.totals.units_done)
        APPEND(sample, ", drawn with --seed %" PRIu64, audit->seed);
    return emit(
        audit->cli, error,
        "%" PRIu32 " of %" PRIu32 " recomputed units agree, out of %" PRIu32 " finished%s\n",
        audit->checked - audit->differing, audit->checked, audit->ledger.totals.units_done, sample);
}

static bool recompute(struct audit *audit, struct error *error) {
    struct cli *const cli = audit->cli;
    const struct assignment assignment = {
        .job = {.plan = audit->ledger.plan, .plain = true, .threads = cli->options.threads},
        .units = audit->units,
        .unit_count = audit->wanted,
        .deadline = deadline(cli),
        .context = audit,
        .on_record = on_record,
        .on_tick = on_tick};
    struct ending ending;

    const bool ran = run_master(cli->link, &assignment, &ending, error);
    report_progress(cli->link->reporter, 0, 0);
    if (!ran || !(cli->options.json ? print_json : print_text)(audit, error))
        return false;
    if (audit->differing)
        return FAIL(error, EXIT_DISAGREEMENT,
                    "do not trust %s. To replace unit U, count --shard U/%" PRIu32
                    " into a new file, merge the two, and resume the merged file",
                    audit->path, audit->ledger.plan.units);
    return audit->checked == audit->wanted ||
           FAIL(error, EXIT_UNFINISHED, "stopped by %s with %" PRIu32 " of %" PRIu32 " recomputed",
                ending.stopped_by, audit->checked, audit->wanted);
}

bool verify_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count != 1)
        return FAIL(error, EXIT_USAGE, "verify takes one checkpoint: sqmpi verify FILE");
    if (options->all && options->sample)
        return FAIL(error, EXIT_USAGE, "--sample and --all contradict each other");
    struct contents contents;
    if (!check_output(cli, options->operands[0], error) ||
        !inspect_checkpoint(options->operands[0], cli->link->reporter, &contents, error))
        return false;
    struct audit audit = {.cli = cli, .path = options->operands[0], .ledger = contents.ledger};
    const bool ok =
        draw_sample(&audit, error) && stop_on_signals(error) && recompute(&audit, error);
    ledger_destroy(&audit.ledger);
    free(audit.units);
    free(audit.findings);
    return ok;
}
