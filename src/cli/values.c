#include "cli/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const char *skip_spaces(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

// A number with any spaces around it. One that overflows reads as the greatest.
static bool take_number(const char **cursor, uint64_t *value) {
    const char *at = skip_spaces(*cursor);
    at += *at == '+';
    const char *const end = at + strspn(at, "0123456789");
    u128 number;
    if (end == at)
        return false;
    *value = scan_decimal(&at, &number) && number < UINT64_MAX ? (uint64_t)number : UINT64_MAX;
    *cursor = skip_spaces(end);
    return true;
}

bool parse_number(const char *text, const char *what, uint64_t least, uint64_t most,
                  uint64_t *value, struct error *error) {
    const char *cursor = text;
    return (take_number(&cursor, value) && !*cursor && *value >= least && *value <= most) ||
           FAIL(error, EXIT_USAGE,
                "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what, least,
                most, excerpt(text).text);
}

bool parse_range(const char *text, int least, int most, struct range *range, struct error *error) {
    const char *cursor = text;
    uint64_t first = 0, last;
    bool sound = take_number(&cursor, &first);
    const bool is_range = sound && strncmp(cursor, "..", 2) == 0;
    last = first;
    if (is_range) {
        cursor += 2;
        sound = take_number(&cursor, &last);
    }
    if (!sound || *cursor || first < (uint64_t)least || first > (uint64_t)most ||
        last > (uint64_t)most)
        return FAIL(error, EXIT_USAGE,
                    "N must be a whole number from %d to %d, or a range like 10..16, not '%s'",
                    least, most, excerpt(text).text);
    if (first > last)
        return FAIL(error, EXIT_USAGE, "the range '%s' runs backwards", excerpt(text).text);
    *range = (struct range){(int)first, (int)last, is_range};
    return true;
}

// Not strtod, which also takes "nan", "1e3" and "0x10".
static bool take_fraction(const char **cursor, double *value) {
    const char *at = *cursor;
    double scale = 1;
    int digits = 0;
    for (*value = 0; isdigit((unsigned char)*at); at++, digits++)
        *value = *value * 10 + (*at - '0');
    if (*at == '.')
        for (at++; isdigit((unsigned char)*at); at++, digits++)
            *value += (scale /= 10) * (*at - '0');
    *cursor = skip_spaces(at);
    return digits > 0;
}

static bool parse_with_units(const char *text, double *seconds) {
    static const struct {
        const char *names;
        double seconds;
    } units[] = {{"d|day|days", 86400},
                 {"h|hr|hrs|hour|hours", 3600},
                 {"m|min|mins|minute|minutes", 60},
                 {"s|sec|secs|second|seconds", 1},
                 {"ms", 0.001}};
    size_t unit = 0;
    *seconds = 0;
    do {
        double amount;
        if (!take_fraction(&text, &amount))
            return false;
        struct short_text name = {0};
        for (; isalpha((unsigned char)*text); text++)
            APPEND(name.text, "%c", *text);
        int position;
        struct error ignored;
        while (unit < sizeof units / sizeof *units &&
               !parse_choice(name.text, "", units[unit].names, &position, &ignored))
            unit++;
        if (unit == sizeof units / sizeof *units)
            return false;
        *seconds += amount * units[unit++].seconds;
        text = skip_spaces(text);
    } while (*text);
    return true;
}

static bool parse_like_slurm(const char *text, double *seconds) {
    uint64_t days = 0, fields[3] = {0};
    const bool has_days = strchr(text, '-');
    if (has_days && (!take_number(&text, &days) || *text++ != '-'))
        return false;
    int count = 0;
    do
        if (!take_number(&text, &fields[count]) || (count > 0 && fields[count] >= 60))
            return false;
    while (++count < 3 && *text == ':' && *text++);
    if (*text || (!has_days && count == 1))
        return false;
    *seconds = (double)fields[0] * 3600 + (double)fields[1] * 60 + (double)fields[2];
    *seconds = !has_days && count == 2 ? *seconds / 60 : *seconds + (double)days * 86400;
    return true;
}

bool parse_duration(const char *text, const char *what, double *seconds, struct error *error) {
    const double ten_years = 10 * 365 * 86400.0;
    const char *cursor = text = skip_spaces(text);
    if (take_fraction(&cursor, seconds) && !*cursor)
        return *seconds == 0 ||
               FAIL(error, EXIT_USAGE, "%s %s could be seconds or minutes: add a unit, s, m or h",
                    what, excerpt(text).text);
    if (!parse_with_units(text, seconds) && !parse_like_slurm(text, seconds))
        return FAIL(error, EXIT_USAGE,
                    "%s must be a duration like 90s, 15m, 23h30m, 23:30:00 or 1-12:00:00, not '%s'",
                    what, excerpt(text).text);
    return *seconds <= ten_years || FAIL(error, EXIT_USAGE, "%s may be ten years at most", what);
}

bool parse_percentage(const char *text, const char *what, double *share, struct error *error) {
    const char *cursor = skip_spaces(text);
    const bool is_number = take_fraction(&cursor, share);
    if (is_number && !*cursor && *share > 0)
        return FAIL(error, EXIT_USAGE, "%s %s could be a share or a percentage: write it like 1%%",
                    what, excerpt(text).text);
    *share /= 100;
    return (is_number && !*skip_spaces(cursor + (*cursor == '%')) && *share <= 1) ||
           FAIL(error, EXIT_USAGE, "%s must be a percentage from 0%% to 100%%, not '%s'", what,
                excerpt(text).text);
}

bool parse_shard(const char *text, struct shard *shard, struct error *error) {
    const char *cursor = text;
    uint64_t index, count;
    if (!take_number(&cursor, &index) || *cursor++ != '/' || !take_number(&cursor, &count) ||
        *cursor || index >= count || count > INT32_MAX)
        return FAIL(error, EXIT_USAGE,
                    "--shard must be I/M with 0 <= I < M < 2^31, like 0/8 to 7/8, not '%s'",
                    excerpt(text).text);
    *shard = (struct shard){(uint32_t)index, (uint32_t)count};
    return true;
}

bool parse_choice(const char *text, const char *what, const char *choices, int *position,
                  struct error *error) {
    const char *const word = skip_spaces(text);
    *position = 0;
    for (const char *choice = choices; *choice; ++*position) {
        const size_t length = strcspn(choice, "|");
        if (strncasecmp(word, choice, length) == 0 && !*skip_spaces(word + length))
            return true;
        choice += length + (choice[length] == '|');
    }
    return FAIL(error, EXIT_USAGE, "%s must be one of %s, not '%s'", what, choices,
                excerpt(text).text);
}

int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 32 };
    const int length = (int)strnlen(b, LONGEST);
    int row[LONGEST + 1];
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int changed = diagonal + (*a != b[j - 1]);
            const int inserted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < inserted ? changed : inserted;
        }
    }
    return row[length];
}
