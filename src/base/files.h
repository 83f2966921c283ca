// Paths and folders.
#pragma once

#include <limits.h>
#include <stdbool.h>

struct path {
    char text[PATH_MAX];
};

struct path folder_of(const char *path);

// The path of a name in a folder. In the folder "." it is the bare name.
struct path path_in(const char *folder, const char *name);

bool is_folder(const char *path);

// Whether it is a regular file with nothing in it.
bool is_empty_file(const char *path);

// Where a chain of symbolic links ends, whether or not a file is there.
struct path follow_links(const char *path);

// Whether two names lead to one file, or would once it is created.
bool same_file(const char *a, const char *b);

// Makes a new name survive a crash. False with errno set on failure.
bool sync_folder_of(const char *path);
