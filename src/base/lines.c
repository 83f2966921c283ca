#include "base/lines.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

static int next_byte(struct line_reader *reader) {
    return reader->ahead_count ? reader->ahead[--reader->ahead_count] : getc_unlocked(reader->file);
}

// Without a byte order mark, UTF-16 shows by the zero in its first character.
static void detect_encoding(struct line_reader *reader) {
    const int first = getc_unlocked(reader->file);
    const int second = first == EOF ? EOF : getc_unlocked(reader->file);
    reader->ahead[1] = first;
    reader->ahead[0] = second;
    reader->ahead_count = 2;
    if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0))
        reader->encoding = ENCODING_UTF16_LE;
    else if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0))
        reader->encoding = ENCODING_UTF16_BE;
    else
        reader->encoding = ENCODING_UTF8;
}

// A byte of UTF-8, or a unit of UTF-16. Half a unit reads as zero, which is refused.
static int next_unit(struct line_reader *reader) {
    const int first = next_byte(reader);
    if (reader->encoding == ENCODING_UTF8 || first == EOF)
        return first;
    const int second = next_byte(reader);
    if (second == EOF)
        return 0;
    return reader->encoding == ENCODING_UTF16_LE ? first | second << 8 : first << 8 | second;
}

// Puts a line of UTF-16 units into the reader's text. Returns an errno.
static int convert_utf16(struct line_reader *reader, size_t units) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16LE");
    if ((intptr_t)converter == -1)
        return errno;
    char *from = (char *)reader->units, *to = reader->text;
    size_t from_left = units * sizeof *reader->units, to_left = LONGEST_LINE;
    const int cause = iconv(converter, &from, &from_left, &to, &to_left) == (size_t)-1 ? errno : 0;
    iconv_close(converter);
    *to = '\0';
    return cause;
}

// Reads up to the end of a line. Returns an errno: E2BIG if it is too long, EILSEQ if it is no
// text.
static int take_line(struct line_reader *reader, bool *ended) {
    const bool utf8 = reader->encoding == ENCODING_UTF8;
    size_t length = 0;
    int unit = next_unit(reader);
    if (unit == '\n' && reader->after_return)
        unit = next_unit(reader);
    for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit(reader)) {
        if (unit == 0 || length == LONGEST_LINE)
            return unit ? E2BIG : EILSEQ;
        if (utf8)
            reader->text[length++] = (char)unit;
        else
            reader->units[length++] = htole16((uint16_t)unit);
        if (utf8 ? length == 3 && memcmp(reader->text, "\uFEFF", 3) == 0
                 : length == 1 && unit == 0xFEFF)
            length = 0; // a byte order mark does not count towards the limit
    }
    reader->after_return = unit == '\r';
    *ended = unit == EOF && length == 0;
    reader->text[length] = '\0';
    return utf8 ? 0 : convert_utf16(reader, length);
}

static void simplify_spaces(char *text) {
    static const struct {
        const char *from;
        char to;
    } changes[] = {{"\uFEFF", 0},   {"\u200B", 0},   {"\x1A", 0},     {"\u00A0", ' '},
                   {"\u2002", ' '}, {"\u2003", ' '}, {"\u2007", ' '}, {"\u2009", ' '},
                   {"\u202F", ' '}, {"\u3000", ' '}};
    const size_t count = sizeof changes / sizeof *changes;
    char *to = text;
    for (const char *from = text; *from;) {
        size_t i = *from >= ' ' && *from <= '~' ? count : 0;
        while (i < count && strncmp(from, changes[i].from, strlen(changes[i].from)) != 0)
            i++;
        if (i == count) {
            *to++ = *from++;
            continue;
        }
        from += strlen(changes[i].from);
        if (changes[i].to)
            *to++ = changes[i].to;
    }
    *to = '\0';
}

enum line_outcome read_line(struct line_reader *reader, struct error *error) {
    if (reader->encoding == ENCODING_UNKNOWN)
        detect_encoding(reader);
    reader->number++;
    bool ended = false;
    const int cause = take_line(reader, &ended);
    if (ferror(reader->file)) {
        set_error(error, errno == EISDIR ? EXIT_USAGE : EXIT_IO, "cannot read %s: %s", reader->name,
                  strerror(errno));
        return LINE_FAILED;
    }
    if (cause) {
        set_error(error, cause == ENOMEM ? EXIT_SYSTEM : EXIT_USAGE, "%s, line %ld: %s",
                  reader->name, reader->number,
                  cause == E2BIG    ? "a line may be 64 KiB at most"
                  : cause == ENOMEM ? "out of memory"
                                    : "this is not text");
        return LINE_FAILED;
    }
    simplify_spaces(reader->text);
    return ended ? LINE_END : LINE_READ;
}

char *trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}
