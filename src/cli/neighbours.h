// Finds the other plans of a problem that lie beside a checkpoint under their default names, and
// tells the user how a result stands against them.
#pragma once

#include "cli/cli.h"
#include "proof/comparison.h"

// Adds the finished plans in a folder to a comparison that has a plan already. They may be whole
// files or sets of shards. Those of the `known` plans are passed over. An array's folder of shards
// stands for the folder around it too.
bool compare_with_folder(const struct cli *cli, struct comparison *comparison, const char *folder,
                         const struct plan *known, size_t known_count, struct error *error);

// Compares a result with the plans beside its checkpoint, and sets its `agreement`. The checkpoint
// is "" if there is none. A run also looks in the current folder, where default names are.
bool compare_with_neighbours(const struct cli *cli, struct result *result, const char *checkpoint,
                             bool is_run, struct comparison *comparison, struct error *error);

// Fails with EXIT_DISAGREEMENT if the plans differ. It names both, and says what to do.
bool refuse_differing_plans(const struct comparison *comparison, struct error *error);

// Says on stderr what has confirmed a complete result, if anything.
void announce_agreement(const struct cli *cli, const struct comparison *comparison);
