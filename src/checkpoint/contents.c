#include "checkpoint/contents.h"

#include "checkpoint/reader.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct file_reading {
    struct contents *contents;
    struct checkpoint *copy, *own; // either may be NULL
    const struct witness *witness;
};

void contents_destroy(struct contents *contents) {
    ledger_destroy(&contents->ledger);
    tdestroy(contents->note_tree, free);
    contents->note_tree = NULL;
    buffer_free(&contents->notes.buffer);
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

// Dates are written so that their order as text is their order in time.
static void widen_dates(struct contents *contents, struct short_text date) {
    if (!isdigit((unsigned char)date.text[0]))
        return;
    if (!contents->first_date.text[0] || strcmp(date.text, contents->first_date.text) < 0)
        contents->first_date = date;
    if (strcmp(date.text, contents->last_date.text) > 0)
        contents->last_date = date;
}

// False when memory is short.
static bool take_note(struct contents *contents, const char *note, bool *is_new) {
    *is_new = !tfind(note, &contents->note_tree, by_text);
    if (!*is_new)
        return true;
    char *const kept = strdup(note);
    if (!kept || !tsearch(kept, &contents->note_tree, by_text)) {
        free(kept);
        return false;
    }
    if (!bytes_append(&contents->notes, &kept, sizeof kept))
        return false;
    const struct shard shard = shard_of_note(note), last = contents->last_shard;
    contents->beyond_one_shard |=
        shard.count == 1 ||
        (last.count && (last.index != shard.index || last.count != shard.count));
    contents->last_shard = shard.count > 1 ? shard : last;
    widen_dates(contents, field_of(note, "date"));
    contents->last_run[0] = '\0';
    APPEND(contents->last_run, "%s", note);
    return true;
}

// False when memory is short.
static bool enter(struct file_reading *reading, const struct file_entry *entry, bool *is_new) {
    struct ledger *const ledger = &reading->contents->ledger;
    if (entry->kind == ENTRY_RECORD)
        return ledger_enter(ledger, &entry->record, reading->witness, is_new);
    if (entry->kind == ENTRY_NOTE)
        return take_note(reading->contents, entry->text, is_new);
    if (entry->kind == ENTRY_STRIKE)
        return ledger_strike_out(ledger, entry->record.unit, entry->id, is_new);
    struct witness *const witness = ledger_witness(ledger, entry->text);
    if (!witness)
        return false;
    *is_new = entry->kind == ENTRY_DISTRUST && !witness->distrusted;
    witness->distrusted |= *is_new;
    reading->witness = entry->kind == ENTRY_WITNESS ? witness : reading->witness;
    return true;
}

static bool take_entry(void *context, const struct file_entry *entry, struct error *error) {
    struct file_reading *const reading = context;
    struct contents *const contents = reading->contents;
    const bool is_record = entry->kind == ENTRY_RECORD;
    bool is_new;
    if (!enter(reading, entry, &is_new))
        return FAIL_MEMORY(error);
    contents->copied |= is_new && reading->copy;
    if (is_new && reading->copy &&
        !checkpoint_add(reading->copy, entry, is_record ? reading->witness : NULL, error))
        return false;
    return !is_record || !contents->on_record ||
           contents->on_record(contents->context, entry->record.unit, error);
}

static bool keep_member(void *reading, off_t start, off_t end, struct error *error) {
    return store_keep(&((struct file_reading *)reading)->own->store, start, end, error);
}

bool check_same_problem(const struct problem *problem, const char *name,
                        const struct problem *other, const char *other_name, struct error *error) {
    return same_problem(problem, other) ||
           FAIL(error, EXIT_USAGE, "%s belongs to another problem: it counts %s, and %s %s", name,
                contrast_problem(problem, other).text, other_name,
                contrast_problem(other, problem).text);
}

static bool take_plan(struct contents *contents, const struct plan *plan, const char *name,
                      struct error *error) {
    const struct plan *const known = &contents->ledger.plan;
    const char *const source = contents->plan_source.text;
    if (!has_plan(contents)) {
        APPEND(contents->plan_source.text, "%s", name);
        return ledger_create(&contents->ledger, plan, error);
    }
    if (!check_same_problem(&plan->problem, name, &known->problem, source, error))
        return false;
    return same_plan(plan, known) || FAIL(error, EXIT_USAGE,
                                          "%s is by %s and %s by %s, so their units differ; "
                                          "`sqmpi status` of both compares their results",
                                          name, describe_scheme(plan->scheme).text, source,
                                          describe_scheme(known->scheme).text);
}

bool load_own_file(struct contents *contents, struct checkpoint *checkpoint, struct error *error) {
    struct store *const store = &checkpoint->store;
    if (store->fd < 0 || store->seen.st_size == 0)
        return true;
    struct file_reading reading = {.contents = contents, .own = checkpoint};
    const struct checkpoint_visitor visitor = {&reading, take_entry, keep_member};
    struct plan plan;
    struct damage damage;
    int format;
    if (!read_checkpoint_header(store->fd, store->name.text, &plan, &format, NULL, error) ||
        !take_plan(contents, &plan, store->name.text, error) ||
        !checkpoint_begin(checkpoint, &plan, format == FORMAT_VERSION, error) ||
        !scan_checkpoint(store->fd, store->name.text, &plan, &visitor, &damage, error))
        return false;
    if (format == FORMAT_VERSION && (off_t)store->image.size == store->seen.st_size)
        store->stored = store->image.size;
    contents->damaged |= damage.torn_tail || damage.stretches;
    warn_of_damage(contents->reporter, store->name.text, &damage);
    return true;
}

static bool add_open_file(struct contents *contents, int fd, const char *path,
                          struct checkpoint *copy, struct error *error) {
    struct plan plan;
    int format;
    bool headless;
    if (read_checkpoint_header(fd, path, &plan, &format, &headless, error)) {
        if (!take_plan(contents, &plan, path, error))
            return false;
    } else if (!headless || !has_plan(contents)) {
        return false;
    }
    if (copy && !copy->store.image.size &&
        !checkpoint_begin(copy, &contents->ledger.plan, false, error))
        return false;
    struct file_reading reading = {.contents = contents, .copy = copy};
    const struct checkpoint_visitor visitor = {&reading, take_entry, NULL};
    const bool live = checkpoint_in_use(fd);
    struct damage damage;
    // If nothing in a headless file belongs here, the refusal of its header stands.
    if (!scan_checkpoint(fd, path, &contents->ledger.plan, &visitor, &damage, error) ||
        !damage.any_own)
        return false;
    damage.torn_tail &= !live; // it may be saving at this moment
    contents->live |= live;
    contents->live_workers += live ? last_workers(contents) : 0;
    warn_of_damage(contents->reporter, path, &damage);
    return true;
}

bool add_file(struct contents *contents, const char *path, struct checkpoint *copy,
              struct error *error) {
    const int fd = open_to_read(path, error);
    if (fd < 0)
        return false;
    const bool ok = add_open_file(contents, fd, path, copy, error);
    close(fd);
    return ok;
}

uint32_t last_workers(const struct contents *contents) {
    const int workers = number_field(contents->last_run, "workers", 1 << 24);
    return workers > 0 ? (uint32_t)workers : 1;
}

bool is_shard_done(const struct ledger *ledger, struct shard shard) {
    uint64_t unit = shard.index;
    while (unit < ledger->plan.units && ledger_has(ledger, (uint32_t)unit))
        unit += shard.count;
    return unit >= ledger->plan.units;
}

bool add_files(struct contents *contents, const struct file_list *files, struct checkpoint *copy,
               size_t *current, struct error *error) {
    const size_t count = file_count(files);
    bool *const has_header = calloc(count + 1, sizeof *has_header);
    bool ok = has_header || FAIL_MEMORY(error);
    struct plan plan;
    for (size_t i = 0; ok && i < count; i++)
        has_header[i] = peek_at_plan(file_at(files, i), &plan);
    for (int with_header = 1; with_header >= 0; with_header--)
        for (size_t i = 0; ok && i < count; i++) {
            if (has_header[i] != with_header || is_empty_file(file_at(files, i)))
                continue;
            if (current)
                *current = i;
            ok = add_file(contents, file_at(files, i), copy, error);
        }
    free(has_header);
    return ok &&
           (has_plan(contents) || FAIL(error, EXIT_USAGE, "%s is empty: no run has saved to it yet",
                                       count == 1 ? file_at(files, 0) : "every file"));
}
