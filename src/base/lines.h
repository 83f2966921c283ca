// Reads text as people save it: UTF-8 or UTF-16, with or without a byte order mark, and with any
// line ending. Lines come out as UTF-8. Memory does not depend on the input.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

enum { LONGEST_LINE = 64 * 1024 };

enum encoding { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE };

// Start with {.file, .name}, and the rest zero.
struct line_reader {
    FILE *file;
    const char *name; // for messages
    enum encoding encoding;
    int ahead[2], ahead_count; // bytes read to learn the encoding
    bool after_return;
    long number; // of the line in `text`, from 1
    char text[LONGEST_LINE + 1];
    uint16_t units[LONGEST_LINE]; // of a line of UTF-16
};

enum line_outcome { LINE_READ, LINE_END, LINE_FAILED };

// Byte order marks vanish, and the many kinds of Unicode space become the plain one.
enum line_outcome read_line(struct line_reader *reader, struct error *error);

// Cuts off white space at both ends.
char *trim(char *text);
