#include "cli/counting.h"

#include "cli/agreement.h"
#include "cli/statistics.h"
#include "method/registry.h"
#include "run/signals.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double USUAL_AUDIT = 0.01;

static bool is_partial(const struct options *options) { return options->shard.count > 1; }

// So that a range does not fail half way.
static bool check_method_for_range(const struct options *options, struct range range,
                                   const struct question *question, struct error *error) {
    for (int n = range.last; n >= range.first && n >= 1; n--) {
        const struct problem problem = chosen_problem(options, n, question);
        const struct method *method;
        if (choose_method(options, &problem, &method, error))
            continue;
        if (range.first < range.last && options->pieces >= 0 && !has_range_of_k(&problem))
            APPEND(error->message, ", so it cannot do a range with -k");
        return false;
    }
    return true;
}

bool check_checkpoint_options(const struct options *options, struct range range,
                              struct error *error) {
    if (options->checkpoint && options->no_checkpoint)
        return FAIL(error, EXIT_USAGE, "--checkpoint and --no-checkpoint contradict each other");
    if (is_partial(options) && options->no_checkpoint)
        return FAIL(error, EXIT_USAGE,
                    "a shard's only result is its checkpoint, so --no-checkpoint would lose it");

    if (range.is_range && (options->checkpoint || options->shard.count))
        return FAIL(error, EXIT_USAGE,
                    "%s is for one problem, and a range is several, each with its own checkpoint",
                    options->checkpoint ? "--checkpoint" : "--shard");
    return true;
}

bool check_counting_options(const struct cli *cli, struct range range,
                            const struct question *question, struct error *error) {
    return check_checkpoint_options(&cli->options, range, error) &&
           check_method_for_range(&cli->options, range, question, error);
}

// Boards too small for a method are left to another, so that a range can start at 1.
bool choose_method(const struct options *options, const struct problem *problem,
                   const struct method **method, struct error *error) {
    *method = options->method;
    if (*method && problem->question->symmetric && !can_answer(*method, problem))
        *method = NULL; // it was meant for the count of all placements
    if (*method && problem->n > largest_n_of((*method)->abilities, problem, 0))
        return FAIL(error, EXIT_USAGE, "the %s method cannot count %s: %s", (*method)->name,
                    describe_problem(problem).text,
                    explain_inability((*method)->abilities, problem).text);
    if (*method && problem->n < (*method)->smallest_n)
        *method = NULL;
    return true;
}

struct scheme scheme_for_new_count(const struct options *options, const struct problem *problem) {
    const bool able = options->method && can_answer(options->method, problem);
    return current_scheme(able ? options->method : fastest_method(problem), problem,
                          options->double_check ? VARIANT_SECOND : VARIANT_FIRST);
}

void tell_how_to_resume(const struct cli *cli, const struct run_outcome *outcome) {
    say("stopped by %s with %" PRIu32 " of %" PRIu32 " units done; %s%s",
        outcome->ending.stopped_by, outcome->share_done, outcome->share_units,
        outcome->saved ? "saved in " : "they are not saved",
        outcome->saved ? outcome->checkpoint.text : "");
    if (!outcome->saved)
        return;
    char command[15000] = "";
    if (cli->launcher.name)
        APPEND(command, "%s %s %d", cli->launcher.name,
               strcmp(cli->launcher.name, "mpirun") == 0 ? "-np" : "-n", cli->link->ranks);
    for (char **word = cli->argv; *word; word++)
        append_shell_word(command, sizeof command, *word);
    if (cli->n_from_stdin[0])
        APPEND(command, " %s", cli->n_from_stdin);
    say("to resume, run: %s", command);
}

double deadline(const struct cli *cli) {
    return cli->options.max_time < 0 ? (double)INFINITY : cli->started + cli->options.max_time;
}

struct run_request request_from_options(const struct cli *cli) {
    const struct options *const options = &cli->options;
    return (struct run_request){
        .isa = options->isa,
        .threads = options->threads,
        .shard = is_partial(options) ? options->shard : EVERY_UNIT,
        .lock_patience = options->lock_patience,
        .save_every = options->save_every,
        .deadline = deadline(cli),
        .dry_run = options->dry_run,
        .wants_statistics = options->stats,
    };
}

static struct run_statistics statistics_of(const struct cli *cli,
                                           const struct run_outcome *outcome) {
    return (struct run_statistics){outcome->statistics, cli->link->ranks, outcome->ending};
}

void show_statistics(const struct cli *cli, const struct run_outcome *outcome) {
    const struct run_statistics statistics = statistics_of(cli, outcome);
    if (outcome->statistics && !write_statistics(stderr, &statistics))
        report(cli->link->reporter, WARNING, "there is no memory for the table of --stats");
}

void add_statistics_to_json(const struct cli *cli, const struct run_outcome *outcome,
                            struct json *json) {
    const struct run_statistics statistics = statistics_of(cli, outcome);
    if (outcome->statistics)
        describe_statistics_in_json(&statistics, json);
}

bool print_dry_run(struct cli *cli, const struct run_outcome *outcome, const char *checkpoint,
                   uint64_t units_left, struct error *error) {
    cli->options.output = NULL; // it is for the result, which must not be lost to a question
    if (!cli->options.json)
        return emit(cli, error, "%s\n", checkpoint);
    struct json json = json_for(cli);
    describe_plan_in_json(&outcome->plan, &json);
    json_text(&json, "checkpoint", checkpoint);
    json_integer(&json, "units_done", outcome->totals.units_done);
    json_integer(&json, "units_left", units_left);
    return emit_json(cli, &json, error);
}

// It leaves `error` as it is unless it fails, since that may hold the failure of the last save.
static bool compare_run(const struct cli *cli, struct counted *counted, struct error *error) {
    const struct run_outcome *const outcome = &counted->outcome;
    struct error cause;
    const bool compared = compare_with_neighbours(cli, &counted->result, outcome->checkpoint.text,
                                                  NULL, true, &counted->comparison, &cause);
    if (!compared)
        *error = cause;
    if (!outcome->saved)
        counted->comparison.first.name = (struct path){0};
    return compared;
}

bool count_problem(struct cli *cli, const struct problem *problem, struct counted *counted,
                   struct error *error) {
    const struct options *const options = &cli->options;
    const struct path name = checkpoint_name(options, problem);
    struct run_request request = request_from_options(cli);
    request.problem = *problem;
    request.variant = options->double_check ? VARIANT_SECOND : VARIANT_FIRST;
    request.inherited = scheme_of_other_shards(options, problem, name.text);
    if (!request.inherited.method && problem->question->symmetric)
        request.inherited = scheme_for_new_count(options, problem);
    request.audit = options->audit >= 0 ? options->audit : cli->link->ranks > 1 ? USUAL_AUDIT : 0;
    request.checkpoint = options->no_checkpoint ? NULL : name.text;
    request.checkpoint_optional = !options->checkpoint && !is_partial(options);
    *counted = (struct counted){0};
    if (!choose_method(options, problem, &request.method, error) ||
        !check_output(cli, request.checkpoint, error) || !stop_on_signals(error))
        return false;
    const struct run_outcome *const outcome = &counted->outcome;
    const bool ran = run_count(cli->link, &request, &counted->outcome, error);
    show_statistics(cli, outcome);
    if (options->dry_run)
        return ran;
    if (!ran && (!outcome->plan.scheme.method || !is_complete(&outcome->plan, &outcome->totals) ||
                 error->code == EXIT_DISAGREEMENT))
        return false;
    if (!make_result(&outcome->plan, &outcome->totals, isa_name(outcome->isa), &counted->result,
                     error) ||
        !compare_run(cli, counted, error))
        return false;
    counted->has_result = true;
    if ((counted->result.agreement == PLANS_DIFFER && !withdraw_output(cli, error)) ||
        !refuse_differing_plans(&counted->comparison, error) || !ran)
        return false;
    if (outcome->share_done == outcome->share_units)
        return true;
    tell_how_to_resume(cli, outcome);
    return FAIL_SILENTLY(error, EXIT_UNFINISHED);
}

void describe_run_in_json(const struct cli *cli, const struct counted *counted, struct json *json) {
    const struct run_outcome *const outcome = &counted->outcome;
    describe_in_json(&counted->result, json);
    json_real(json, "wall_seconds", outcome->seconds);
    json_integer(json, "ranks", (uint64_t)outcome->ending.ranks);
    json_integer(json, "threads", (uint64_t)outcome->ending.threads);
    if (is_partial(&cli->options)) {
        json_integer(json, "shard_units_done", outcome->share_done);
        json_integer(json, "shard_units_total", outcome->share_units);
    }
    if (outcome->saved)
        json_text(json, "checkpoint", outcome->checkpoint.text);
    add_statistics_to_json(cli, outcome, json);
}

bool summarise(const struct cli *cli, const struct counted *counted, struct error *error) {
    const struct run_outcome *const outcome = &counted->outcome;
    const struct ending *const ending = &outcome->ending;
    char line[8192] = "";
    APPEND(line, "%s", describe_problem(&outcome->plan.problem).text);
    if (is_partial(&cli->options))
        APPEND(line, ", shard %" PRIu32 "/%" PRIu32 " (%" PRIu32 " units)",
               cli->options.shard.index, cli->options.shard.count, outcome->share_units);
    if (ending->threads)
        APPEND(line, ": done in %s by %s (%s) on %d worker%s",
               describe_seconds(outcome->seconds).text, outcome->plan.scheme.method->name,
               isa_name(outcome->isa), ending->threads, ending->threads == 1 ? "" : "s");
    else
        APPEND(line, ": already done");
    APPEND(line, ", %s of CPU time in all", describe_seconds(outcome->totals.core_seconds).text);
    if (outcome->saved)
        APPEND(line, "; saved in %s", outcome->checkpoint.text);
    if (!cli->options.quiet)
        say("%s", line);
    if (counted->result.complete)
        announce_agreement(cli, &counted->comparison);
    return announce_verdict(cli, &counted->result, error);
}

static bool print_counted(struct cli *cli, const struct counted *counted, bool in_range,
                          struct error *error) {
    if (cli->options.json) {
        struct json json = json_for(cli);
        describe_run_in_json(cli, counted, &json);
        return emit_json(cli, &json, error);
    }
    return is_partial(&cli->options) || print_result(cli, &counted->result, in_range, error);
}

static bool count_and_print(struct cli *cli, const struct problem *problem, bool in_range,
                            struct counted *counted, struct error *error) {
    // A count is printed even if its last save failed.
    const bool ran = count_problem(cli, problem, counted, error);
    const struct run_outcome *const outcome = &counted->outcome;
    if ((counted->has_result && !print_counted(cli, counted, in_range, error)) || !ran)
        return false;
    return cli->options.dry_run
               ? print_dry_run(cli, outcome, checkpoint_name(&cli->options, problem).text,
                               outcome->share_units - outcome->share_done, error)
               : summarise(cli, counted, error);
}

bool count_range(struct cli *cli, struct range range, const struct question *question,
                 struct error *error) {
    bool ok = true;
    for (int n = range.first; ok && n <= range.last; n++) {
        const struct problem problem = chosen_problem(&cli->options, n, question);
        struct counted counted;
        ok = count_and_print(cli, &problem, range.is_range, &counted, error);
        free(counted.outcome.statistics);
    }
    return ok;
}
