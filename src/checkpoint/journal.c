// zlib's gzread and gzwrite will not do: one hands over data before it has checked the CRC, and
// the other hides a full disk until the file is closed.
#include "checkpoint/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 1 << 16, GZIP_FORMAT = 16 + MAX_WBITS, GZIP_FIRST_BYTE = 0x1F, MEMORY_LEVEL = 8 };

struct journal_reader {
    int fd;
    const char *name;
    z_stream stream;
    struct buffer text;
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
    buffer_free(&reader->text);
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

static bool try_member(struct journal_reader *reader, off_t start, const char *opening,
                       struct member *member, struct error *error) {
    z_stream *const stream = &reader->stream;
    const size_t opening_length = strlen(opening);
    *member = (struct member){.start = start, .end = start};
    int status = inflateReset(stream);
    while (status == Z_OK && stream->total_out <= LARGEST_MEMBER) {
        if (!seek_input(reader, start + (off_t)stream->total_in, error))
            return false;
        if (!buffer_reserve(&reader->text, stream->total_out + CHUNK + 1))
            return FAIL_MEMORY(error);
        stream->next_out = (unsigned char *)reader->text.data + stream->total_out;
        stream->avail_out = CHUNK;
        status = inflate(stream, Z_NO_FLUSH);
        if (stream->total_out >= opening_length &&
            memcmp(reader->text.data, opening, opening_length) != 0)
            return true;
    }
    if (status == Z_MEM_ERROR)
        return FAIL_MEMORY(error);
    if (status == Z_STREAM_END && stream->total_out >= opening_length) {
        *member = (struct member){true, start, start + (off_t)stream->total_in, reader->text.data,
                                  stream->total_out};
        member->text[member->length] = '\0';
    }
    return true;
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

static bool write_at(int fd, off_t *offset, const unsigned char *data, size_t size) {
    while (size) {
        const ssize_t written = pwrite(fd, data, size, *offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        data += written;
        size -= (size_t)written;
        *offset += written;
    }
    return true;
}

bool journal_append(int fd, off_t *end, const char *text, size_t length) {
    z_stream stream = {0};
    // Digits hardly compress better at higher levels, which take three times as long.
    if (deflateInit2(&stream, 2, Z_DEFLATED, GZIP_FORMAT, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
        errno = ENOMEM;
        return false;
    }
    stream.next_in = (const unsigned char *)text;
    stream.avail_in = (uInt)length;
    int status = Z_OK;
    bool written = true;
    while (written && status == Z_OK) {
        unsigned char chunk[CHUNK];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = deflate(&stream, Z_FINISH);
        written = write_at(fd, end, chunk, sizeof chunk - stream.avail_out);
    }
    const int cause = written ? EIO : errno;
    deflateEnd(&stream);
    errno = cause;
    return written && status == Z_STREAM_END;
}
