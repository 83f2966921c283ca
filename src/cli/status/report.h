// What `sqmpi status` has found out about some checkpoints of one problem, plan by plan.
#pragma once

#include "checkpoint/contents.h"
#include "cli/cli.h"
#include "plan/sample.h"
#include "proof/comparison.h"
#include "proof/evidence.h"

// All the files of one plan, taken together.
struct plan_status {
    struct path name; // the first of the files, or the one operand that stood for them all
    size_t files;
    struct contents contents;
    struct result result;
    struct evidence evidence;
    struct bytes hosts;            // of struct host_share
    struct bytes commits, kernels; // of struct short_text, each once, in order

    // Why its result cannot be right, or which unit is disputed. The code is EXIT_DONE if neither.
    struct error fault;
    struct phrase verdict; // once complete: how it stands against the published count

    // What the files are to hold: one shard's units, or all.
    struct shard share;
    uint32_t share_units, share_done;

    // The forecast, if has_forecast.
    double core_seconds_left, workers;
    struct projection count;
};

static inline bool has_forecast(const struct plan_status *status) {
    return !status->result.complete && status->result.totals.units_done > 0;
}

// Start from {0}, and destroy it even after a failure.
struct status_report {
    struct plan_status *plans;
    size_t plan_count;
    struct comparison comparison; // of those, and of the finished plans beside them
};

// Reads the files and folders that the command names.
bool gather_report(const struct cli *cli, struct status_report *report, struct error *error);
void destroy_report(struct status_report *report);

bool print_report(struct cli *cli, const struct status_report *report, struct error *error);
bool print_report_in_json(struct cli *cli, const struct status_report *report, struct error *error);
