// A file of gzip members, each of which is whole or ignored.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

struct journal_reader;

// `name` is for messages, and must outlive the reader. NULL when memory is short.
struct journal_reader *journal_reader_create(int fd, const char *name);
void journal_reader_destroy(struct journal_reader *reader);

struct member {
    bool found;       // and has passed its CRC; false at the end of the file
    off_t start, end; // where it lies; both are the file's size if none was found
};

// Finds the member at the start of the file. It is not found unless it starts with `opening`.
bool journal_first(struct journal_reader *reader, const char *opening, struct member *member,
                   struct error *error);

// Replaces `member` by the next sound one. Any gap between the two is damage.
bool journal_next(struct journal_reader *reader, struct member *member, struct error *error);

// The next line of the member that was found last, without its newline; NULL after the last. It is
// valid until the next call. What is too long for a line, or lacks its newline, comes as "".
bool journal_line(struct journal_reader *reader, char **line, struct error *error);

// Compresses the text into a member at the end of `journal`. False when memory is short.
bool journal_append(struct bytes *journal, const char *text, size_t length);
