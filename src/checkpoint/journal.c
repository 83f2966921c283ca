// zlib's gzread will not do: it hands over data before it has checked the CRC. Memory is fixed, so
// a member whose text outgrows it is inflated twice: once for the CRC, and once for its lines.
#include "checkpoint/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ZLIB_CONST
#include <assert.h>
#include <zlib.h>

enum { TEXT_ROOM = 1 << 20 };
enum { CHUNK = 1 << 16, GZIP_FORMAT = 16 + MAX_WBITS, GZIP_FIRST_BYTE = 0x1F, MEMORY_LEVEL = 8 };

struct journal_reader {
    int fd;
    const char *name;
    z_stream stream;
    off_t start;       // of the member in hand
    bool more_to_come; // of its text
    bool in_long_line;
    size_t taken, filled; // of `text`
    char text[TEXT_ROOM + 1];
    off_t window_start;
    size_t window_size;
    unsigned char window[CHUNK];
};

struct journal_reader *journal_reader_create(int fd, const char *name) {
    struct journal_reader *const reader = calloc(1, sizeof *reader);
    if (!reader || inflateInit2(&reader->stream, GZIP_FORMAT) != Z_OK) {
        free(reader);
        return NULL;
    }
    reader->fd = fd;
    reader->name = name;
    return reader;
}

void journal_reader_destroy(struct journal_reader *reader) {
    inflateEnd(&reader->stream);
    free(reader);
}

// Points the stream's input at the file from `offset` on. There is none at the end of the file.
static bool seek_input(struct journal_reader *reader, off_t offset, struct error *error) {
    if (offset < reader->window_start ||
        offset >= reader->window_start + (off_t)reader->window_size) {
        ssize_t got;
        do
            got = pread(reader->fd, reader->window, sizeof reader->window, offset);
        while (got < 0 && errno == EINTR);
        if (got < 0)
            return FAIL(error, EXIT_IO, "cannot read %s: %s", reader->name, strerror(errno));
        reader->window_start = offset;
        reader->window_size = (size_t)got;
    }
    const size_t skipped = (size_t)(offset - reader->window_start);
    reader->stream.next_in = reader->window + skipped;
    reader->stream.avail_in = (uInt)(reader->window_size - skipped);
    return true;
}

// Inflates until the text is full, or the member ends or proves faulty. `status` is zlib's.
static bool fill_text(struct journal_reader *reader, int *status, struct error *error) {
    z_stream *const stream = &reader->stream;
    for (*status = Z_OK; *status == Z_OK && reader->filled < TEXT_ROOM;) {
        if (!seek_input(reader, reader->start + (off_t)stream->total_in, error))
            return false;
        stream->next_out = (unsigned char *)reader->text + reader->filled;
        stream->avail_out = (uInt)(TEXT_ROOM - reader->filled);
        *status = inflate(stream, Z_NO_FLUSH);
        reader->filled = TEXT_ROOM - stream->avail_out;
    }
    return *status != Z_MEM_ERROR || FAIL_MEMORY(error);
}

static bool rewind_member(struct journal_reader *reader, struct error *error) {
    reader->taken = reader->filled = 0;
    reader->in_long_line = false;
    return inflateReset(&reader->stream) == Z_OK || FAIL_MEMORY(error);
}

static bool try_member(struct journal_reader *reader, off_t start, const char *opening,
                       struct member *member, struct error *error) {
    *member = (struct member){.start = start, .end = start};
    reader->start = start;
    int status;
    if (!rewind_member(reader, error) || !fill_text(reader, &status, error))
        return false;
    if (reader->filled < strlen(opening) || memcmp(reader->text, opening, strlen(opening)) != 0)
        return true;
    reader->more_to_come = status == Z_OK;
    while (status == Z_OK) {
        reader->filled = 0;
        if (!fill_text(reader, &status, error))
            return false;
    }
    if (status == Z_STREAM_END)
        *member = (struct member){true, start, start + (off_t)reader->stream.total_in};
    return !reader->more_to_come || rewind_member(reader, error);
}

bool journal_line(struct journal_reader *reader, char **line, struct error *error) {
    for (;;) {
        char *const from = reader->text + reader->taken;
        size_t left = reader->filled - reader->taken;
        char *const newline = memchr(from, '\n', left);
        if (newline || !reader->more_to_come) {
            char *const end = newline ? newline : from + left;
            *end = '\0';
            *line = newline && !reader->in_long_line ? from : newline || left ? end : NULL;
            reader->taken = (size_t)(end - reader->text) + (newline != NULL);
            reader->in_long_line = false;
            return true;
        }
        reader->in_long_line |= left == TEXT_ROOM;
        left %= TEXT_ROOM;
        memmove(reader->text, from, left);
        reader->taken = 0;
        reader->filled = left;
        int status;
        if (!fill_text(reader, &status, error))
            return false;
        if (status != Z_OK && status != Z_STREAM_END)
            return FAIL(error, EXIT_IO, "%s changed while it was read", reader->name);
        reader->more_to_come = status == Z_OK;
    }
}

bool journal_first(struct journal_reader *reader, const char *opening, struct member *member,
                   struct error *error) {
    return try_member(reader, 0, opening, member, error);
}

bool journal_next(struct journal_reader *reader, struct member *member, struct error *error) {
    for (off_t at = member->end;;) {
        if (!seek_input(reader, at, error))
            return false;
        const unsigned char *const from = reader->stream.next_in;
        const size_t available = reader->stream.avail_in;
        if (!available) {
            *member = (struct member){.start = at, .end = at};
            return true;
        }
        const unsigned char *const candidate = memchr(from, GZIP_FIRST_BYTE, available);
        at += candidate ? candidate - from : (off_t)available;
        if (!candidate)
            continue;
        if (!try_member(reader, at++, "", member, error))
            return false;
        if (member->found)
            return true;
    }
}

bool journal_append(struct bytes *journal, const char *text, size_t length) {
    assert(length <= TEXT_ROOM);
    z_stream stream = {.next_in = (const unsigned char *)text, .avail_in = (uInt)length};
    // Digits hardly compress better at higher levels, which take three times as long.
    if (deflateInit2(&stream, 2, Z_DEFLATED, GZIP_FORMAT, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    stream.avail_out = (uInt)deflateBound(&stream, length);
    bool ok = buffer_reserve(&journal->buffer, journal->size + stream.avail_out);
    if (ok) {
        stream.next_out = ITEMS(*journal, unsigned char) + journal->size;
        ok = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    }
    journal->size += ok ? stream.total_out : 0;
    deflateEnd(&stream);
    return ok;
}
