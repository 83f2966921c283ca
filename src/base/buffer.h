// A block of memory that grows on demand.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    void *data;
    size_t capacity; // in bytes
};

bool buffer_grow(struct buffer *buffer, size_t bytes);

// Makes room for `bytes`, keeping the contents. False when memory is short.
static inline bool buffer_reserve(struct buffer *buffer, size_t bytes) {
    return bytes <= buffer->capacity || buffer_grow(buffer, bytes);
}

void buffer_free(struct buffer *buffer);

// Zeroed memory on a cache-line boundary, for free(). NULL when memory is short.
void *allocate_aligned(size_t bytes);

// An array that grows at its end. Start from {0}, and free its buffer.
struct bytes {
    struct buffer buffer;
    size_t size; // the bytes in use
};

// False when memory is short.
bool bytes_append(struct bytes *bytes, const void *more, size_t size);

// A struct bytes that holds items of one type, as an array and its length. Appending may move it.
#define ITEMS(bytes, type) ((type *)(bytes).buffer.data)
#define ITEM_COUNT(bytes, type) ((bytes).size / sizeof(type))
