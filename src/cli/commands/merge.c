// sqmpi merge
#include "checkpoint/merge.h"
#include "cli/agreement.h"
#include "cli/names.h"
#include "cli/neighbours.h"
#include "cli/result.h"
#include "run/signals.h"

#include <inttypes.h>

static bool no_stop_signal(struct error *error) {
    return !stop_signal() || FAIL(error, EXIT_UNFINISHED, "stopped by %s; nothing was changed",
                                  stop_signal_name(stop_signal()));
}

// Names the shards that lack units, or the units themselves.
static void name_missing(const struct merger *merger) {
    const struct ledger *const ledger = &merger->contents.ledger;
    const uint32_t shards = merger->contents.last_shard.count;
    struct phrase names;
    name_shards(ledger, shards ? shards : ledger->plan.units, false, &names);
    if (shards)
        say("of %" PRIu32 " shards, these are unfinished: %s", shards, names.text);
    else
        say("these units are missing: %s", names.text);
    say("to finish, merge again with more files, or resume the count with --checkpoint %s",
        merger->output);
}

static bool print_json(struct cli *cli, const struct merger *merger, const struct result *result,
                       struct error *error) {
    struct json json = json_for(cli);
    describe_in_json(result, &json);
    json_text(&json, "checkpoint", merger->output);
    json_integer(&json, "new", merger->units_new);
    json_integer(&json, "confirmed", result->totals.units_confirmed);
    json_integer(&json, "conflicting", result->totals.units_disputed);
    json_integer(&json, "missing", result->plan.units - result->totals.units_done);
    return emit_json(cli, &json, error);
}

static bool tell_outcome(struct cli *cli, const struct merger *merger, struct error *error) {
    const struct ledger *const ledger = &merger->contents.ledger;
    const struct totals totals = ledger_totals(ledger);
    const uint32_t missing = ledger->plan.units - totals.units_done;
    if (!cli->options.quiet || missing)
        say("%s: %" PRIu32 " units new, %" PRIu32 " confirmed, %" PRIu32 " conflicting, %" PRIu32
            " of %" PRIu32 " missing; saved in %s",
            describe_problem(&ledger->plan.problem).text, merger->units_new, totals.units_confirmed,
            totals.units_disputed, missing, ledger->plan.units, merger->output);
    if (missing > totals.units_disputed)
        name_missing(merger);
    struct result result;
    struct comparison comparison;
    if (!make_result(&ledger->plan, &totals, field_of(merger->contents.last_run, "isa").text,
                     &result, error) ||
        !compare_with_neighbours(cli, &result, merger->output, merger->inputs, false, &comparison,
                                 error) ||
        (cli->options.json ? !print_json(cli, merger, &result, error)
                           : !print_result(cli, &result, false, error)) ||
        !refuse_disputes(&totals, merger->output, error) ||
        !refuse_differing_plans(&comparison, error))
        return false;
    if (missing)
        return FAIL_SILENTLY(error, EXIT_UNFINISHED);
    announce_agreement(cli, &comparison);
    return announce_verdict(cli, &result, error);
}

bool merge_command(struct cli *cli, struct error *error) {
    struct options *const options = &cli->options;
    if (!options->output || !options->operand_count)
        return FAIL(error, EXIT_USAGE, "merge needs %s: sqmpi merge -o OUT FILE...",
                    options->output ? "checkpoints to join" : "a file to write");
    struct file_list inputs = {0};
    bool ok = check_row_format(options, error) && stop_on_signals(error) &&
              list_checkpoints(options->operands, &inputs, error);
    struct merger merger = {.output = options->output,
                            .inputs = &inputs,
                            .keep_going = no_stop_signal,
                            .contents.reporter = cli->link->reporter};
    options->output = NULL; // here -o is the checkpoint, and gets no copy of the result
    ok = ok && merge_checkpoints(&merger, error) && tell_outcome(cli, &merger, error);
    contents_destroy(&merger.contents);
    free_file_list(&inputs);
    return ok;
}
