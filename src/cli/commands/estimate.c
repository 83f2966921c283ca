// sqmpi estimate
#include "checkpoint/format.h"
#include "cli/class_counts.h"
#include "cli/counting.h"
#include "method/registry.h"
#include "run/crew.h"
#include "run/signals.h"
#include "run/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double USUAL_SECONDS = 10;

// Measured on real checkpoints.
static const double PACKED_SHARE = 0.42, BYTES_PER_SAVE = 130, BYTES_OF_HEADER = 300;

struct estimate {
    struct job job;
    struct trial trial;
    double cores, wall_seconds, checkpoint_bytes;
    bool of_classes;
    // If classes needs a symmetric search after the count, this is its part of the trial's time.
    double search_core_seconds;
};

static uint64_t worker_memory(const struct job *job) {
    return counter_of(job->plan.scheme.method, job->plain)->memory_needed(&job->plan.problem);
}

static double unit_seconds(const struct estimate *estimate) {
    return (estimate->trial.core_seconds.value - estimate->search_core_seconds) /
           estimate->job.plan.units;
}

static void forecast(struct estimate *estimate, const struct options *options) {
    const struct plan *const plan = &estimate->job.plan;
    estimate->cores = options->cores ? options->cores : estimate->trial.threads;
    estimate->wall_seconds = unit_seconds(estimate) * ceil(plan->units / estimate->cores) +
                             estimate->search_core_seconds / estimate->cores;

    struct file_entry typical = {ENTRY_RECORD, .record = {.unit = plan->units / 2,
                                                          .microseconds = (uint64_t)fmin(
                                                              1e6 * unit_seconds(estimate), 1e15)}};
    for (int i = 0; i < plan->width; i++)
        typical.record.tally[i] = (u128)estimate->trial.mean_tally[i];
    char line[LONGEST_RECORD];
    const double text = (double)format_entry(plan, &typical, line) * plan->units;
    const double saves = fmin(plan->units, ceil(estimate->wall_seconds / options->save_every));
    estimate->checkpoint_bytes = BYTES_OF_HEADER + PACKED_SHARE * text + BYTES_PER_SAVE * saves;
}

static bool print_json(struct cli *cli, const struct estimate *estimate, struct error *error) {
    const struct plan *const plan = &estimate->job.plan;
    const struct trial *const trial = &estimate->trial;
    struct json json = json_for(cli);
    describe_plan_in_json(plan, &json);
    json_flag(&json, "verify", estimate->job.plain);
    json_flag(&json, "lower_bound", trial->cut_short);
    json_real(&json, "unit_core_seconds", unit_seconds(estimate));
    json_flag(&json, "complete", false);
    json_integer(&json, "units_done", 0);

    json_text(&json, "isa", isa_name(estimate->job.isa));
    json_real(&json, "core_seconds", trial->core_seconds.value);
    json_real(&json, "core_seconds_error", trial->core_seconds.margin);
    if (estimate->of_classes)
        json_real(&json, "symmetric_core_seconds",
                  is_count(&plan->problem) ? estimate->search_core_seconds
                                           : trial->core_seconds.value);
    json_estimate(&json, "projected_count", trial->count.value);
    json_estimate(&json, "projected_count_error", trial->count.margin);
    json_integer(&json, "cases_sampled", trial->sampled);
    json_integer(&json, "cases_total", trial->population);
    json_integer(&json, "worker_memory_bytes", worker_memory(&estimate->job));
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
    const char *const about = trial->cut_short ? "at least" : "about";
    APPEND(text, "method      %s%s on %s, in %" PRIu32 " units of %s %s\n",
           plan->scheme.method->name,
           plan->scheme.variant == VARIANT_SECOND ? "'s second plan" : "",
           estimate->job.plain ? "its plain counter" : isa_name(estimate->job.isa), plan->units,
           about, describe_seconds(unit_seconds(estimate)).text);
    APPEND(text, "sample      %" PRIu32 " of %" PRIu64 " cases\n", trial->sampled,
           trial->population);
    if (trial->cut_short) {
        APPEND(text, "core-hours  at least %.5g, since the longest cases did not finish\n",
               hours.value);
        APPEND(text, "count       unknown\n");
    } else {
        APPEND(text, "core-hours  %s\n", describe_projection(hours).text);
        APPEND(text, "count       about %s\n", describe_projection(trial->count).text);
    }
    if (estimate->search_core_seconds > 0)
        APPEND(text, "symmetric   the search for symmetric solutions takes %s of that time\n",
               describe_seconds(estimate->search_core_seconds).text);
    APPEND(text, "memory      up to about %s per worker\n",
           describe_bytes((double)worker_memory(&estimate->job)).text);
    APPEND(text, "checkpoint  about %s\n", describe_bytes(estimate->checkpoint_bytes).text);
    APPEND(text, "wall time   %s %s on %.0f core%s like this machine's\n", about,
           describe_seconds(estimate->wall_seconds).text, estimate->cores,
           estimate->cores > 1 ? "s" : "");
    return emit(cli, error, "%s", text);
}

static bool take_operand(struct options *options, const char *word) {
    const bool found = options->operand_count && strcmp(options->operands[0], word) == 0;
    if (found) // the list ends in a NULL
        memmove(options->operands, options->operands + 1,
                (size_t)options->operand_count-- * sizeof(char *));
    return found;
}

static void append_job_arguments(const struct cli *cli, const struct estimate *estimate,
                                 char *command, size_t size) {
    const struct options *const options = &cli->options;
    const struct problem *const problem = &estimate->job.plan.problem;
    if (estimate->job.plain) {
        append_text(command, size, " verify --all %s", checkpoint_name(options, problem).text);
        return;
    }
    append_text(command, size, "%s -n %d",
                estimate->of_classes       ? " classes"
                : wants_conflicts(problem) ? " conflicts"
                                           : "",
                problem->n);
    if (options->figure >= 0)
        append_text(command, size, " --by %s", figure_name((enum figure)options->figure));
    if (options->piece_given)
        append_text(command, size, " --piece %s", piece_name(problem->piece).text);
    if (problem->board != BOARD_FLAT)
        append_text(command, size, " --board %s", board_name(problem->board));
    if (options->pieces >= 0)
        append_text(command, size, " -k %d", options->pieces);
    if (has_range_of_k(problem))
        append_text(command, size, "..%d", most_pieces(problem));
    if (options->method)
        append_text(command, size, " --method %s", options->method->name);
    if (options->double_check)
        append_text(command, size, " --double-check");
    const char *const squares[][2] = {{"--given", options->given}, {"--blocked", options->blocked}};
    for (int i = 0; i < 4; i++)
        if (squares[i / 2][1])
            append_shell_word(command, size, squares[i / 2][i % 2]);
}

// The script in the current folder, if it is there; or else the one installed or built with us.
static struct path job_script(void) {
    static const char *const beside[] = {"../share/sqmpi/jobs", "../../jobs"};
    const struct path program = folder_of(follow_links("/proc/self/exe").text);
    const struct path here = {"jobs/count.sbatch"};
    for (size_t i = 0; access(here.text, R_OK) != 0 && i < sizeof beside / sizeof *beside; i++) {
        struct path found, script = path_in(program.text, beside[i]);
        if (APPEND(script.text, "/count.sbatch") && realpath(script.text, found.text))
            return found;
    }
    return here;
}

// A job that runs out of time requeues itself, so a day is asked for at most.
static void suggest_job(const struct cli *cli, const struct estimate *estimate) {
    enum { MOST_MINUTES = 24 * 60, SPARE_MINUTES = 10, MOST_TASKS = 4096, MPI_MEBIBYTES = 128 };
    const struct trial *const trial = &estimate->trial;
    const double minutes = 1.5 * trial->core_seconds.value / 60; // for a slower machine
    int tasks = cli->options.cores ? cli->options.cores : 1;
    while (!cli->options.cores && tasks < MOST_TASKS && minutes / tasks > MOST_MINUTES / 2.0)
        tasks *= 2;
    const int limit =
        (int)fmin(trial->cut_short ? MOST_MINUTES : minutes / tasks + SPARE_MINUTES, MOST_MINUTES);
    char command[15000] = "";
    APPEND(command, "sbatch --ntasks=%d --mem-per-cpu=%" PRIu64 "M --time=%d:%02d:00", tasks,
           (worker_memory(&estimate->job) >> 20) + MPI_MEBIBYTES + (estimate->job.plan.units >> 13),
           limit / 60, limit % 60);
    append_shell_word(command, sizeof command, job_script().text);
    append_job_arguments(cli, estimate, command, sizeof command);
    say("on Slurm: %s", command);
}

// Reads the words after `estimate`, and gives the counts that the command which they name would
// make.
static bool read_counts(struct cli *cli, struct estimate *estimate, struct class_counts *counts,
                        struct error *error) {
    struct options *const options = &cli->options;
    estimate->job.plain = take_operand(options, "verify");
    estimate->of_classes = take_operand(options, "classes");
    const bool conflicts = !estimate->of_classes && take_operand(options, "conflicts");
    const struct question *const question = estimate->of_classes ? dearer_question(options)
                                            : conflicts          ? &conflicts_question
                                                                 : &count_question;
    if (!estimate->of_classes && (options->by_given || options->figure >= 0))
        return FAIL(error, EXIT_USAGE, "--by changes the cost only of `estimate classes`");
    if (take_operand(options, "oeis"))
        return FAIL(error, EXIT_USAGE,
                    "estimate takes a problem's options, not 'oeis'; `sqmpi oeis A-NUMBER` says "
                    "what a sequence counts");
    int n;
    if ((conflicts && !check_conflicts_problem(options, error)) ||
        (estimate->of_classes && !check_classes_problem(options, error)) ||
        !read_size(cli, question, &n, error))
        return false;
    const struct problem problem = chosen_problem(options, n, question);
    *counts = estimate->of_classes ? class_counts_for(options, n)
                                   : (struct class_counts){.wanted = {true}, .problems = {problem}};
    const struct method *method;
    return choose_method(options, &problem, &method, error);
}

static bool try_count(const struct cli *cli, const struct problem *problem, double deadline,
                      struct estimate *estimate, struct error *error) {
    const struct options *const options = &cli->options;
    const struct kernel *const kernel = choose_kernel(options->isa, error);
    if (!kernel)
        return false;
    struct job *const job = &estimate->job;
    job->plan = make_plan(problem, scheme_for_new_count(options, problem));
    job->isa = kernel->isa;
    job->threads = options->threads ? options->threads : cli->link->launched;
    return run_trial(job, deadline, &estimate->trial, error);
}

// The symmetric search is far the cheaper of two counts, so it gets a fifth of the time.
static bool try_counts(const struct cli *cli, const struct class_counts *counts,
                       struct estimate *estimate, struct error *error) {
    const double seconds = cli->options.max_time < 0 ? USUAL_SECONDS : cli->options.max_time;
    if (!counts->wanted[WHOLE_COUNT] || !counts->wanted[SYMMETRIC_SEARCH])
        return try_count(cli, &counts->problems[counts->wanted[SYMMETRIC_SEARCH]],
                         cli->started + seconds, estimate, error);
    if (!try_count(cli, &counts->problems[SYMMETRIC_SEARCH], cli->started + seconds / 5, estimate,
                   error))
        return false;
    const struct projection search = estimate->trial.core_seconds;
    if (!try_count(cli, &counts->problems[WHOLE_COUNT], cli->started + seconds, estimate, error))
        return false;
    struct projection *const both = &estimate->trial.core_seconds;
    // A search too thinly sampled for an error bar of its own may be out by as much as it takes.
    both->margin = hypot(both->margin, isfinite(search.margin) ? search.margin : search.value);
    both->value += search.value;
    estimate->search_core_seconds = search.value;
    return true;
}

bool estimate_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    struct estimate estimate = {0};
    struct class_counts counts;
    if (!read_counts(cli, &estimate, &counts, error) || !stop_on_signals(error) ||
        !check_output(cli, NULL, error) || !try_counts(cli, &counts, &estimate, error))
        return false;
    forecast(&estimate, options);
    if (!options->quiet && !(estimate.trial.count.margin <= estimate.trial.count.value / 5))
        say("the sample is small; a longer --max-time narrows the error bars");
    if (!options->quiet)
        suggest_job(cli, &estimate);
    return (options->json ? print_json : print_text)(cli, &estimate, error);
}
