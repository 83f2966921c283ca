// sqmpi estimate
#include "base/clock.h"
#include "checkpoint/format.h"
#include "cli/counting.h"
#include "method/registry.h"
#include "run/crew.h"
#include "run/signals.h"
#include "run/trial.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double USUAL_SECONDS = 10;

// Measured on real checkpoints.
static const double PACKED_SHARE = 0.42, BYTES_PER_SAVE = 70, BYTES_OF_HEADER = 280;

struct estimate {
    struct job job;
    struct trial trial;
    double cores, wall_seconds, checkpoint_bytes;
};

static void forecast(struct estimate *estimate, const struct options *options) {
    const struct plan *const plan = &estimate->job.plan;
    const double unit_seconds = estimate->trial.core_seconds.value / plan->units;
    estimate->cores = options->cores ? options->cores : estimate->trial.threads;
    estimate->wall_seconds = unit_seconds * ceil(plan->units / estimate->cores);

    struct record typical = {.unit = plan->units / 2,
                             .microseconds = (uint64_t)fmin(1e6 * unit_seconds, 1e15)};
    for (int i = 0; i < plan->width; i++)
        typical.tally[i] = (u128)estimate->trial.mean_tally[i];
    char line[LONGEST_RECORD];
    const double text = (double)format_record(plan, &typical, line) * plan->units;
    const double saves = fmin(plan->units, ceil(estimate->wall_seconds / options->save_every));
    estimate->checkpoint_bytes = BYTES_OF_HEADER + PACKED_SHARE * text + BYTES_PER_SAVE * saves;
}

static bool print_json(struct cli *cli, const struct estimate *estimate, struct error *error) {
    const struct plan *const plan = &estimate->job.plan;
    const struct trial *const trial = &estimate->trial;
    struct json json = {0};
    describe_problem_in_json(&plan->problem, &json);
    json_flag(&json, "complete", false);
    json_integer(&json, "units_done", 0);
    json_integer(&json, "units_total", plan->units);
    json_text(&json, "method", plan->scheme.method->name);
    json_text(&json, "isa", isa_name(estimate->job.isa));
    json_real(&json, "core_seconds", trial->core_seconds.value);
    json_real(&json, "core_seconds_error", trial->core_seconds.margin);
    json_estimate(&json, "projected_count", trial->count.value);
    json_estimate(&json, "projected_count_error", trial->count.margin);
    json_integer(&json, "cases_sampled", trial->sampled);
    json_integer(&json, "cases_total", trial->population);
    json_integer(&json, "worker_memory_bytes",
                 plan->scheme.method->tuned->memory_needed(&plan->problem));
    json_integer(&json, "checkpoint_bytes", (uint64_t)estimate->checkpoint_bytes);
    json_integer(&json, "cores", (uint64_t)estimate->cores);
    json_real(&json, "wall_seconds", estimate->wall_seconds);
    return emit_json(cli, &json, error);
}

static bool print_text(struct cli *cli, const struct estimate *estimate, struct error *error) {
    const struct plan *const plan = &estimate->job.plan;
    const struct trial *const trial = &estimate->trial;
    const struct projection hours = {trial->core_seconds.value / 3600,
                                     trial->core_seconds.margin / 3600};
    char text[1024] = "";
    APPEND(text, "problem     %s\n", describe_problem(&plan->problem).text);
    APPEND(text, "method      %s on %s, in %" PRIu32 " units of about %s\n",
           plan->scheme.method->name, isa_name(estimate->job.isa), plan->units,
           describe_seconds(trial->core_seconds.value / plan->units).text);
    APPEND(text, "sample      %" PRIu32 " of %" PRIu32 " cases\n", trial->sampled,
           trial->population);
    APPEND(text, "core-hours  %s\n", describe_projection(hours).text);
    APPEND(text, "count       about %s\n", describe_projection(trial->count).text);
    APPEND(text, "memory      up to about %s per worker\n",
           describe_bytes((double)plan->scheme.method->tuned->memory_needed(&plan->problem)).text);
    APPEND(text, "checkpoint  about %s\n", describe_bytes(estimate->checkpoint_bytes).text);
    APPEND(text, "wall time   about %s on %.0f core%s like this machine's\n",
           describe_seconds(estimate->wall_seconds).text, estimate->cores,
           estimate->cores > 1 ? "s" : "");
    return emit(cli, error, "%s", text);
}

static bool choose_job(struct cli *cli, struct job *job, struct error *error) {
    struct options *const options = &cli->options;
    const bool conflicts = options->operand_count && strcmp(options->operands[0], "conflicts") == 0;
    if (conflicts) // the list ends in a NULL
        memmove(options->operands, options->operands + 1,
                (size_t)options->operand_count-- * sizeof(char *));
    int n;
    if ((conflicts && !check_conflicts_problem(options, error)) || !read_size(cli, &n, error))
        return false;
    const struct problem problem =
        chosen_problem(options, n, conflicts ? &conflicts_question : &count_question);
    const struct method *method;
    const struct kernel *const kernel = choose_kernel(options->isa, error);
    if (!kernel || !choose_method(options, &problem, &method, error))
        return false;
    *job = (struct job){
        .plan = make_plan(&problem,
                          newest_scheme(method ? method : fastest_method(&problem),
                                        options->double_check ? VARIANT_SECOND : VARIANT_FIRST)),
        .isa = kernel->isa,
        .threads = options->threads};
    if (!job->threads && cli->link->launched)
        job->threads = 1;
    return true;
}

bool estimate_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    struct estimate estimate;
    if (!choose_job(cli, &estimate.job, error) || !stop_on_signals(error))
        return false;
    if (!check_output(cli, NULL, error))
        return false;
    const double seconds = options->max_time < 0 ? USUAL_SECONDS : options->max_time;
    if (!run_trial(&estimate.job, wall_seconds() + seconds, &estimate.trial, error))
        return false;
    forecast(&estimate, options);
    if (!options->quiet && !(estimate.trial.count.margin <= estimate.trial.count.value / 5))
        say("the sample is small; a longer --max-time narrows the error bars");
    return (options->json ? print_json : print_text)(cli, &estimate, error);
}
