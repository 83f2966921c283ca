#include "run/trial.h"

#include "base/clock.h"
#include "run/crew.h"
#include "run/signals.h"

#include <math.h>

// A unit may take minutes, so the trial has a plan of its own, with one case in each unit.
static const uint32_t MOST_UNITS = UINT32_C(1) << 30;

static const double SHORTEST_TRIAL = 0.1, NAP = 0.05, SECONDS_AHEAD = 0.01;

// An unfinished case may be left out if the sum rests on so many others.
enum { NEGLIGIBLE = 20 };

struct sampler {
    struct job job;
    struct crew *crew;
    uint32_t given;
    struct sample counts, seconds;
    double tally[MAX_TALLY];
    double longest; // case, in seconds
    struct bytes records;
};

// Most cases are empty, so their mean time says little until many are in.
static uint32_t units_to_hold(const struct sampler *sampler) {
    const double brief = SECONDS_AHEAD * sampler->seconds.size / (sampler->seconds.sum + 1e-6);
    return (uint32_t)crew_threads(sampler->crew) +
           (uint32_t)fmin(fmin(brief, sampler->seconds.size / 64), 4096);
}

static bool top_up(struct sampler *sampler, struct error *error) {
    const uint32_t end = (uint32_t)sampler->seconds.size + units_to_hold(sampler);
    for (; sampler->given < end && sampler->given < sampler->job.plan.units; sampler->given++)
        if (!crew_give(sampler->crew, &(uint64_t){sampler->given}, 1, error))
            return false;
    return true;
}

static bool collect(struct sampler *sampler, struct error *error) {
    const struct plan *const plan = &sampler->job.plan;
    if (!crew_collect(sampler->crew, NAP, &sampler->records, error))
        return false;
    const uint64_t *const words = ITEMS(sampler->records, uint64_t);
    for (size_t at = 0; at < ITEM_COUNT(sampler->records, uint64_t); at += record_words(plan)) {
        struct record record;
        unpack_record(plan, words + at, &record);
        sample_add(&sampler->counts, scaled_count(plan, &record));
        sample_add(&sampler->seconds, scaled_seconds(plan, &record));
        sampler->longest = fmax(sampler->longest, (double)record.microseconds / 1e6);
        for (int i = 0; i < plan->width; i++)
            sampler->tally[i] += (double)record.tally[i];
    }
    return true;
}

static bool sample_until(struct sampler *sampler, double deadline, struct error *error) {
    const double span = deadline - wall_seconds();
    do {
        if (stop_signal())
            return FAIL(error, EXIT_UNFINISHED, "stopped by %s before the sample was in",
                        stop_signal_name(stop_signal()));
        const double reserve = fmin(span / 2, fmax(span / 8, 3 * sampler->longest));
        if (!collect(sampler, error) ||
            (wall_seconds() < deadline - reserve && !top_up(sampler, error)))
            return false;
    } while (sampler->seconds.size < sampler->given && wall_seconds() < deadline);
    return true;
}

// `spent` is the CPU time of all the cases, the unfinished ones too.
static struct trial sum_up(const struct sampler *sampler, double spent, uint32_t real_units) {
    const double cases = (double)sampler->job.plan.cases;
    const int threads = crew_threads(sampler->crew);
    // Those beyond one for each thread were still in the queue.
    const double unfinished = fmin(sampler->given - sampler->seconds.size, threads);
    struct trial trial = {.sampled = (uint32_t)sampler->seconds.size,
                          .population = sampler->job.plan.cases,
                          .threads = threads,
                          .cut_short = unfinished * NEGLIGIBLE > effective_size(sampler->seconds) ||
                                       (unfinished > 0 && spent > 1.5 * sampler->seconds.sum)};
    const double scale = cases / (sampler->seconds.size + unfinished);
    trial.count = trial.cut_short ? (struct projection){sampler->counts.sum * scale, INFINITY}
                                  : project(sampler->counts, cases);
    trial.core_seconds = trial.cut_short ? (struct projection){spent * scale, INFINITY}
                                         : project(sampler->seconds, cases);
    for (int i = 0; i < sampler->job.plan.width; i++)
        trial.mean_tally[i] = sampler->tally[i] * scale / real_units;
    return trial;
}

bool run_trial(const struct job *job, double deadline, struct trial *trial, struct error *error) {
    struct sampler sampler = {.job = *job};
    const uint32_t units = job->plan.cases < MOST_UNITS ? (uint32_t)job->plan.cases : MOST_UNITS;
    sampler.job.plan.places = sampler.job.plan.units = units;
    const struct link alone = solitary_link();
    sampler.crew = crew_start(&sampler.job, &alone, error);
    const double before = process_cpu_seconds();
    const bool ok = sampler.crew && top_up(&sampler, error) &&
                    sample_until(&sampler, fmax(deadline, wall_seconds() + SHORTEST_TRIAL), error);
    if (ok)
        *trial = sum_up(&sampler, process_cpu_seconds() - before, job->plan.units);
    crew_stop(sampler.crew);
    buffer_free(&sampler.records.buffer);
    return ok;
}
