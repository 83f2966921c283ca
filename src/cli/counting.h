// What the commands that count have in common: checkpoint names, ranges, and telling how it went.
#pragma once

#include "cli/names.h"
#include "cli/neighbours.h"
#include "cli/result.h"

// One problem's run.
struct counted {
    struct run_outcome outcome;
    struct result result;
    struct comparison comparison;
    bool has_result; // complete or not; it may be there though the run failed
};

// Refuses options about checkpoints that do not go together, or with the range.
bool check_checkpoint_options(const struct options *options, struct range range,
                              struct error *error);

// The same, and a method that cannot do the whole range.
bool check_counting_options(const struct cli *cli, struct range range,
                            const struct question *question, struct error *error);

// Gives NULL if the choice is left open.
bool choose_method(const struct options *options, const struct problem *problem,
                   const struct method **method, struct error *error);

// The scheme that a new count takes: by --method if that can answer the problem, and else by the
// fastest. `classes` makes two counts, and its --method may suit only one of them.
struct scheme scheme_for_new_count(const struct options *options, const struct problem *problem);

// When --max-time runs out, by wall_seconds().
double deadline(const struct cli *cli);

// The parts of a request that the options settle for any run. It has no checkpoint.
struct run_request request_from_options(const struct cli *cli);

// Says on stderr how far a stopped run came, and the command that goes on with it.
void tell_how_to_resume(const struct cli *cli, const struct run_outcome *outcome);

// With --stats, these write a run's table to stderr, and add its keys to an object.
void show_statistics(const struct cli *cli, const struct run_outcome *outcome);
void add_statistics_to_json(const struct cli *cli, const struct run_outcome *outcome,
                            struct json *json);

// What --dry-run prints. `units_left` may cover more than the outcome.
bool print_dry_run(struct cli *cli, const struct run_outcome *outcome, const char *checkpoint,
                   uint64_t units_left, struct error *error);

// Runs a problem to its end, or to a stop, which fails with EXIT_UNFINISHED. It also fails if a
// finished plan beside it has another result. Prints no result. Whatever happens, the caller frees
// the outcome's statistics.
bool count_problem(struct cli *cli, const struct problem *problem, struct counted *counted,
                   struct error *error);

// The keys of describe_in_json, and those of the run.
void describe_run_in_json(const struct cli *cli, const struct counted *counted, struct json *json);

// Says on stderr what a finished run or shard took. Fails if its count contradicts the published
// one.
bool summarise(const struct cli *cli, const struct counted *counted, struct error *error);

// Counts and prints each problem of the range.
bool count_range(struct cli *cli, struct range range, const struct question *question,
                 struct error *error);
