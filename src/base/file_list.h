// A list of paths that grows, and the files of a folder.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Start from {0}.
struct file_list {
    struct bytes paths; // of char *, which the list owns
};

static inline size_t file_count(const struct file_list *list) {
    return ITEM_COUNT(list->paths, char *);
}

static inline const char *file_at(const struct file_list *list, size_t index) {
    return ITEMS(list->paths, char *)[index];
}

bool add_path(struct file_list *list, const char *path, struct error *error);

// Says whether a name in a folder is wanted.
typedef bool name_filter(const char *name, const void *context);

// Adds the wanted files of a folder, in order of name, with numbers in the order of their values.
// A folder that cannot be read is EXIT_IO.
bool add_folder(struct file_list *list, const char *folder, name_filter *wanted,
                const void *context, struct error *error);

void free_file_list(struct file_list *list);
