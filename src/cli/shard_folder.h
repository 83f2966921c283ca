// The one thing that the program knows of the job scripts: jobs/array.sh keeps the shards of
// NAME.ckpt.gz, or of NAME, in the folder NAME-shards until it merges them.
#pragma once

#include "base/files.h"

struct path shard_folder_of(const char *checkpoint);

// The NAME of such a folder; empty if it is not named like one.
struct path stem_of_shard_folder(const char *folder);
