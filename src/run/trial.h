// Times a random sample of a problem's cases on this process's threads, to forecast the whole run.
#pragma once

#include "plan/sample.h"
#include "run/job.h"

struct trial {
    uint32_t sampled;
    uint64_t population; // cases
    int threads;
    struct projection count, core_seconds;
    bool cut_short; // cases that matter were unfinished, so both are too low and have no margin
    double mean_tally[MAX_TALLY]; // of a unit of the job's plan
};

// Ends by the deadline, or after a tenth of a second if that is later. It stops starting cases
// early enough for those in hand to finish, as a rule: dropping them would drop the slow ones. A
// stop signal fails it with EXIT_UNFINISHED.
bool run_trial(const struct job *job, double deadline, struct trial *trial, struct error *error);
