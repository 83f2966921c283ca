#include "cli/counting.h"

#include "run/signals.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define CHECKPOINT_ENDING ".ckpt.gz"

static bool is_partial(const struct options *options) { return options->shard.count > 1; }

// So that a range does not fail half way.
static bool check_method_for_range(const struct options *options, struct range range,
                                   const struct question *question, struct error *error) {
    for (int n = range.last; n >= range.first && n >= 1; n--) {
        const struct problem problem = chosen_problem(options, n, question);
        const struct method *method;
        if (choose_method(options, &problem, &method, error))
            continue;
        if (range.first < range.last && options->pieces >= 0)
            APPEND(error->message, ", so it cannot do a range with -k");
        return false;
    }
    return true;
}

bool check_counting_options(const struct cli *cli, struct range range,
                            const struct question *question, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->checkpoint && options->no_checkpoint)
        return FAIL(error, EXIT_USAGE, "--checkpoint and --no-checkpoint contradict each other");
    if (is_partial(options) && options->no_checkpoint)
        return FAIL(error, EXIT_USAGE,
                    "a shard's only result is its checkpoint, so --no-checkpoint would lose it");

    if (range.is_range && (options->checkpoint || options->shard.count))
        return FAIL(error, EXIT_USAGE,
                    "%s is for one problem, and a range is several, each with its own checkpoint",
                    options->checkpoint ? "--checkpoint" : "--shard");
    return check_method_for_range(options, range, question, error);
}

static struct path checkpoint_name(const struct options *options, const struct problem *problem) {
    struct path name = {0};
    if (options->no_checkpoint)
        return name;
    if (options->checkpoint) {
        const char *const given = options->checkpoint;
        const char *const ending =
            given + strlen(given) - strnlen(given, strlen(CHECKPOINT_ENDING));
        const int stem =
            (int)(strcmp(ending, CHECKPOINT_ENDING) == 0 ? ending - given : (long)strlen(given));
        APPEND(name.text, "%.*s%s%s", stem, given, problem->question->symmetric ? "-symmetric" : "",
               given + stem);
        return name;
    }
    APPEND(name.text, "sqmpi-%s", problem_stem(problem).text);
    if (options->method && !problem->question->symmetric)
        APPEND(name.text, "-%s", options->method->name);
    if (options->double_check)
        APPEND(name.text, "-double-check");
    if (is_partial(options))
        APPEND(name.text, "-shard-%" PRIu32 "-of-%" PRIu32, options->shard.index,
               options->shard.count);
    APPEND(name.text, CHECKPOINT_ENDING);
    return name;
}

// Boards too small for a method are left to another, so that a range can start at 1.
bool choose_method(const struct options *options, const struct problem *problem,
                   const struct method **method, struct error *error) {
    *method = problem->question->symmetric ? NULL : options->method;
    const char *const objection = *method ? (*method)->objection(problem) : NULL;
    if (objection)
        return FAIL(error, EXIT_USAGE, "the %s method cannot count %s: %s", (*method)->name,
                    describe_problem(problem).text, objection);
    if (*method && problem->n < (*method)->smallest_n)
        *method = NULL;
    return true;
}

static void tell_how_to_resume(const struct cli *cli, const struct counted *counted) {
    const struct run_outcome *const outcome = &counted->outcome;
    say("stopped by %s with %" PRIu32 " of %" PRIu32 " units done; %s%s",
        outcome->ending.stopped_by, outcome->share_done, outcome->share_units,
        outcome->saved ? "saved in " : "they are not saved",
        outcome->saved ? counted->checkpoint.text : "");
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

bool count_problem(struct cli *cli, const struct problem *problem, struct counted *counted,
                   struct error *error) {
    const struct options *const options = &cli->options;
    *counted = (struct counted){.checkpoint = checkpoint_name(options, problem)};
    struct run_request request = {
        .problem = *problem,
        .variant = options->double_check ? VARIANT_SECOND : VARIANT_FIRST,
        .isa = options->isa,
        .threads = options->threads,
        .shard = is_partial(options) ? options->shard : (struct shard){0, 1},
        .checkpoint = options->no_checkpoint ? NULL : counted->checkpoint.text,
        .checkpoint_optional = !options->checkpoint && !is_partial(options),
        .save_every = options->save_every,
        .deadline = deadline(cli),

    };
    if (!choose_method(options, problem, &request.method, error) ||
        !check_output(cli, request.checkpoint, error) || !stop_on_signals(error))
        return false;
    const struct run_outcome *const outcome = &counted->outcome;
    const bool ran = run_count(cli->link, &request, &counted->outcome, error);
    if (!ran && (!outcome->plan.scheme.method || !is_complete(&outcome->plan, &outcome->totals) ||
                 outcome->disputed))
        return false;
    counted->has_result = make_result(&outcome->plan, &outcome->totals, isa_name(outcome->isa),
                                      &counted->result, error);
    if (!ran || !counted->has_result)
        return false;
    if (outcome->share_done == outcome->share_units)
        return true;
    tell_how_to_resume(cli, counted);
    return FAIL_SILENTLY(error, EXIT_UNFINISHED);
}

void describe_run_in_json(const struct cli *cli, const struct counted *counted, struct json *json) {
    const struct run_outcome *const outcome = &counted->outcome;
    describe_in_json(&counted->result, json);
    json_real(json, "wall_seconds", outcome->seconds);
    json_integer(json, "ranks", (uint64_t)outcome->ending.muster.ranks);
    json_integer(json, "threads", (uint64_t)outcome->ending.muster.threads);
    if (is_partial(&cli->options)) {
        json_integer(json, "shard_units_done", outcome->share_done);
        json_integer(json, "shard_units_total", outcome->share_units);
    }
    if (outcome->saved)
        json_text(json, "checkpoint", counted->checkpoint.text);
}

bool summarise(const struct cli *cli, const struct counted *counted, struct error *error) {
    const struct run_outcome *const outcome = &counted->outcome;
    const struct muster *const muster = &outcome->ending.muster;
    char line[8192] = "";
    APPEND(line, "%s", describe_problem(&outcome->plan.problem).text);
    if (is_partial(&cli->options))
        APPEND(line, ", shard %" PRIu32 "/%" PRIu32 " (%" PRIu32 " units)",
               cli->options.shard.index, cli->options.shard.count, outcome->share_units);
    if (muster->threads)
        APPEND(line, ": done in %s by %s (%s) on %d worker%s",
               describe_seconds(outcome->seconds).text, outcome->plan.scheme.method->name,
               isa_name(outcome->isa), muster->threads, muster->threads == 1 ? "" : "s");
    else
        APPEND(line, ": already done");
    APPEND(line, ", %s of CPU time in all", describe_seconds(outcome->totals.core_seconds).text);
    if (outcome->saved)
        APPEND(line, "; saved in %s", counted->checkpoint.text);
    if (!cli->options.quiet)
        say("%s", line);
    return announce_verdict(cli, &counted->result, error);
}

static bool print_counted(struct cli *cli, const struct counted *counted, bool in_range,
                          struct error *error) {
    if (cli->options.json) {
        struct json json = {0};
        describe_run_in_json(cli, counted, &json);
        return emit_json(cli, &json, error);
    }
    return !counted->result.complete || is_partial(&cli->options) ||
           print_result(cli, &counted->result, in_range, error);
}

bool count_range(struct cli *cli, struct range range, const struct question *question,
                 struct error *error) {
    for (int n = range.first; n <= range.last; n++) {
        const struct problem problem = chosen_problem(&cli->options, n, question);
        struct counted counted;
        // A count is printed even if its last save failed.
        const bool ran = count_problem(cli, &problem, &counted, error);
        if ((counted.has_result && !print_counted(cli, &counted, range.is_range, error)) || !ran ||
            !summarise(cli, &counted, error))
            return false;
    }
    return true;
}
