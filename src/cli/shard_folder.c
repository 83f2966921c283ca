#include "cli/shard_folder.h"

#include "checkpoint/format.h"

#include <string.h>

#define FOLDER_ENDING "-shards"

static struct path without_ending(const char *name, const char *ending) {
    struct path path = {0};
    APPEND(path.text, "%.*s", (int)(strlen(name) - (ends_with(name, ending) ? strlen(ending) : 0)),
           name);
    return path;
}

struct path shard_folder_of(const char *checkpoint) {
    struct path folder = without_ending(checkpoint, CHECKPOINT_ENDING);
    APPEND(folder.text, FOLDER_ENDING);
    return folder;
}

struct path stem_of_shard_folder(const char *folder) {
    return ends_with(folder, FOLDER_ENDING) ? without_ending(folder, FOLDER_ENDING)
                                            : (struct path){0};
}
