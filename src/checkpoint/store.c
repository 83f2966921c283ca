#include "checkpoint/store.h"

#include "base/clock.h"
#include "checkpoint/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Where locks are local to a node, two jobs may hold one file. Appending cannot write over the
// other's work, and each finds the other out by the file's size.
enum { OPEN_TO_WRITE = O_RDWR | O_APPEND | O_CLOEXEC, MOST_RESCUES = 9999 };

static bool cannot_write(const struct store *store, int cause, struct error *error) {
    return FAIL(error, EXIT_IO, "cannot write the checkpoint %s: %s", store->name.text,
                strerror(cause));
}

static bool name_is_in_use(const struct store *store, struct error *error) {
    return FAIL(error, EXIT_USAGE, "%s is in use by another running job", store->name.text);
}

// Says why the name no longer leads to what was read. The store is not used again, so it does not
// matter that opening the file a second time drops its lock.
static bool name_is_taken(const struct store *store, struct error *error) {
    const int fd = open_to_read(store->name.text, error);
    const bool in_use = fd >= 0 && checkpoint_in_use(fd);
    if (fd >= 0)
        close(fd);
    return in_use ? name_is_in_use(store, error)
                  : FAIL(error, EXIT_USAGE,
                         "%s was changed by another job or program while this one was starting, "
                         "and is left as it is; run this again",
                         store->name.text);
}

// fcntl and not flock, which some cluster file systems keep within one node. Closing any other
// descriptor of the file would drop the lock, so its owner never opens it twice. False if another
// job has the lock.
static bool lock(const struct store *store, int fd) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(fd, F_SETLK, &whole) == 0)
        return true;
    if (errno == EACCES || errno == EAGAIN)
        return false;
    report(store->reporter, WARNING, "cannot lock %s (%s); make sure that no other job uses it",
           store->name.text, strerror(errno));
    return true;
}

static bool is_named(int fd, const char *path) {
    struct stat opened, named;
    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

bool store_open(struct store *store, const char *name, const struct reporter *reporter,
                bool *in_use, struct error *error) {
    *store = (struct store){.reporter = reporter, .fd = -1};
    *in_use = false;
    APPEND(store->name.text, "%s", name);
    struct stat status;
    if (stat(name, &status) != 0)
        return true; // if there is a cause other than absence, saving will name it
    if (S_ISREG(status.st_mode))
        store->fd = open(name, OPEN_TO_WRITE);
    if (store->fd < 0) {
        store->read_only = errno;
        store->fd = open_to_read(name, error);
        if (store->fd < 0)
            return false;
    }
    // A job may have put a new file in its place between the open and the lock.
    *in_use = (store->read_only ? checkpoint_in_use(store->fd) : !lock(store, store->fd)) ||
              !is_named(store->fd, name);
    if (*in_use)
        return is_named(store->fd, name) ? name_is_in_use(store, error)
                                         : name_is_taken(store, error);
    return fstat(store->fd, &store->seen) == 0 ||
           FAIL(error, EXIT_IO, "cannot read %s: %s", name, strerror(errno));
}

bool store_keep(struct store *store, off_t start, off_t end, struct error *error) {
    struct bytes *const image = &store->image;
    if (!buffer_reserve(&image->buffer, image->size + (size_t)(end - start)))
        return FAIL_MEMORY(error);
    while (start < end) {
        const ssize_t got =
            pread(store->fd, ITEMS(*image, char) + image->size, (size_t)(end - start), start);
        if (got <= 0)
            return FAIL(error, EXIT_IO, "cannot read %s: %s", store->name.text,
                        got ? strerror(errno) : "it has been cut short");
        start += got;
        image->size += (size_t)got;
    }
    return true;
}

// The file's size if it holds nothing but the start of the image; else -1.
static off_t matching_size(const struct store *store, int fd) {
    char chunk[1 << 16];
    for (size_t at = 0;;) {
        const ssize_t got = pread(fd, chunk, sizeof chunk, (off_t)at);
        if (got == 0)
            return (off_t)at;
        if (got < 0 || at + (size_t)got > store->image.size ||
            memcmp(chunk, ITEMS(store->image, char) + at, (size_t)got) != 0)
            return -1;
        at += (size_t)got;
    }
}

static bool is_untouched(const struct store *store, bool compare) {
    struct stat now;
    if (store->fd < 0 || !is_named(store->fd, store->name.text) || fstat(store->fd, &now) != 0 ||
        now.st_size != store->seen.st_size)
        return false;
    const bool same_time = now.st_mtim.tv_sec == store->seen.st_mtim.tv_sec &&
                           now.st_mtim.tv_nsec == store->seen.st_mtim.tv_nsec;
    if (!store->stored)
        return same_time;
    return (same_time && !compare) || matching_size(store, store->fd) == (off_t)store->stored;
}

// Writes the image from `from` on, and syncs it. False with errno set on failure.
static bool write_image(const struct store *store, int fd, size_t from, struct stat *seen) {
    while (from < store->image.size) {
        const ssize_t written =
            write(fd, ITEMS(store->image, char) + from, store->image.size - from);
        if (written < 0 && errno != EINTR)
            return false;
        from += written > 0 ? (size_t)written : 0;
    }
    return fsync(fd) == 0 && fstat(fd, seen) == 0;
}

static bool append(struct store *store, struct error *error) {
    if (write_image(store, store->fd, store->stored, &store->seen)) {
        store->stored = store->image.size;
        store->seen.st_size = (off_t)store->stored; // any more is another's
        return true;
    }
    const int cause = errno;
    if (matching_size(store, store->fd) < 0 || ftruncate(store->fd, (off_t)store->stored) != 0)
        report(store->reporter, WARNING, "%s is left with a torn end, which resuming will cut off",
               store->name.text);
    return cannot_write(store, cause, error);
}

// Unlike rename, link refuses to replace a file that another job has just made. Returns an errno.
static int take_name(int fd, const char *draft, const char *path, bool replace) {
    struct stat status;
    // NFS may report a failure of either call after it has succeeded.
    if (!replace && (link(draft, path) == 0 || is_named(fd, path)))
        return 0;
    if (!replace && lstat(path, &status) == 0)
        return EEXIST;
    const int cause = rename(draft, path) == 0 ? 0 : errno;
    return cause && is_named(fd, path) ? 0 : cause;
}

// Makes the whole image appear under the name in one step. Returns an errno.
static int publish(struct store *store, bool replace) {
    const struct path path = follow_links(store->name.text);
    char draft[PATH_MAX] = "";
    const uint64_t unique = scramble((uint64_t)(wall_seconds() * 1e9) + ((uint64_t)getpid() << 40));
    if (!APPEND(draft, "%s/.sqmpi-draft-%016" PRIx64, folder_of(path.text).text, unique))
        return ENAMETOOLONG;
    const int fd = open(draft, OPEN_TO_WRITE | O_CREAT | O_EXCL, 0666);
    if (fd < 0)
        return errno;
    if (store->fd >= 0 && fchmod(fd, store->seen.st_mode & 0777) != 0)
        report(store->reporter, WARNING, "cannot keep the permissions of %s", store->name.text);
    struct stat seen;
    const int cause = !lock(store, fd) || !write_image(store, fd, 0, &seen)
                          ? errno
                          : take_name(fd, draft, path.text, replace);
    unlink(draft);
    if (cause) {
        close(fd);
        return cause;
    }
    if (store->fd >= 0)
        close(store->fd);
    store->fd = fd;
    store->seen = seen;
    store->stored = store->image.size;
    return sync_folder_of(path.text) ? 0 : errno;
}

// Whether the name leads to an empty file or an earlier copy of this one, which no job holds.
static bool name_holds_nothing_new(const struct store *store) {
    if (store->fd >= 0 && is_named(store->fd, store->name.text))
        return matching_size(store, store->fd) >= 0;
    struct error ignored;
    const int fd = open_to_read(store->name.text, &ignored);
    if (fd < 0)
        return false;
    const bool nothing_new = !checkpoint_in_use(fd) && matching_size(store, fd) >= 0;
    close(fd);
    return nothing_new;
}

static struct path rescue_name(const char *name, int number) {
    char suffix[32] = "";
    APPEND(suffix, RESCUED "%d", number);
    return name_with_suffix(name, suffix);
}

// A run that is displaced again adds a second suffix to the first.
static bool is_rescue_of(const char *name, const void *original) {
    const struct path marked = name_with_suffix(original, "/");
    const size_t stem = strcspn(marked.text, "/");
    if (strncmp(name, original, stem) != 0 || !starts_with(name + stem, RESCUED))
        return false;
    for (name += stem; starts_with(name, RESCUED); name += strspn(name, "0123456789"))
        name += strlen(RESCUED);
    return strcmp(name, marked.text + stem + 1) == 0;
}

bool list_rescued_files(const char *name, struct file_list *list, struct error *error) {
    // A folder that is missing has none, and saving will say that it is missing.
    return add_folder(list, folder_of(name).text, is_rescue_of, basename(name), error) ||
           error->code == EXIT_IO;
}

static bool move_aside(struct store *store, struct error *error) {
    const struct path name = store->name;
    int cause = EEXIST;
    for (int number = 1; cause == EEXIST && number <= MOST_RESCUES; number++) {
        store->name = rescue_name(name.text, number);
        cause = access(store->name.text, F_OK) == 0 ? EEXIST : publish(store, false);
    }
    if (cause) {
        store->name = name;
        return cannot_write(store, cause, error);
    }
    report(store->reporter, WARNING,
           "another job or program has written to %s, so this run now saves all its work in %s; "
           "`sqmpi merge` joins the two, and so does resuming",
           name.text, store->name.text);
    return true;
}

static bool write_again(struct store *store, enum save how, struct error *error) {
    const bool had_file = store->fd >= 0;
    const int cause = publish(store, name_holds_nothing_new(store));
    if (cause == EEXIST)
        return how == SAVE_OR_YIELD ? name_is_taken(store, error) : move_aside(store, error);
    if (!cause && had_file)
        report(store->reporter, WARNING,
               "%s was removed or replaced during the run, and has been written again in full",
               store->name.text);
    return !cause || cannot_write(store, cause, error);
}

bool store_save(struct store *store, enum save how, struct error *error) {
    if (store->read_only)
        return cannot_write(store, store->read_only, error);
    if (!is_untouched(store, how == SAVE_LAST))
        return write_again(store, how, error);
    if (!store->stored) {
        const int cause = publish(store, true);
        return !cause || cannot_write(store, cause, error);
    }
    if (store->stored == store->image.size)
        return true;
    // The file may have been taken away, or written to, in the meantime.
    return append(store, error) && (is_untouched(store, false) || write_again(store, how, error));
}

bool store_close(struct store *store, struct error *error) {
    const int cause = store->fd < 0 || close(store->fd) == 0 ? 0 : errno;
    store->fd = -1;
    buffer_free(&store->image.buffer);
    return !cause || (error && cannot_write(store, cause, error));
}
