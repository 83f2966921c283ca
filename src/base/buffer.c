#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

bool buffer_grow(struct buffer *buffer, size_t bytes) {
    const size_t capacity = bytes + bytes / 4 + CACHE_LINE;
    void *const data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    *buffer = (struct buffer){data, capacity};
    return true;
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

void *allocate_aligned(size_t bytes) {
    const size_t rounded = (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    void *const data = aligned_alloc(CACHE_LINE, rounded);
    return data ? memset(data, 0, rounded) : NULL;
}

bool bytes_append(struct bytes *bytes, const void *more, size_t size) {
    if (!buffer_reserve(&bytes->buffer, bytes->size + size + 1))
        return false;
    memcpy(ITEMS(*bytes, char) + bytes->size, more, size);
    bytes->size += size;
    return true;
}
