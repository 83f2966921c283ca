// How a result is shown.
#pragma once

#include "cli/json.h"
#include "cli/output.h"
#include "plan/sample.h"
#include "proof/result.h"

// The keys that every JSON object about a problem has, and those with the keys of a plan.
void describe_problem_in_json(const struct problem *problem, struct json *json);
void describe_plan_in_json(const struct plan *plan, struct json *json);

// The keys of a complete result: its count, and how that stands against the published one.
void describe_answer_in_json(const struct result *result, struct json *json);

// The keys that every JSON object about a count has, and those of its answer if it has one.
void describe_in_json(const struct result *result, struct json *json);

// The rows of all four conflict triangles.
void describe_rows_in_json(const struct result *result, struct json *json);

// Refuses a --format that is not one for conflicts.
bool check_row_format(const struct options *options, struct error *error);

// Where row n of a conflict triangle starts in its b-file.
static inline int first_index_of_row(int n) { return n * (n + 1) / 2; }

// Prints a result as text; `in_range` gives the form for one of many. It prints nothing of one that
// is unfinished, or that another plan or the published count contradicts.
bool print_result(struct cli *cli, const struct result *result, bool in_range, struct error *error);

// Says on stderr how a result stands against what is published. A contradiction fails.
bool announce_verdict(const struct cli *cli, const struct result *result, struct error *error);

// Fails with EXIT_DISAGREEMENT, and says what to do, if any unit of a checkpoint is in dispute.
// The name is NULL for several files that were read together.
bool refuse_disputes(const struct totals *totals, const char *checkpoint, struct error *error);

// "2.883e+12 +/- 0.4% (95% confidence)".
struct short_text describe_projection(struct projection projection);
