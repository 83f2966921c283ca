// Finds the other countings of a problem that lie beside a checkpoint under their default names,
// and holds a result against them.
#pragma once

#include "base/file_list.h"
#include "cli/cli.h"
#include "proof/comparison.h"

// The checkpoints that a command has read already, and the finished plans that they hold.
struct own_files {
    const struct file_list *files;
    const struct plan *plans;
    size_t plan_count;
    bool is_run; // a run also looks in the current folder, where default names are
};

// Adds what lies beside those files to a comparison that has a plan already. Another finished plan,
// whole or in shards, may agree or differ. Other files of one's own plan, like those of `verify`,
// can only differ. An array's folder of shards stands for the folder around it too.
bool compare_beside(const struct cli *cli, struct comparison *comparison,
                    const struct own_files *own, struct error *error);

// Does that for one result, and sets its `agreement`. The checkpoint is "" if there is none.
// `inputs` are the files that it was merged from, or NULL.
bool compare_with_neighbours(const struct cli *cli, struct result *result, const char *checkpoint,
                             const struct file_list *inputs, bool is_run,
                             struct comparison *comparison, struct error *error);
