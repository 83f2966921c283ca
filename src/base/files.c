#include "base/files.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct path folder_of(const char *path) {
    struct path folder = {0};
    const char *const slash = strrchr(path, '/');
    if (slash)
        APPEND(folder.text, "%.*s", slash == path ? 1 : (int)(slash - path), path);
    else
        APPEND(folder.text, ".");
    return folder;
}

struct path path_in(const char *folder, const char *name) {
    struct path path = {0};
    if (strcmp(folder, ".") != 0)
        APPEND(path.text, "%s%s", folder, ends_with(folder, "/") ? "" : "/");
    APPEND(path.text, "%s", name);
    return path;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_empty_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

struct path follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    struct path at = {0};
    APPEND(at.text, "%s", path);
    for (int i = 0; i < MOST_LINKS; i++) {
        struct path target = {0};
        if (readlink(at.text, target.text, sizeof target.text - 1) <= 0)
            break;
        if (target.text[0] == '/') {
            at = target;
        } else {
            at = folder_of(at.text);
            APPEND(at.text, "/%s", target.text);
        }
    }
    return at;
}

static bool same_inode(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool same_file(const char *a, const char *b) {
    const struct path first = follow_links(a), second = follow_links(b);
    return same_inode(a, b) ||
           (strcmp(basename(first.text), basename(second.text)) == 0 &&
            same_inode(folder_of(first.text).text, folder_of(second.text).text));
}

bool sync_folder_of(const char *path) {
    const int fd = open(folder_of(path).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return errno == EACCES; // a folder may be writable and not readable
    // Some file systems cannot sync a folder, and have no need to.
    const int cause = fsync(fd) == 0 || errno == EINVAL ? 0 : errno;
    close(fd);
    errno = cause;
    return cause == 0;
}
