#include "checkpoint/reader.h"

#include "checkpoint/format.h"
#include "checkpoint/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct scan {
    const struct checkpoint_visitor *visitor;
    struct damage *damage;
    struct plan plan;
    struct header header;
    bool foreign; // the lines being read belong to another problem
};

static bool starts_with(const char *text, const char *opening) {
    return strncmp(text, opening, strlen(opening)) == 0;
}

static bool scan_line(struct scan *scan, const char *line, struct error *error) {
    const struct checkpoint_visitor *const visitor = scan->visitor;
    struct record record;
    if (starts_with(line, "part-of "))
        scan->foreign = strcmp(line, scan->header.mark) != 0;
    else if (!scan->foreign && parse_record(&scan->plan, line, &record))
        return visitor->record(visitor->context, &record, error);
    else if (!scan->foreign && starts_with(line, "run "))
        return !visitor->note || visitor->note(visitor->context, line, error);
    else
        scan->damage->stretches++;
    return true;
}

static bool scan_member(struct scan *scan, const struct member *member, struct error *error) {
    const size_t earlier = scan->damage->stretches;
    char *const end = member->text + member->length;
    for (char *line = member->text; line < end;) {
        if (starts_with(line, CHECKPOINT_OPENING)) { // again, if files were joined by cat
            scan->foreign = !starts_with(line, scan->header.text);
            if (!scan->foreign) {
                line += strlen(scan->header.text);
                continue;
            }
        }
        char *const newline = memchr(line, '\n', (size_t)(end - line));
        if (!newline) {
            scan->damage->stretches++;
            break;
        }
        *newline = '\0';
        if (!scan_line(scan, line, error))
            return false;
        line = newline + 1;
    }
    if (scan->damage->stretches > earlier)
        scan->damage->stretches = earlier + 1;
    return true;
}

static bool refuse(int fd, const char *name, struct error *error) {
    char start[sizeof CHECKPOINT_OPENING] = "";
    const ssize_t size = pread(fd, start, sizeof start - 1, 0);
    if (size == 0)
        return FAIL(error, EXIT_USAGE, "%s is empty: no run has saved to it yet", name);
    if (starts_with(start, CHECKPOINT_OPENING))
        return FAIL(error, EXIT_USAGE, "%s is an unpacked checkpoint: gzip it again", name);
    return FAIL(error, EXIT_USAGE, "%s is not an sqmpi checkpoint%s", name,
                start[0] == 0x1F ? ", or its header is damaged" : "");
}

static bool scan_members(struct scan *scan, struct journal_reader *reader, struct member *member,
                         struct error *error) {
    while (member->found) {
        scan->damage->sound_end = member->end;
        if (!scan_member(scan, member, error) || !journal_next(reader, member, error))
            return false;
        scan->damage->stretches += member->found && member->start != scan->damage->sound_end;
    }
    scan->damage->torn_tail = member->end != scan->damage->sound_end;
    return true;
}

bool scan_checkpoint(int fd, const char *name, const struct checkpoint_visitor *visitor,
                     struct damage *damage, struct error *error) {
    *damage = (struct damage){0};
    struct scan scan = {.visitor = visitor, .damage = damage};
    struct journal_reader *const reader = journal_reader_create(fd, name);
    if (!reader)
        return FAIL_MEMORY(error);
    struct member member;
    bool ok = journal_first(reader, CHECKPOINT_OPENING, &member, error) &&
              (member.found || refuse(fd, name, error)) &&
              parse_header(member.text, name, &scan.plan, error) &&
              visitor->plan(visitor->context, &scan.plan, error);
    if (ok) {
        scan.header = format_header(&scan.plan);
        ok = scan_members(&scan, reader, &member, error);
    }
    journal_reader_destroy(reader);
    return ok;
}

void warn_of_damage(const struct reporter *reporter, const char *name,
                    const struct damage *damage) {
    if (damage->stretches)
        report(reporter, WARNING,
               "%s is damaged in %zu place%s; the units saved there count as not done", name,
               damage->stretches, damage->stretches == 1 ? "" : "s");
    if (damage->torn_tail)
        report(reporter, WARNING, "%s ends in a torn or damaged save; its units count as not done",
               name);
}

struct load {
    struct contents *contents;
    const char *name;
};

static bool load_plan(void *context, const struct plan *plan, struct error *error) {
    const struct load *const load = context;
    return ledger_create(&load->contents->ledger, plan, error);
}

static bool load_record(void *context, const struct record *record, struct error *error) {
    const struct load *const load = context;
    return ledger_enter(&load->contents->ledger, record) != ENTRY_CONFLICTING ||
           FAIL(error, EXIT_DISAGREEMENT,
                "%s has two different tallies for unit %" PRIu32
                "; `sqmpi merge -o NEW` on it keeps the other units, and NEW can be resumed",
                load->name, record->unit);
}

static bool load_note(void *context, const char *line, struct error *error) {
    (void)error;
    struct contents *const contents = ((const struct load *)context)->contents;
    contents->runs++;
    contents->last_run[0] = '\0';
    APPEND(contents->last_run, "%s", line);
    return true;
}

bool load_checkpoint(int fd, const char *name, struct contents *contents, struct error *error) {
    *contents = (struct contents){0};
    struct load load = {contents, name};
    const struct checkpoint_visitor visitor = {&load, load_plan, load_record, load_note};
    if (scan_checkpoint(fd, name, &visitor, &contents->damage, error))
        return true;
    ledger_destroy(&contents->ledger);
    return false;
}

bool checkpoint_in_use(int fd) {
    struct flock whole = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    return fcntl(fd, F_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

bool inspect_checkpoint(const char *path, const struct reporter *reporter,
                        struct contents *contents, struct error *error) {
    const int fd = open_to_read(path, error);
    if (fd < 0)
        return false;
    const bool live = checkpoint_in_use(fd), loaded = load_checkpoint(fd, path, contents, error);
    close(fd);
    contents->live = live;
    contents->damage.torn_tail &= !live; // it may be saving at this moment
    if (loaded)
        warn_of_damage(reporter, path, &contents->damage);
    return loaded;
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
