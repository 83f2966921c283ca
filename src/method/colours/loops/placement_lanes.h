// Takes a list of placements a chunk at a time, and widens them for vectors of 32-bit lanes. Word w
// of placement i is at [w][i], and has the j of eight rows (loops.h).
#pragma once

#include "method/colours/loops/loops.h"
#include "simd/vector.h"

enum { SMALL, LARGE }; // the colours, by their number of rows

enum {
    CHUNK = 256,
    CHUNK_ROOM = CHUNK + 16,
    ROWS_PER_WORD = 2 * ROWS_PER_FIELD,
    PACKED_WORDS = COLOUR_MAX_ROWS / ROWS_PER_WORD,
};

typedef uint32_t word_array[CHUNK_ROOM];

ALWAYS_INLINE int packed_words(const struct colour_rows *rows) {
    return (rows->count + ROWS_PER_WORD - 1) / ROWS_PER_WORD;
}

ALWAYS_INLINE size_t chunk_size(const struct placement_list *list, size_t from) {
    return list->size - from < CHUNK ? list->size - from : CHUNK;
}

static inline void load_packed(const struct colour_rows *rows, const struct placement_list *list,
                               size_t from, word_array *restrict packed) {
    const size_t count = chunk_size(list, from), last = (size_t)(rows->count - 1) / ROWS_PER_FIELD;
    for (size_t word = 0; word < (size_t)packed_words(rows); word++) {
        const uint16_t *const low = list->packed[2 * word].data;
        const uint16_t *const high = list->packed[2 * word < last ? 2 * word + 1 : last].data;
        for (size_t i = 0; i < count; i++)
            packed[word][i] = low[from + i] | (uint32_t)high[from + i] << 16;
    }
}

// For the placements from `at` on, returns table[j], where j is that of the queen in a row.
ALWAYS_INLINE vec pick_by_queen(const uint32_t table[16], const word_array *packed, int row,
                                size_t at) {
    return vec_pick(table, vec_load(packed[row / ROWS_PER_WORD] + at) >>
                               vec_splat((uint32_t)row % ROWS_PER_WORD * 4));
}
