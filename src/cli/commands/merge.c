// sqmpi merge
#include "checkpoint/merge.h"
#include "checkpoint/format.h"
#include "cli/result.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NAMED = 20 };

static void name_conflict(uint32_t unit, const char *second_file) {
    say("unit %" PRIu32 " conflicts: %s has another tally for it than was read before", unit,
        second_file);
}

// M, if the last run was one of M shards; else 1.
static uint32_t shard_count(const struct merger *merger) {
    const struct short_text field = field_of(merger->last_run, "shard");
    struct shard shard;
    struct error ignored;
    return parse_shard(field.text, &shard, &ignored) ? shard.count : 1;
}

// Names the shards that lack units, or the units themselves.
static void name_missing(const struct merger *merger) {
    const uint32_t units = merger->ledger.plan.units, shards = shard_count(merger);
    const uint32_t classes = shards > 1 && shards < units ? shards : units;
    char names[512] = "";
    uint32_t lacking = 0;
    for (uint32_t first = 0; first < classes; first++) {
        uint32_t unit = first;
        while (unit < units && ledger_has(&merger->ledger, unit))
            unit += classes;
        if (unit < units && lacking++ < MOST_NAMED)
            APPEND(names, "%s%" PRIu32, lacking > 1 ? ", " : "", first);
    }
    if (lacking > MOST_NAMED)
        APPEND(names, " and %" PRIu32 " more", lacking - MOST_NAMED);
    if (classes == shards)
        say("of %" PRIu32 " shards, these are unfinished: %s", shards, names);
    else
        say("these units are missing: %s", names);
    say("to finish, merge again with more files, or resume the count with --checkpoint %s",
        merger->output);
}

static bool print_json(struct cli *cli, const struct merger *merger, const struct result *result,
                       struct error *error) {
    struct json json = {0};
    describe_in_json(result, &json);
    json_text(&json, "checkpoint", merger->output);
    json_integer(&json, "new", merger->fresh);
    json_integer(&json, "confirmed", merger->confirmed);
    json_integer(&json, "conflicting", merger->conflicting);
    json_integer(&json, "missing", result->plan.units - result->totals.units_done);
    return emit_json(cli, &json, error);
}

static bool tell_outcome(struct cli *cli, const struct merger *merger, struct error *error) {
    const struct ledger *const ledger = &merger->ledger;
    const uint32_t missing = ledger->plan.units - ledger->totals.units_done;
    if (!cli->options.quiet || missing)
        say("%s: %" PRIu64 " units new, %" PRIu64 " confirmed, %" PRIu32 " conflicting, %" PRIu32
            " of %" PRIu32 " missing; saved in %s",
            describe_problem(&ledger->plan.problem).text, merger->fresh, merger->confirmed,
            merger->conflicting, missing, ledger->plan.units, merger->output);
    if (missing)
        name_missing(merger);
    struct result result;
    if (!make_result(&ledger->plan, &ledger->totals, field_of(merger->last_run, "isa").text,
                     &result, error) ||
        (cli->options.json ? !print_json(cli, merger, &result, error)
                           : !missing && !print_result(cli, &result, false, error)))
        return false;
    if (merger->conflicting)
        return FAIL(error, EXIT_DISAGREEMENT,
                    "a machine miscounted or a file was edited; the conflicting units are left "
                    "out, so that resuming counts them again");
    return missing ? FAIL_SILENTLY(error, EXIT_UNFINISHED) : announce_verdict(cli, &result, error);
}

bool merge_command(struct cli *cli, struct error *error) {
    struct options *const options = &cli->options;
    if (!options->output || !options->operand_count)
        return FAIL(error, EXIT_USAGE, "merge needs %s: sqmpi merge -o OUT FILE...",
                    options->output ? "checkpoints to join" : "a file to write");
    struct merger merger = {.output = options->output,
                            .inputs = options->operands,
                            .input_count = options->operand_count,
                            .reporter = cli->link->reporter,
                            .on_conflict = name_conflict};
    options->output = NULL; // here -o is the checkpoint, and gets no copy of the result
    const bool ok = check_row_format(options, error) && merge_checkpoints(&merger, error) &&
                    tell_outcome(cli, &merger, error);
    ledger_destroy(&merger.ledger);
    return ok;
}
