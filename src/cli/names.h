// The names of checkpoints, and the files that belong with one.
#pragma once

#include "base/files.h"
#include "cli/cli.h"

// Empty for none.
struct path checkpoint_name(const struct options *options, const struct problem *problem);

// The scheme that other shards of the same run have begun with; it has no method if there are none.
// A later release may prefer another method, and shards by different methods cannot be merged.
struct scheme scheme_of_other_shards(const struct options *options, const struct problem *problem,
                                     const char *checkpoint);

// Start from {0}.
struct file_list {
    struct bytes paths; // pointers
    size_t count;
};

// A folder stands for the checkpoints in it, and so does the name of a file that an array will make
// from its folder of shards.
bool list_checkpoints(const char *const *operands, struct file_list *list, struct error *error);
void free_file_list(struct file_list *list);

// "1, 2, 5-9 and 30 more": the shards, out of `count`, that are done, or those that are not. Gives
// how many they are.
uint32_t name_shards(const struct ledger *ledger, uint32_t count, bool done, struct phrase *names);
