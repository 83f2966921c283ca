#include "checkpoint/format.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

enum { MICROSECONDS = 1000000, FRACTION_DIGITS = 6 };

struct header format_header(const struct plan *plan) {
    const struct problem *const problem = &plan->problem;
    struct header header = {0};
    APPEND(header.text, CHECKPOINT_OPENING "%d\n", FORMAT_VERSION);
    APPEND(header.text, "problem n=%d pieces=%d piece=%s board=%s question=%s\n", problem->n,
           problem->pieces, piece_name(problem->piece), board_name(problem->board),
           question_name(problem->question));
    APPEND(header.text, "plan method=%s version=%d units=%" PRIu32 " width=%d divisor=%u\n",
           plan->method->name, plan->method->version, plan->units, plan->width,
           plan->method->divisor);
    APPEND(header.mark, "part-of %08lx",
           crc32(0, (const unsigned char *)header.text, (uInt)strlen(header.text)));
    return header;
}

struct short_text field_of(const char *line, const char *key) {
    struct short_text pattern = {0}, value = {0};
    APPEND(pattern.text, " %s=", key);
    const char *found = strstr(line, pattern.text);
    if (found) {
        found += strlen(pattern.text);
        APPEND(value.text, "%.*s", (int)strcspn(found, " \n"), found);
    }
    return value;
}

// -1 unless it is a small number.
static int small_number(const char *text) {
    u128 value;
    return scan_decimal(&text, &value) && value <= 9999 ? (int)value : -1;
}

static bool parse_problem(const char *text, struct problem *problem) {
    *problem = (struct problem){.n = small_number(field_of(text, "n").text),
                                .pieces = small_number(field_of(text, "pieces").text)};
    while (piece_name(problem->piece) &&
           strcmp(piece_name(problem->piece), field_of(text, "piece").text) != 0)
        problem->piece++;
    while (board_name(problem->board) &&
           strcmp(board_name(problem->board), field_of(text, "board").text) != 0)
        problem->board++;
    while (question_name(problem->question) &&
           strcmp(question_name(problem->question), field_of(text, "question").text) != 0)
        problem->question++;
    return problem->n >= 1 && problem->n <= MAX_N && problem->pieces >= 0 &&
           piece_name(problem->piece) && board_name(problem->board) &&
           question_name(problem->question);
}

bool parse_header(const char *text, const char *name, struct plan *plan, struct error *error) {
    struct header found = {0};
    memcpy(found.text, text, strnlen(text, sizeof found.text - 1));
    const int format = small_number(found.text + strlen(CHECKPOINT_OPENING));
    if (format > FORMAT_VERSION)
        return FAIL(error, EXIT_USAGE,
                    "%s is in checkpoint format %d, which needs a newer sqmpi; this one reads %d",
                    name, format, FORMAT_VERSION);
    struct problem problem;
    const struct method *const method = method_named(field_of(found.text, "method").text);
    if (method && parse_problem(found.text, &problem) && !method->objection(&problem)) {
        *plan = make_plan(&problem, method);
        const struct header expected = format_header(plan);
        if (strncmp(found.text, expected.text, strlen(expected.text)) == 0)
            return true;
    }
    return FAIL(error, EXIT_USAGE,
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
