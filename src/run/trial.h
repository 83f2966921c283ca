// Times a random sample of a problem's cases on this process's threads, to forecast the whole run.
#pragma once

#include "plan/sample.h"
#include "run/job.h"

struct trial {
    uint32_t sampled, population; // cases, or groups of them if there are over 2^30
    int threads;
    struct projection count, core_seconds;
    double mean_tally[MAX_TALLY]; // of a unit of the job's plan
};

// Starts no case after the deadline, but waits for those in hand: dropping them would drop the
// slow ones. A stop signal fails it with EXIT_UNFINISHED.
bool run_trial(const struct job *job, double deadline, struct trial *trial, struct error *error);
