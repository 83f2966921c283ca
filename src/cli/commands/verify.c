// sqmpi verify
#include "proof/verify.h"
#include "base/clock.h"
#include "checkpoint/contents.h"
#include "cli/counting.h"
#include "cli/names.h"
#include "run/signals.h"

#include <inttypes.h>
#include <stdlib.h>

enum { USUAL_SAMPLE = 4, MOST_IN_JSON = 1000, SEEDS = 1000000000 };

struct verification {
    const char *path;
    struct contents original;
    struct totals totals; // of that
    struct selection selection;
    struct bytes units;
    uint32_t eligible;
    struct run_outcome outcome;
    struct ledger recomputed;
    uint32_t checked, differing;
    uint32_t first_differing[MOST_IN_JSON];
};

// A run that may be resumed, or is one of several shards, must draw the same sample every time.
static uint64_t choose_seed(const struct options *options, const struct totals *totals) {
    if (options->seed >= 0)
        return (uint64_t)options->seed;
    return (options->checkpoint || options->shard.count || options->dry_run
                ? totals->digest
                : scramble((uint64_t)(wall_seconds() * 1e9))) %
           SEEDS;
}

static bool choose_units(const struct options *options, struct verification *job,
                         struct error *error) {
    const struct ledger *const ledger = &job->original.ledger;
    const bool narrowed = options->unit >= 0 || options->host || options->shard.count;
    job->totals = ledger_totals(ledger);
    job->selection = (struct selection){options->unit, options->host,
                                        options->sample            ? (uint32_t)options->sample
                                        : options->all || narrowed ? 0
                                                                   : USUAL_SAMPLE,
                                        choose_seed(options, &job->totals),
                                        options->shard.count ? options->shard : EVERY_UNIT};
    if (options->unit >= 0 && (uint32_t)options->unit >= ledger->plan.units)
        return FAIL(error, EXIT_USAGE, "the units of %s are 0 to %" PRIu32 ", not %d", job->path,
                    ledger->plan.units - 1, options->unit);
    if (!select_units(ledger, job->selection, &job->units, &job->eligible, error))
        return false;
    if (job->eligible)
        return true;
    set_error(error, EXIT_USAGE, "%s has no finished unit to verify", job->path);
    if (options->unit >= 0)
        APPEND(error->message, " with the number %d", options->unit);
    if (options->host)
        APPEND(error->message, " from host '%s'; `sqmpi status` names its hosts",
               excerpt(options->host).text);
    return false;
}

static bool print_difference(struct cli *cli, const struct ledger *recomputed, uint32_t unit,
                             struct error *error) {
    struct record record;
    recall_record(recomputed, unit, standing_of(recomputed, unit).first, &record);
    char tally[LONGEST_RECORD] = "";
    for (int i = 0; i < recomputed->plan.width; i++)
        APPEND(tally, "%s%s", i ? "," : "", decimal(record.tally[i]).digits);
    return emit(cli, error, "unit %" PRIu32 " differs: its tally recomputes as %s\n", unit, tally);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static bool compare_units(struct cli *cli, struct verification *job, struct error *error) {
    uint32_t *const units = ITEMS(job->units, uint32_t);
    const size_t count = ITEM_COUNT(job->units, uint32_t);
    qsort(units, count, sizeof *units, ascending);
    for (size_t i = 0; i < count; i++) {
        const enum finding finding = finding_for(&job->original.ledger, &job->recomputed, units[i]);
        job->checked += finding != UNCHECKED;
        if (finding != DIFFERS)
            continue;
        if (job->differing++ < MOST_IN_JSON)
            job->first_differing[job->differing - 1] = units[i];
        if (!cli->options.json && !print_difference(cli, &job->recomputed, units[i], error))
            return false;
    }
    return true;
}

static bool print_json(struct cli *cli, const struct verification *job, struct error *error) {
    struct json json = json_for(cli);
    describe_plan_in_json(&job->original.ledger.plan, &json);
    json_integer(&json, "units_done", job->totals.units_done);
    json_integer(&json, "seed", job->selection.seed);
    json_integer(&json, "units_sampled", job->outcome.share_units);
    json_integer(&json, "units_checked", job->checked);
    json_integer(&json, "units_differing", job->differing);
    json_integers(&json, "differing", job->first_differing,
                  job->differing < MOST_IN_JSON ? (int)job->differing : MOST_IN_JSON);
    if (job->outcome.saved)
        json_text(&json, "checkpoint", job->outcome.checkpoint.text);
    add_statistics_to_json(cli, &job->outcome, &json);
    return emit_json(cli, &json, error);
}

static bool print_text(struct cli *cli, const struct verification *job, struct error *error) {
    char sample[64] = "";
    if (job->selection.sample && job->selection.sample < job->eligible)
        APPEND(sample, ", drawn with --seed %" PRIu64, job->selection.seed);
    return emit(cli, error,
                "%" PRIu32 " of %" PRIu32 " recomputed units agree, out of %" PRIu32
                " finished%s\n",
                job->checked - job->differing, job->checked, job->totals.units_done, sample);
}

// The checkpoint chooses the method and the plan, so these commands need name neither.
static bool advise_repair(const struct verification *job, struct error *error) {
    const struct path recomputed =
        job->outcome.saved ? job->outcome.checkpoint : name_with_suffix(job->path, VERIFIED);
    char file[4 * PATH_MAX] = "", other[4 * PATH_MAX] = "", first[10 * PATH_MAX] = "";
    append_shell_word(file, sizeof file, job->path);
    append_shell_word(other, sizeof other, recomputed.text);
    if (!job->outcome.saved)
        APPEND(
            first,
            "for each unit U that differs, run `sqmpi verify %s --unit U --checkpoint %s`; then ",
            file, other);
    say("do not trust %s. To mend it: %srun `sqmpi merge -o %s %s`, and resume the count with "
        "`--checkpoint %s`",
        job->path, first, file, other, file);
    return FAIL_SILENTLY(error, EXIT_DISAGREEMENT);
}

static bool recompute(struct cli *cli, struct verification *job, struct error *error) {
    const struct options *const options = &cli->options;
    const struct run_outcome *const outcome = &job->outcome;
    struct run_request request = request_from_options(cli);
    request.problem = job->original.ledger.plan.problem;
    request.inherited = job->original.ledger.plan.scheme;
    request.plain = true;
    request.units = ITEMS(job->units, uint32_t);
    request.unit_count = ITEM_COUNT(job->units, uint32_t);
    request.checkpoint = options->checkpoint;
    request.keep = &job->recomputed;
    if (!run_count(cli->link, &request, &job->outcome, error))
        return false;
    show_statistics(cli, outcome);
    if (options->dry_run)
        return print_dry_run(cli, outcome,
                             options->checkpoint ? options->checkpoint
                                                 : name_with_suffix(job->path, VERIFIED).text,
                             outcome->share_units - outcome->share_done, error);
    if (!compare_units(cli, job, error) ||
        !(options->json ? print_json : print_text)(cli, job, error))
        return false;
    if (job->differing)
        return advise_repair(job, error);
    if (outcome->share_done == outcome->share_units)
        return true;
    tell_how_to_resume(cli, outcome);
    return FAIL_SILENTLY(error, EXIT_UNFINISHED);
}

// Verifying is one way to find out which plan is wrong, and gives no count, so it goes on.
static bool warn_of_other_plans(const struct cli *cli, const struct verification *job,
                                struct error *error) {
    struct result result = {.plan = job->original.ledger.plan, .totals = job->totals};
    struct comparison comparison;
    if (cli->options.dry_run)
        return true;
    if (!compare_with_neighbours(cli, &result, job->path, NULL, false, &comparison, error))
        return false;
    if (result.agreement == PLANS_DIFFER)
        report(cli->link->reporter, WARNING,
               "the plans DIFFER: %s has another result than %s, whatever this finds",
               comparison.other.name.text, job->path);
    return true;
}

bool verify_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count != 1)
        return FAIL(error, EXIT_USAGE, "verify takes one checkpoint: sqmpi verify FILE");
    if (options->all && options->sample)
        return FAIL(error, EXIT_USAGE, "--sample and --all contradict each other");
    struct verification job = {.path = options->operands[0],
                               .original.reporter = cli->link->reporter};
    if (options->checkpoint && same_file(options->checkpoint, job.path))
        return FAIL(error, EXIT_USAGE,
                    "verify never writes %s; give --checkpoint another name, and merge it in later",
                    job.path);
    const bool ok = check_output(cli, job.path, error) &&
                    check_output(cli, options->checkpoint, error) &&
                    add_file(&job.original, job.path, NULL, error) &&
                    choose_units(options, &job, error) && warn_of_other_plans(cli, &job, error) &&
                    stop_on_signals(error) && recompute(cli, &job, error);
    contents_destroy(&job.original);
    ledger_destroy(&job.recomputed);
    buffer_free(&job.units.buffer);
    free(job.outcome.statistics);
    return ok;
}
