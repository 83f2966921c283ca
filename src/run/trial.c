#include "run/trial.h"

#include "base/clock.h"
#include "plan/ledger.h"
#include "run/crew.h"
#include "run/signals.h"

#include <math.h>

// A unit may take minutes, so the trial has a plan of its own, with a unit for each case.
static const uint32_t MOST_UNITS = UINT32_C(1) << 30;

static const double SHORTEST_TRIAL = 0.1, NAP = 0.05, SECONDS_AHEAD = 0.01;

struct sampler {
    struct job job;
    struct crew *crew;
    uint32_t given;
    struct sample counts, seconds;
    double tally[MAX_TALLY];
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
    const uint64_t *const words = sampler->records.buffer.data;
    for (size_t at = 0; at < sampler->records.size / sizeof *words; at += record_words(plan)) {
        struct record record;
        unpack_record(plan, words + at, &record);
        sample_record(plan, &record, &sampler->counts, &sampler->seconds);
        for (int i = 0; i < plan->width; i++)
            sampler->tally[i] += (double)record.tally[i];
    }
    return true;
}

static bool sample_until(struct sampler *sampler, double deadline, struct error *error) {
    do {
        if (stop_signal())
            return FAIL(error, EXIT_UNFINISHED, "stopped by %s before the sample was in",
                        stop_signal_name(stop_signal()));
        if (!collect(sampler, error) || (wall_seconds() < deadline && !top_up(sampler, error)))
            return false;
    } while (sampler->seconds.size < sampler->given);
    return true;
}

bool run_trial(const struct job *job, double deadline, struct trial *trial, struct error *error) {
    struct sampler sampler = {.job = *job};
    const uint32_t units = job->plan.cases < MOST_UNITS ? (uint32_t)job->plan.cases : MOST_UNITS;
    sampler.job.plan.units = units;
    const struct link alone = solitary_link();
    sampler.crew = crew_start(&sampler.job, &alone, error);
    const bool ok = sampler.crew && top_up(&sampler, error) &&
                    sample_until(&sampler, fmax(deadline, wall_seconds() + SHORTEST_TRIAL), error);
    if (ok) {
        *trial = (struct trial){.sampled = sampler.given,
                                .population = units,
                                .threads = crew_threads(sampler.crew),
                                .count = project(sampler.counts, units),
                                .core_seconds = project(sampler.seconds, units)};
        for (int i = 0; i < job->plan.width; i++)
            trial->mean_tally[i] = sampler.tally[i] / sampler.given * units / job->plan.units;
    }
    crew_stop(sampler.crew);
    buffer_free(&sampler.records.buffer);
    return ok;
}
