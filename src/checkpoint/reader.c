#include "checkpoint/reader.h"

#include "checkpoint/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Given a header's first line, reads the other two.
static bool take_header(struct journal_reader *reader, char *line, struct header *header,
                        struct error *error) {
    *header = (struct header){0};
    for (int i = 0; i < 3 && line; i++) {
        APPEND(header->text, "%s\n", line);
        if (i < 2 && !journal_line(reader, &line, error))
            return false;
    }
    return true;
}

static bool refuse(int fd, const char *name, struct error *error) {
    char start[sizeof CHECKPOINT_OPENING] = "";
    const ssize_t size = pread(fd, start, sizeof start - 1, 0);
    if (size == 0)
        return FAIL(error, EXIT_USAGE, "%s is empty: no run has saved to it yet", name);
    if (starts_with(start, CHECKPOINT_OPENING))
        return FAIL(error, EXIT_USAGE, "%s is an unpacked checkpoint: gzip it again", name);
    return FAIL(error, EXIT_USAGE,
                "%s is not an sqmpi checkpoint, or its header is damaged. If it was one, run the "
                "same count with `--checkpoint NEW --max-time 0s`; `sqmpi merge -o NEW` on this "
                "file then recovers its units",
                name);
}

bool read_checkpoint_header(int fd, const char *name, struct plan *plan, int *format,
                            bool *headless, struct error *error) {
    struct journal_reader *const reader = journal_reader_create(fd, name);
    if (!reader)
        return FAIL_MEMORY(error);
    struct member member;
    struct header header;
    char *line;
    const bool read = journal_first(reader, CHECKPOINT_OPENING, &member, error) &&
                      (!member.found || (journal_line(reader, &line, error) &&
                                         take_header(reader, line, &header, error)));
    journal_reader_destroy(reader);
    if (headless)
        *headless = read && !member.found;
    return read && (member.found && starts_with(header.text, CHECKPOINT_OPENING)
                        ? parse_header(header.text, name, plan, format, error)
                        : refuse(fd, name, error));
}

bool peek_at_plan(const char *path, struct plan *plan) {
    struct error ignored;
    const int fd = open_to_read(path, &ignored);
    if (fd < 0)
        return false;
    int format;
    const bool found = read_checkpoint_header(fd, path, plan, &format, NULL, &ignored);
    close(fd);
    return found;
}

struct scan {
    struct journal_reader *reader;
    const struct plan *plan;
    const struct checkpoint_visitor *visitor;
    struct damage *damage;
    struct header headers[FORMAT_VERSION]; // a file may have members of every format
    bool own;                              // the lines being read belong to the plan
};

static bool forget_witness(const struct scan *scan, struct error *error) {
    const struct file_entry nobody = {.kind = ENTRY_WITNESS, .text = UNKNOWN_WITNESS};
    return scan->visitor->entry(scan->visitor->context, &nobody, error);
}

// A header, which comes again in files that were joined by cat, or a mark.
static bool scan_heading(struct scan *scan, char *line, struct error *error) {
    struct header found = {0};
    if (starts_with(line, "part-of "))
        APPEND(found.mark, "%s", line);
    else if (!take_header(scan->reader, line, &found, error))
        return false;
    scan->own = false;
    for (int i = 0; i < FORMAT_VERSION; i++)
        scan->own |= strcmp(found.mark, scan->headers[i].mark) == 0 ||
                     strcmp(found.text, scan->headers[i].text) == 0;
    scan->damage->any_own |= scan->own;
    scan->damage->foreign |= !scan->own;
    return forget_witness(scan, error);
}

static bool scan_member(struct scan *scan, struct error *error) {
    bool ok = forget_witness(scan, error), garbled = false;
    for (char *line; ok && (ok = journal_line(scan->reader, &line, error)) && line;) {
        struct file_entry entry;
        if (scan->own && parse_entry(scan->plan, line, &entry))
            ok = scan->visitor->entry(scan->visitor->context, &entry, error);
        else if (starts_with(line, "part-of ") || starts_with(line, CHECKPOINT_OPENING))
            ok = scan_heading(scan, line, error);
        else
            garbled |= scan->own;
    }
    scan->damage->stretches += garbled;
    return ok;
}

static bool scan_members(struct scan *scan, struct error *error) {
    const struct checkpoint_visitor *const visitor = scan->visitor;
    for (struct member member = {0};;) {
        const off_t sound_end = member.end;
        if (!journal_next(scan->reader, &member, error))
            return false;
        if (!member.found) {
            scan->damage->torn_tail = member.end != sound_end;
            return true;
        }
        scan->damage->stretches += member.start != sound_end;
        if (!scan_member(scan, error) ||
            (visitor->member &&
             !visitor->member(visitor->context, member.start, member.end, error)))
            return false;
    }
}

bool scan_checkpoint(int fd, const char *name, const struct plan *plan,
                     const struct checkpoint_visitor *visitor, struct damage *damage,
                     struct error *error) {
    *damage = (struct damage){0};
    struct scan scan = {.reader = journal_reader_create(fd, name),
                        .plan = plan,
                        .visitor = visitor,
                        .damage = damage};
    if (!scan.reader)
        return FAIL_MEMORY(error);
    for (int i = 0; i < FORMAT_VERSION; i++)
        scan.headers[i] = format_header(plan, i + 1);
    const bool ok = scan_members(&scan, error);
    journal_reader_destroy(scan.reader);
    return ok;
}

void warn_of_damage(const struct reporter *reporter, const char *name,
                    const struct damage *damage) {
    if (damage->stretches)
        report(reporter, WARNING,
               "%s is damaged in %zu place%s; the units saved there count as not done", name,
               damage->stretches, damage->stretches == 1 ? "" : "s");
    if (damage->foreign)
        report(reporter, WARNING, "%s also holds another problem's records, which are left alone",
               name);
    if (damage->torn_tail)
        report(reporter, WARNING, "%s ends in a torn or damaged save; its units count as not done",
               name);
}

bool checkpoint_in_use(int fd) {
    struct flock whole = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    return fcntl(fd, F_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

int open_to_read(const char *path, struct error *error) {
    // O_NONBLOCK, or a named pipe would hang the open.
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        return fd;
    if (fd < 0) {
        set_error(error, errno == ENOENT || errno == ENOTDIR ? EXIT_USAGE : EXIT_IO,
                  "cannot open %s: %s", path, strerror(errno));
    } else {
        set_error(error, EXIT_USAGE, "%s is not a checkpoint: it is not a regular file", path);
        close(fd);
    }
    return -1;
}
