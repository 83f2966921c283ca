// What the stages of the join share. join_halves.c explains them.
#pragma once

#include "method/halves/loops/loops.h"
#include "simd/vector.h"

enum {
    KEY_BITS = 8,
    KEY_NIBBLES = KEY_BITS / 4,
    MOST_NIBBLES = 16,
    LONGEST_SORT = UINT16_MAX,
    TILE = sizeof(vec), // words whose nibbles fill a vector of bytes
};

struct join {
    struct halves_workspace *workspace;
    const struct crossings *crossings;
    bool out_of_memory;
};

// Halves of one side, each in one word: its ranks, and above them its diagonals.
struct words {
    uint64_t *at;
    size_t size;
    enum side side;
};

struct sample {
    uint32_t size; // zero until it is taken
    uint32_t with_bit[64];
};

// Two lists to join.
struct pairing {
    struct words lists[2];
    uint64_t contested; // the only diagonals that a pair can still share
    struct sample samples[2];
};

// The words of one list that have the bit are joined on their own.
struct split {
    int bit, list;
};

static inline bool must_stop(const struct join *join) {
    return join->out_of_memory ||
           atomic_load_explicit(join->workspace->cancel, memory_order_relaxed);
}

// NULL when memory is short. The memory starts on a cache line.
static inline void *scratch(struct join *join, struct buffer *buffer, size_t bytes) {
    enum { LINE = 64 };
    if (buffer_reserve(buffer, bytes + LINE + LIST_SLACK))
        return (char *)buffer->data + -(uintptr_t)buffer->data % LINE;
    join->out_of_memory = true;
    return NULL;
}

static inline uint64_t rank_field(const struct join *join) {
    return low_bits_64(join->crossings->rows * RANK_BITS);
}

static inline uint64_t used_bits(struct words words) {
    uint64_t used = 0;
    for (size_t i = 0; i < words.size; i++)
        used |= words.at[i];
    return used;
}

// Takes the samples that are missing. Neither list may be empty.
void KERNEL_NAME(take_samples)(struct pairing *pairing);

// Ranks some bits by how many pairs share them in the samples, and gives the first `wanted`. There
// must be that many.
void KERNEL_NAME(rank_bits)(const struct pairing *pairing, uint64_t among, int wanted, int *bits);

// Needs the samples, and a contested bit.
struct split KERNEL_NAME(choose_split)(const struct pairing *pairing);

// Counts the pairs that fit, and reorders both lists.
uint64_t KERNEL_NAME(count_words)(struct join *join, struct pairing pairing);

// Counts them for short lists. Needs the samples.
uint64_t KERNEL_NAME(sort_and_count)(struct join *join, const struct pairing *pairing);

// Counts them for two sorted lists, whose words have the key in their lowest byte, then the ranks,
// then the other diagonals: so many nibbles in all. TILE words of all ones follow each list.
uint64_t KERNEL_NAME(count_tiles)(struct join *join, struct words many, struct words few,
                                  int nibbles);
