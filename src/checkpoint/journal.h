// A file of gzip members, each of which is whole or ignored.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

enum { LARGEST_MEMBER = 1 << 30 }; // inflated; a larger one counts as damage

struct journal_reader;

// `name` is for messages, and must outlive the reader. NULL when memory is short.
struct journal_reader *journal_reader_create(int fd, const char *name);
void journal_reader_destroy(struct journal_reader *reader);

struct member {
    bool found;       // false at the end of the file
    off_t start, end; // where it lies; both are the file's size if none was found
    char *text;       // passed its CRC; followed by a zero byte; valid until the next call
    size_t length;
};

// Reads the member at the start of the file. It is not found unless it starts with `opening`.
bool journal_first(struct journal_reader *reader, const char *opening, struct member *member,
                   struct error *error);

// Replaces `member` by the next sound one. Any gap between the two is damage.
bool journal_next(struct journal_reader *reader, struct member *member, struct error *error);

// Writes a member at `*end` and moves that past it. False with errno set on failure.
bool journal_append(int fd, off_t *end, const char *text, size_t length);
