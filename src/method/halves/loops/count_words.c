// The second stage of the join: splits lists of words until they are short enough to sort.
//
// Copying the parts of each split would multiply the memory. So a split partitions both lists in
// place, as quicksort does, and the deeper levels stay in the cache.
//
// To partition with vectors, the first and last blocks of a list are set aside, which frees room at
// both ends. Each vector that is read is ordered by the bit, and stored at both ends of the gap.
// Each end then advances past only the words that belong there.
//
//     | without the bit | free |      unread      | free | with the bit |
//                       ^ gap.start                      ^ gap.end
#include "method/halves/loops/join.h"
#include "simd/partition.h"

enum { BLOCK = 128, AHEAD = 2 * BLOCK }; // in words; AHEAD is the distance of a prefetch

// A range of a list that is still to be written, or still to be read.
struct gap {
    uint64_t *start, *end;
};

// Moves one vector's words to their ends of the gap. The gap must be exactly one vector long, or at
// least two, or the second store would spoil the first.
ALWAYS_INLINE void deal_vector(struct gap *gap, const uint64_t *from, int bit) {
    const struct wide_parts parts = wide_partition(wide_load(from), bit);
    wide_store(gap->start, parts.lanes);
    wide_store(gap->end - WIDE_LANES, parts.lanes);
    gap->start += WIDE_LANES - parts.with;
    gap->end -= parts.with;
}

// Deals whole blocks, once the first and last are set aside, and returns what is left unread: less
// than a block. The two ends always have two blocks of free room between them, so reading from the
// end that has less leaves the other enough for a whole block.
ALWAYS_INLINE struct gap deal_blocks(struct gap *gap, int bit) {
    struct gap unread = {gap->start + BLOCK, gap->end - BLOCK};
    while (unread.end - unread.start >= BLOCK) {
        const ptrdiff_t ahead = unread.end - unread.start >= BLOCK + AHEAD ? AHEAD : 0;
        if (unread.start - gap->start <= BLOCK) {
#pragma GCC unroll 4
            for (int i = 0; i < BLOCK; i += WIDE_LANES, unread.start += WIDE_LANES) {
                __builtin_prefetch(unread.start + ahead);
                deal_vector(gap, unread.start, bit);
            }
        } else {
#pragma GCC unroll 4
            for (int i = 0; i < BLOCK; i += WIDE_LANES, unread.end -= WIDE_LANES) {
                __builtin_prefetch(unread.end - ahead);
                deal_vector(gap, unread.end - WIDE_LANES, bit);
            }
        }
    }
    return unread;
}

// Moves the words without the bit to the front, and returns how many they are.
static size_t partition(struct words words, int bit) {
    uint64_t aside[3 * BLOCK];
    struct gap gap = {words.at, words.at + words.size}, unread = gap;
    size_t count = 0;
    if (words.size >= (size_t)2 * BLOCK) {
        memcpy(aside, gap.start, BLOCK * sizeof *aside);
        memcpy(aside + BLOCK, gap.end - BLOCK, BLOCK * sizeof *aside);
        count = (size_t)2 * BLOCK;
        unread = deal_blocks(&gap, bit);
    }
    memcpy(aside + count, unread.start, (size_t)(unread.end - unread.start) * sizeof *aside);
    // Deal single words until whole vectors are left.
    for (count += (size_t)(unread.end - unread.start); count % WIDE_LANES; count--) {
        const uint64_t word = *gap.start = gap.end[-1] = aside[count - 1];
        gap.start += !has_bit(word, bit);
        gap.end -= has_bit(word, bit);
    }
    for (size_t i = 0; i < count; i += WIDE_LANES)
        deal_vector(&gap, aside + i, bit);
    assert(gap.start == gap.end);
    return (size_t)(gap.start - words.at);
}

// Cuts a list down to `kept` words, and returns the rest. Its sample must then be taken again.
static struct words cut_tail(struct pairing *pairing, int list, size_t kept) {
    const struct words whole = pairing->lists[list];
    pairing->lists[list].size = kept;
    pairing->samples[list].size = 0;
    return (struct words){whole.at + kept, whole.size - kept, whole.side};
}

// Takes a part out of one list, and pairs it with those words of the other that it may fit. What
// stays in `pairing` is the rest of the work. With no diagonal left, it halves the longer list.
static struct pairing split_off(struct pairing *pairing, int longer) {
    if (!pairing->contested)
        return (struct pairing){
            .lists = {cut_tail(pairing, longer, pairing->lists[longer].size / 2),
                      pairing->lists[!longer]}};
    const struct split split = KERNEL_NAME(choose_split)(pairing);
    struct words other = pairing->lists[!split.list];
    other.size = partition(other, split.bit);
    const size_t staying = partition(pairing->lists[split.list], split.bit);
    pairing->contested ^= bit_at_64(split.bit);
    return (struct pairing){.lists = {cut_tail(pairing, split.list, staying), other},
                            .contested = pairing->contested};
}

uint64_t KERNEL_NAME(count_words)(struct join *join, struct pairing pairing) {
    const struct words *const lists = pairing.lists;
    uint64_t pairs = 0;
    while (lists[0].size && lists[1].size && !must_stop(join)) {
        KERNEL_NAME(take_samples)(&pairing);
        const int longer = lists[1].size > lists[0].size;
        if ((uint64_t)lists[0].size * lists[1].size <= join->workspace->most_pairs &&
            lists[longer].size <= LONGEST_SORT)
            return pairs + KERNEL_NAME(sort_and_count)(join, &pairing);
        pairs += KERNEL_NAME(count_words)(join, split_off(&pairing, longer));
    }
    return pairs;
}
