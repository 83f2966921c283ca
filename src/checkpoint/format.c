#include "checkpoint/format.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

enum { MICROSECONDS = 1000000, FRACTION_DIGITS = 6 };

struct header format_header(const struct plan *plan) {

    struct header header = {0};
    APPEND(header.text, CHECKPOINT_OPENING "%d\n%s", FORMAT_VERSION, encode_plan(plan).text);
    APPEND(header.mark, "part-of %08lx",
           crc32(0, (const unsigned char *)header.text, (uInt)strlen(header.text)));
    return header;
}

bool parse_header(const char *text, const char *name, struct plan *plan, struct error *error) {
    const char *at = text + strlen(CHECKPOINT_OPENING);
    u128 format = 0;
    if (scan_decimal(&at, &format) && format > FORMAT_VERSION)
        return FAIL(error, EXIT_USAGE,
                    "%s is in checkpoint format %s, which needs a newer sqmpi; this one reads %d",
                    name, decimal(format).digits, FORMAT_VERSION);
    return (format && *at == '\n' && decode_plan(at + 1, plan)) ||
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

size_t format_record(const struct plan *plan, const struct record *record,
                     char line[static LONGEST_RECORD]) {
    char *to = put_number(stpcpy(line, "unit"), ' ', record->unit);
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

bool parse_record(const struct plan *plan, const char *line, struct record *record) {
    u128 unit, seconds, fraction;
    if (strncmp(line, "unit", strlen("unit")) != 0)
        return false;
    line += strlen("unit");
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
