#include "checkpoint/writer.h"

#include "base/clock.h"
#include "base/files.h"
#include "checkpoint/format.h"
#include "checkpoint/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Damage costs a whole member, so members are kept small.
enum { MEMBER_TEXT = 32 * 1024 };

static bool cannot_write(const struct checkpoint *checkpoint, int cause, struct error *error) {
    return FAIL(error, EXIT_IO, "cannot write the checkpoint %s: %s", checkpoint->name,
                strerror(cause));
}

static bool in_use(const struct checkpoint *checkpoint, struct error *error) {
    return FAIL(error, EXIT_USAGE, "%s is in use by another running job", checkpoint->name);
}

// fcntl and not flock, which some cluster file systems keep within one node. Closing any other
// descriptor of the file would drop the lock, so its owner never opens it twice.
static bool lock(const struct checkpoint *checkpoint, struct error *error) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(checkpoint->fd, F_SETLK, &whole) == 0)
        return true;
    if (errno == EACCES || errno == EAGAIN)
        return in_use(checkpoint, error);
    report(checkpoint->reporter, WARNING,
           "cannot lock %s (%s); make sure that no other job uses it", checkpoint->name,
           strerror(errno));
    return true;
}

static bool is_named(int fd, const char *path) {
    struct stat opened, named;
    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

bool checkpoint_open(struct checkpoint *checkpoint, const char *name,
                     const struct reporter *reporter, struct error *error) {
    *checkpoint = (struct checkpoint){.name = name, .reporter = reporter, .fd = -1};
    struct stat status;
    if (stat(name, &status) != 0)
        return true; // if there is a cause other than absence, saving will name it
    if (S_ISREG(status.st_mode))
        checkpoint->fd = open(name, O_RDWR | O_CLOEXEC);
    if (checkpoint->fd < 0) {
        checkpoint->read_only = errno;
        checkpoint->fd = open_to_read(name, error);
        if (checkpoint->fd < 0)
            return false;
    } else if (!lock(checkpoint, error)) {
        return false;
    }
    // A job may have put a new file in its place between the open and the lock.
    if (!is_named(checkpoint->fd, name) || checkpoint_in_use(checkpoint->fd))
        return in_use(checkpoint, error);
    checkpoint->size = lseek(checkpoint->fd, 0, SEEK_END);
    return checkpoint->size >= 0 ||
           FAIL(error, EXIT_IO, "cannot read %s: %s", name, strerror(errno));
}

// Appends unsaved lines, without syncing and without forgetting them.
static bool append_lines(int fd, off_t *end, const struct plan *plan, const struct bytes *lines) {
    const struct header header = format_header(plan);
    char text[sizeof header.mark + MEMBER_TEXT + LONGEST_RECORD];
    char *const body = stpcpy(stpcpy(text, header.mark), "\n");
    const char *const all = lines->buffer.data;
    for (size_t from = 0, to; from < lines->size; from = to) {
        to = lines->size - from < MEMBER_TEXT ? lines->size : from + MEMBER_TEXT;
        while (all[to - 1] != '\n')
            to++;
        memcpy(body, all + from, to - from);
        if (!journal_append(fd, end, text, (size_t)(body - text) + to - from))
            return false;
    }
    return true;
}

static bool flush(struct checkpoint *checkpoint, bool sync, struct error *error) {
    off_t end = checkpoint->size;
    if (append_lines(checkpoint->fd, &end, &checkpoint->plan, &checkpoint->unsaved) &&
        (!sync || fsync(checkpoint->fd) == 0)) {
        checkpoint->size = end;
        checkpoint->unsaved.size = 0;
        return true;
    }
    const int cause = errno;
    if (ftruncate(checkpoint->fd, checkpoint->size) != 0)
        report(checkpoint->reporter, WARNING,
               "%s is left with a torn end, which resuming will cut off", checkpoint->name);
    return cannot_write(checkpoint, cause, error);
}

static bool add_line(struct checkpoint *checkpoint, const char *line, size_t length,
                     struct error *error) {
    if (!bytes_append(&checkpoint->unsaved, line, length))
        return FAIL_MEMORY(error);
    // A draft takes a whole checkpoint, which need not wait in memory.
    return !checkpoint->draft[0] || checkpoint->unsaved.size < MEMBER_TEXT ||
           flush(checkpoint, false, error);
}

bool checkpoint_add_record(struct checkpoint *checkpoint, const struct record *record,
                           struct error *error) {
    char line[LONGEST_RECORD];
    return add_line(checkpoint, line, format_record(&checkpoint->plan, record, line), error);
}

bool checkpoint_add_note(struct checkpoint *checkpoint, const char *note, struct error *error) {
    char line[1024] = "";
    APPEND(line, "%.1000s\n", note);
    return add_line(checkpoint, line, strlen(line), error);
}

bool checkpoint_draft(struct checkpoint *draft, const struct checkpoint *old, struct error *error) {
    *draft = (struct checkpoint){
        .name = old->name, .reporter = old->reporter, .plan = old->plan, .fd = -1};
    if (old->read_only)
        return cannot_write(old, old->read_only, error);
    char path[PATH_MAX] = "";
    const uint64_t unique = scramble((uint64_t)(wall_seconds() * 1e9) + ((uint64_t)getpid() << 40));
    if (!APPEND(path, "%s/.sqmpi-draft-%016" PRIx64, folder_of(follow_links(old->name).text).text,
                unique))
        return cannot_write(old, ENAMETOOLONG, error);
    draft->fd = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (draft->fd < 0)
        return cannot_write(old, errno, error);
    APPEND(draft->draft, "%s", path);
    struct stat status;
    if (old->fd >= 0 && fstat(old->fd, &status) == 0 &&
        fchmod(draft->fd, status.st_mode & 0777) != 0)
        report(old->reporter, WARNING, "cannot keep the permissions of %s", old->name);
    const struct header header = format_header(&draft->plan);
    return lock(draft, error) &&
           (journal_append(draft->fd, &draft->size, header.text, strlen(header.text)) ||
            cannot_write(old, errno, error));
}

// Unlike rename, link refuses to replace a file that another job has just made.
static bool take_name(const struct checkpoint *draft, const char *path, bool replace,
                      struct error *error) {
    if (!replace) {
        // NFS may report a failure of either call after it has succeeded.
        if (link(draft->draft, path) == 0 || is_named(draft->fd, path)) {
            unlink(draft->draft);
            return true;
        }
        if (access(path, F_OK) == 0)
            return in_use(draft, error);
    }
    const int cause = rename(draft->draft, path) == 0 ? 0 : errno;
    return !cause || is_named(draft->fd, path) || cannot_write(draft, cause, error);
}

bool checkpoint_publish(struct checkpoint *draft, struct checkpoint *old, struct error *error) {
    const struct path path = follow_links(old->name);
    if (!flush(draft, true, error) || !take_name(draft, path.text, old->fd >= 0, error))
        return false;
    if (old->fd >= 0)
        close(old->fd);
    old->fd = draft->fd;
    old->size = draft->size;
    draft->fd = -1;
    draft->draft[0] = '\0';
    return sync_folder_of(path.text) || cannot_write(old, errno, error);
}

bool checkpoint_save(struct checkpoint *checkpoint, struct error *error) {
    if (checkpoint->read_only)
        return cannot_write(checkpoint, checkpoint->read_only, error);
    if (checkpoint->size == 0) {
        struct checkpoint draft;
        const bool created = checkpoint_draft(&draft, checkpoint, error) &&
                             checkpoint_publish(&draft, checkpoint, error);
        checkpoint_close(&draft, NULL);
        if (!created)
            return false;
    }
    return checkpoint->unsaved.size == 0 || flush(checkpoint, true, error);
}

static bool accept_plan(void *draft, const struct plan *plan, struct error *error) {
    (void)draft, (void)plan, (void)error;
    return true;
}

static bool copy_record(void *draft, const struct record *record, struct error *error) {
    return checkpoint_add_record(draft, record, error);
}

static bool copy_note(void *draft, const char *line, struct error *error) {
    return checkpoint_add_note(draft, line, error);
}

bool checkpoint_repair(struct checkpoint *checkpoint, const struct damage *damage,
                       struct error *error) {
    if (!damage->stretches && !damage->torn_tail)
        return true;
    if (checkpoint->read_only)
        return cannot_write(checkpoint, checkpoint->read_only, error);
    if (!damage->stretches) {
        checkpoint->size = damage->sound_end;
        return ftruncate(checkpoint->fd, checkpoint->size) == 0 ||
               cannot_write(checkpoint, errno, error);
    }
    struct checkpoint draft;
    struct damage again;
    const struct checkpoint_visitor copier = {&draft, accept_plan, copy_record, copy_note};
    const bool ok = checkpoint_draft(&draft, checkpoint, error) &&
                    scan_checkpoint(checkpoint->fd, checkpoint->name, &copier, &again, error) &&
                    checkpoint_publish(&draft, checkpoint, error);
    checkpoint_close(&draft, NULL);
    return ok;
}

bool checkpoint_close(struct checkpoint *checkpoint, struct error *error) {
    if (checkpoint->draft[0])
        unlink(checkpoint->draft);
    const int cause = checkpoint->fd < 0 || close(checkpoint->fd) == 0 ? 0 : errno;
    checkpoint->fd = -1;
    buffer_free(&checkpoint->unsaved.buffer);
    return !cause || (error && cannot_write(checkpoint, cause, error));
}
