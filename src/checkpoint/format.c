#include "checkpoint/format.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

static const char *const WORDS[] = {[ENTRY_NOTE] = "run",
                                    [ENTRY_RECORD] = "unit",
                                    [ENTRY_STRIKE] = "strike",
                                    [ENTRY_DISTRUST] = "distrust",
                                    [ENTRY_WITNESS] = "by"};
#define VALUE_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

enum { LONGEST_NOTE = 1000, LONGEST_VALUE = 64 };
enum { MICROSECONDS = 1000000, FRACTION_DIGITS = 6 };

struct header format_header(const struct plan *plan, int format) {
    struct header header = {0};
    APPEND(header.text, CHECKPOINT_OPENING "%d\n%s", format, encode_plan(plan).text);
    APPEND(header.mark, "part-of %08lx",
           crc32(0, (const unsigned char *)header.text, (uInt)strlen(header.text)));
    return header;
}

bool parse_header(const char *text, const char *name, struct plan *plan, int *format,
                  struct error *error) {
    const char *at = text + strlen(CHECKPOINT_OPENING);
    u128 version = 0;
    if (scan_decimal(&at, &version) && version > FORMAT_VERSION)
        return FAIL(error, EXIT_USAGE,
                    "%s is in checkpoint format %s, which needs a newer sqmpi; this one reads %d",
                    name, decimal(version).digits, FORMAT_VERSION);
    *format = (int)version;
    return (version && *at == '\n' && decode_plan(at + 1, plan)) ||
           FAIL(error, EXIT_USAGE,
                "%s has a problem or plan that this sqmpi does not know: a newer one wrote it, or "
                "its header was edited",
                name);
}

static char *put_number(char *to, char before, u128 number) {
    *to++ = before;
    const struct decimal text = decimal(number);
    return mempcpy(to, text.digits, strlen(text.digits));
}

static size_t format_record(const struct plan *plan, const struct record *record,
                            char line[static LONGEST_RECORD]) {
    char *to = put_number(stpcpy(line, WORDS[ENTRY_RECORD]), ' ', record->unit);
    for (int i = 0; i < plan->width; i++)
        to = put_number(to, i ? ',' : ' ', record->tally[i]);
    to = put_number(to, ' ', record->microseconds / MICROSECONDS);
    *to++ = '.';
    for (uint64_t place = MICROSECONDS / 10; place; place /= 10)
        *to++ = (char)('0' + record->microseconds / place % 10);
    *to++ = '\n';
    return (size_t)(to - line);
}

static bool take_number(const char **cursor, char before, u128 *number) {
    return *(*cursor)++ == before && scan_decimal(cursor, number);
}

static bool parse_record(const struct plan *plan, const char *line, struct record *record) {
    u128 unit, seconds, fraction;
    if (!take_number(&line, ' ', &unit) || unit >= plan->units)
        return false;
    for (int i = 0; i < plan->width; i++)
        if (!take_number(&line, i ? ',' : ' ', &record->tally[i]))
            return false;
    if (!take_number(&line, ' ', &seconds) || seconds > UINT32_MAX ||
        strlen(line) != 1 + FRACTION_DIGITS || !take_number(&line, '.', &fraction) || *line)
        return false;
    record->unit = (uint32_t)unit;
    record->microseconds = (uint64_t)(seconds * MICROSECONDS + fraction);
    return true;
}

size_t format_entry(const struct plan *plan, const struct file_entry *entry,
                    char line[static LONGEST_RECORD]) {
    if (entry->kind == ENTRY_RECORD)
        return format_record(plan, &entry->record, line);
    char *to = stpcpy(line, WORDS[entry->kind]);
    if (entry->kind == ENTRY_STRIKE) {
        to = put_number(put_number(to, ' ', entry->record.unit), ' ', entry->id);
    } else {
        *to++ = ' ';
        to = mempcpy(to, entry->text, strnlen(entry->text, LONGEST_NOTE));
    }
    *to++ = '\n';
    return (size_t)(to - line);
}

static bool parse_strike(const struct plan *plan, const char *line, struct file_entry *entry) {
    u128 unit, id;
    if (!take_number(&line, ' ', &unit) || unit >= plan->units || !take_number(&line, ' ', &id) ||
        id > UINT64_MAX || *line)
        return false;
    entry->record.unit = (uint32_t)unit;
    entry->id = (uint64_t)id;
    return true;
}

static bool is_witness(const char *text) {
    const size_t length = strspn(text, VALUE_LETTERS " =");
    return !text[length] && length < sizeof((struct witness *)NULL)->text &&
           strncmp(text, "host=", strlen("host=")) == 0;
}

bool parse_entry(const struct plan *plan, const char *line, struct file_entry *entry) {
    const size_t length = strcspn(line, " ");
    entry->text = line + length + 1;
    for (entry->kind = 0; line[length] && entry->kind <= ENTRY_WITNESS; entry->kind++) {
        if (strncmp(line, WORDS[entry->kind], length) != 0 || WORDS[entry->kind][length])
            continue;
        if (entry->kind == ENTRY_RECORD)
            return parse_record(plan, line + length, &entry->record);
        if (entry->kind == ENTRY_STRIKE)
            return parse_strike(plan, line + length, entry);
        return entry->kind == ENTRY_NOTE || is_witness(entry->text);
    }
    return false;
}

struct short_text as_value(const char *text) {
    struct short_text value = {0};
    APPEND(value.text, "%.*s", LONGEST_VALUE, *text ? text : "unknown");
    for (char *at = value.text; *(at += strspn(at, VALUE_LETTERS));)
        *at = '_';
    return value;
}

struct shard shard_of_note(const char *note) {
    const char *at = find_field(note, "shard");
    u128 index, count;
    if (at && scan_decimal(&at, &index) && take_number(&at, '/', &count) && index < count &&
        count <= INT32_MAX)
        return (struct shard){(uint32_t)index, (uint32_t)count};
    return EVERY_UNIT;
}

struct path name_with_suffix(const char *name, const char *suffix) {
    const char *const ending = name + strlen(name) - strnlen(name, strlen(CHECKPOINT_ENDING));
    const int stem =
        (int)(strcmp(ending, CHECKPOINT_ENDING) == 0 ? ending - name : (long)strlen(name));
    struct path path = {0};
    APPEND(path.text, "%.*s%s%s", stem, name, suffix, name + stem);
    return path;
}
