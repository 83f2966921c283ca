// What a set of finished units comes to, and how that is shown.
#pragma once

#include "cli/json.h"
#include "cli/output.h"

struct result {
    struct plan plan;
    struct totals totals;
    struct short_text isa;
    bool complete;
    u128 answer[MAX_TALLY]; // once complete
    u128 count;             // once complete: the number of placements
};

// Fails if the units are complete and cannot be right.
bool make_result(const struct plan *plan, const struct totals *totals, const char *isa,
                 struct result *result, struct error *error);

void describe_problem_in_json(const struct problem *problem, struct json *json);

// The keys that every JSON object about a count has.
void describe_in_json(const struct result *result, struct json *json);

// The rows of all four conflict triangles.
void describe_rows_in_json(const struct result *result, struct json *json);

// Refuses a --format that is not one for conflicts.
bool check_row_format(const struct options *options, struct error *error);

// Prints a complete result as text. `in_range` gives the form for one of many.
bool print_result(struct cli *cli, const struct result *result, bool in_range, struct error *error);

// Holds a complete result against what is published, and says how it stands. A contradiction fails.
bool judge_result(const struct result *result, struct short_text *verdict, struct error *error);

// The same for any result, on stderr.
bool announce_verdict(const struct cli *cli, const struct result *result, struct error *error);

// "2.883e+12 +/- 0.4% (95% confidence)".
struct short_text describe_projection(struct projection projection);
