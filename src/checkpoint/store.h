// Keeps a block of bytes on disk under a name, whatever happens to the file meanwhile.
//
// The block, or *image*, only grows, and all of it stays in memory. A save normally appends what is
// new. But it first makes sure that the name still leads to the file that it wrote, and that nobody
// else has written to it. If not, it writes the whole block again.
#pragma once

#include "base/file_list.h"
#include "base/files.h"

#include <sys/stat.h>

struct store {
    struct path name; // it becomes a rescue name if another program's file takes the first
    const struct reporter *reporter;
    struct bytes image;
    size_t stored; // how many of the image's bytes the file holds; zero if it must be written anew
    int fd;        // -1 while there is no file; locked unless it is read-only
    int read_only; // the errno that refused writing, or zero
    struct stat seen; // the file's size and time when this store last read or wrote it
};

// Opens and locks the file if there is one, and changes nothing. `in_use` says whether it failed
// because another job holds it. Close it even after a failure.
bool store_open(struct store *store, const char *name, const struct reporter *reporter,
                bool *in_use, struct error *error);

// Adds a part of the open file to the image.
bool store_keep(struct store *store, off_t start, off_t end, struct error *error);

enum save {
    SAVE_OR_YIELD, // if another's file has taken the name, fail with EXIT_USAGE
    SAVE_ANYWHERE, // in that case, move to the first free rescue name
    SAVE_LAST,     // the same, and compare every byte of the file first
};

// Puts the whole image on disk. A failure forgets nothing, and leaves the file as it was.
bool store_save(struct store *store, enum save how, struct error *error);

// Once another's file has taken its name, a run adds this and a number to it.
#define RESCUED "-rescued-"

// Adds every such file that lies beside the name, whatever its number.
bool list_rescued_files(const char *name, struct file_list *list, struct error *error);

// Closes the file. Some file systems report a full quota only here. `error` may be NULL.
bool store_close(struct store *store, struct error *error);
