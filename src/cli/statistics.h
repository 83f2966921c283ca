// --stats: what each rank did in a run, and how well the job used its cores.
#pragma once

#include "cli/json.h"
#include "run/master.h"

struct run_statistics {
    const struct rank_statistics *ranks; // NULL if they were not asked for
    int rank_count;
    struct ending ending;
};

// The keys by_rank and efficiency.
void describe_statistics_in_json(const struct run_statistics *run, struct json *json);

// Writes the table, which has 40 lines at most however many ranks there are. False when memory is
// short. A failure to write stays with the stream.
bool write_statistics(FILE *stream, const struct run_statistics *run);
