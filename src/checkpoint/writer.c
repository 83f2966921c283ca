#include "checkpoint/writer.h"

#include "checkpoint/journal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Damage costs a whole member, so members are kept small. Each names its witnesses afresh.
enum { MEMBER_TEXT = 32 * 1024, MOST_WAITING = 16 * MEMBER_TEXT };

// Where a line that waits to be saved lies in the text of all such lines.
struct line_place {
    size_t order; // notes, then each witness's records, then what strikes any of them out
    const struct witness *witness;
    size_t start, length;
};

bool checkpoint_begin(struct checkpoint *checkpoint, const struct plan *plan, bool has_header,
                      struct error *error) {
    checkpoint->plan = *plan;
    const struct header header = format_header(plan, FORMAT_VERSION);
    return has_header ||
           journal_append(&checkpoint->store.image, header.text, strlen(header.text)) ||
           FAIL_MEMORY(error);
}

static int by_order(const void *first, const void *second) {
    const struct line_place *const a = first, *const b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->start < b->start ? -1 : a->start > b->start;
}

// Sorts the waiting lines, so that each witness is named once, and compresses them into members.
static bool seal_lines(struct checkpoint *checkpoint, struct error *error) {
    struct line_place *const places = ITEMS(checkpoint->line_places, struct line_place);
    const size_t count = ITEM_COUNT(checkpoint->line_places, struct line_place);
    if (count)
        qsort(places, count, sizeof *places, by_order);
    const struct header header = format_header(&checkpoint->plan, FORMAT_VERSION);
    char text[sizeof header.mark + MEMBER_TEXT + 2 * LONGEST_RECORD];
    char *const body = stpcpy(stpcpy(text, header.mark), "\n");
    struct file_entry by = {.kind = ENTRY_WITNESS};
    for (size_t i = 0; i < count;) {
        char *to = body;
        for (by.text = NULL; i < count && to - body < MEMBER_TEXT; i++) {
            if (places[i].witness && places[i].witness->text != by.text) {
                by.text = places[i].witness->text;
                to += format_entry(&checkpoint->plan, &by, to);
            }
            to = mempcpy(to, ITEMS(checkpoint->lines, char) + places[i].start, places[i].length);
        }
        if (!journal_append(&checkpoint->store.image, text, (size_t)(to - text)))
            return FAIL_MEMORY(error);
    }
    checkpoint->lines.size = checkpoint->line_places.size = 0;
    return true;
}

static size_t order_of(const struct file_entry *entry, const struct witness *witness) {
    if (witness)
        return 1 + witness->number;
    return entry->kind == ENTRY_NOTE ? 0 : SIZE_MAX;
}

bool checkpoint_add(struct checkpoint *checkpoint, const struct file_entry *entry,
                    const struct witness *witness, struct error *error) {
    assert(entry->kind != ENTRY_WITNESS && (entry->kind == ENTRY_RECORD) == (witness != NULL));
    char line[LONGEST_RECORD];
    const struct line_place place = {order_of(entry, witness), witness, checkpoint->lines.size,
                                     format_entry(&checkpoint->plan, entry, line)};
    if (!bytes_append(&checkpoint->lines, line, place.length) ||
        !bytes_append(&checkpoint->line_places, &place, sizeof place))
        return FAIL_MEMORY(error);
    return checkpoint->lines.size < MOST_WAITING || seal_lines(checkpoint, error);
}

bool checkpoint_save(struct checkpoint *checkpoint, enum save how, struct error *error) {
    return seal_lines(checkpoint, error) && store_save(&checkpoint->store, how, error);
}

bool checkpoint_close(struct checkpoint *checkpoint, struct error *error) {
    buffer_free(&checkpoint->lines.buffer);
    buffer_free(&checkpoint->line_places.buffer);
    return store_close(&checkpoint->store, error);
}
