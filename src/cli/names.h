// The names of checkpoints, and the files that belong with one.
#pragma once

#include "base/file_list.h"
#include "base/files.h"
#include "cli/cli.h"

#define VERIFIED "-verified" // in the name of the file where `verify` saves what it recomputes

// Empty for none.
struct path checkpoint_name(const struct options *options, const struct problem *problem);

// Whether sqmpi, or a job script, might give this name to a checkpoint of the problem or to its
// folder of shards. The file's header has the last word.
bool is_default_name(const char *name, const struct problem *problem);

// Whether such a name is a shard's, or a rescued or verified file's, which may hold only part of a
// count.
bool is_part_name(const char *name);

// The scheme that other shards of the same run have begun with; it has no method if there are none.
// A later release may prefer another method, and shards by different methods cannot be merged.
struct scheme scheme_of_other_shards(const struct options *options, const struct problem *problem,
                                     const char *checkpoint);

// A folder stands for the checkpoints in it, and so does the name of a file that an array will make
// from its folder of shards.
bool list_checkpoints(const char *const *operands, struct file_list *list, struct error *error);

// "1, 2, 5-9 and 30 more": the shards, out of `count`, that are done, or those that are not. Gives
// how many they are.
uint32_t name_shards(const struct ledger *ledger, uint32_t count, bool done, struct phrase *names);
