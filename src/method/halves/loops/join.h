// What the stages of the join share. join_halves.c lists the stages.
//
// In the join a half is one 64-bit word, in one of two layouts. The lowest bits are on the right.
//
//     while lists are split:   | diagonals                        | ordinals |
//     once they are sorted:    | other contested diagonals | ordinals | bucket |
//
// A diagonal is contested while a top and a bottom half of the lists at hand may still share it.
// The bucket is a byte of the eight contested diagonals that the most pairs share.
#pragma once

#include "method/halves/loops/loops.h"
#include "simd/vector.h"

enum {
    BUCKET_BITS = 8,
    BUCKET_NIBBLES = BUCKET_BITS / 4,
    MOST_NIBBLES = 16,         // in a word
    LONGEST_SORT = UINT16_MAX, // longer lists are split first
    TILE = sizeof(vec),        // the words that count_tiles.c looks up at once, a byte for each
};

// The state of one call of join_halves.
struct join {
    struct halves_workspace *workspace;
    const struct crossings *crossings;
    bool out_of_memory;
};

// A range within a list of top halves, or of bottom halves.
struct words {
    uint64_t *at;
    size_t size;
    enum side side;
};

// How often each bit is set in a sample of a list.
struct bit_sample {
    uint32_t size;         // the words sampled, or zero until the sample is taken
    uint32_t with_bit[64]; // how many of them have each bit
};

// Two lists to join, one of each side, in either order.
struct pairing {
    struct words lists[2];
    uint64_t contested; // the only diagonals that a pair can still share
    struct bit_sample samples[2];
};

// A way to split a pairing: the words of lists[list] that have the bit are taken out, and joined
// with those words of the other list that lack it.
struct split {
    int bit, list;
};

static inline bool must_stop(const struct join *join) {
    return join->out_of_memory ||
           atomic_load_explicit(join->workspace->cancel, memory_order_relaxed);
}

// Room for `bytes` and the slack in a buffer, from the start of a cache line. NULL, and the join
// stops, when memory is short.
static inline void *scratch(struct join *join, struct buffer *buffer, size_t bytes) {
    enum { LINE = 64 };
    if (buffer_reserve(buffer, bytes + LINE + LIST_SLACK))
        return (char *)buffer->data + -(uintptr_t)buffer->data % LINE;
    join->out_of_memory = true;
    return NULL;
}

// The bits of an unsorted word that hold the ordinals of rows with a leap across the middle.
static inline uint64_t ordinal_field(const struct join *join) {
    return low_bits_64(join->crossings->rows * ORDINAL_BITS);
}

static inline uint64_t used_bits(struct words words) {
    uint64_t used = 0;
    for (size_t i = 0; i < words.size; i++)
        used |= words.at[i];
    return used;
}

// Takes the samples that are missing. Neither list may be empty.
void KERNEL_NAME(take_samples)(struct pairing *pairing);

// Fills `bits` with the `wanted` bits of `among` that the most sampled pairs share, the most shared
// first. `among` must have that many.
void KERNEL_NAME(most_shared_bits)(const struct pairing *pairing, uint64_t among, int wanted,
                                   int *bits);

// The split that seems to leave the least work. It needs the samples, and a contested bit.
struct split KERNEL_NAME(choose_split)(const struct pairing *pairing);

// Counts the pairs that fit, and reorders both lists.
uint64_t KERNEL_NAME(count_words)(struct join *join, struct pairing pairing);

// Counts the pairs that fit in lists of at most LONGEST_SORT words. It needs the samples.
uint64_t KERNEL_NAME(sort_and_count)(struct join *join, const struct pairing *pairing);

// Counts the pairs that fit in two sorted lists, whose words use only their lowest `nibbles`. TILE
// words of all ones must follow each list, as padding that leaves its common bits unchanged.
uint64_t KERNEL_NAME(count_tiles)(struct join *join, struct words many, struct words few,
                                  int nibbles);
