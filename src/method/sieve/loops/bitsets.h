// Intersects long bitsets, and counts their common bits, a group of vectors at a time.
#pragma once

#include "simd/vector.h"

#include <stdbool.h>

// A bitset is a whole number of groups of vectors.
#ifdef HAS_POPCOUNT
enum { GROUP_VECTORS = 2 };
#else
enum { GROUP_VECTORS = 4 };
#endif
enum { GROUP_WORDS = GROUP_VECTORS * WIDE_LANES, GROUP_BITS = 64 * GROUP_WORDS };

ALWAYS_INLINE wide common_bits(const uint64_t *a, const uint64_t *b, size_t vector) {
    return wide_load(a + vector * WIDE_LANES) & wide_load(b + vector * WIDE_LANES);
}

#ifdef HAS_POPCOUNT
struct bit_counter {
    wide sum;
};

ALWAYS_INLINE void count_group(struct bit_counter *counter, const uint64_t *a, const uint64_t *b) {
    counter->sum += wide_popcount(common_bits(a, b, 0)) + wide_popcount(common_bits(a, b, 1));
}

ALWAYS_INLINE uint64_t bits_counted(struct bit_counter counter) { return wide_sum(counter.sum); }
#else
// Without an instruction for it, counting a vector's bits is dear. So four vectors are first added
// bit by bit, into two bit planes, and only the carry out of those is counted (Harley and Seal).
struct bit_counter {
    wide ones, twos; // bit planes
    wide fours;      // a number in each lane
};

ALWAYS_INLINE wide lane_popcounts(wide v) {
#ifdef HAS_BYTE_LOOKUP
    return vec_sum_bytes(vec_byte_popcounts((vec)v));
#else
    const wide twos = v - (v >> 1 & 0x5555555555555555);
    const wide fours = (twos & 0x3333333333333333) + (twos >> 2 & 0x3333333333333333);
    return ((fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
#endif
}

// Adds two bits to each bit of a plane, and returns the carries.
ALWAYS_INLINE wide add_to_plane(wide *plane, wide a, wide b) {
    const wide odd = a ^ b, carries = (a & b) | (odd & *plane);
    *plane ^= odd;
    return carries;
}

ALWAYS_INLINE void count_group(struct bit_counter *counter, const uint64_t *a, const uint64_t *b) {
    const wide first = add_to_plane(&counter->ones, common_bits(a, b, 0), common_bits(a, b, 1));
    const wide second = add_to_plane(&counter->ones, common_bits(a, b, 2), common_bits(a, b, 3));
    counter->fours += lane_popcounts(add_to_plane(&counter->twos, first, second));
}

ALWAYS_INLINE uint64_t bits_counted(struct bit_counter counter) {
    return wide_sum(lane_popcounts(counter.ones) + 2 * lane_popcounts(counter.twos) +
                    4 * counter.fours);
}
#endif

// Stores the bits that are in both bitsets. False if there are none.
ALWAYS_INLINE bool intersect(uint64_t *to, const uint64_t *a, const uint64_t *b, size_t words) {
    wide any = wide_splat(0);
    for (size_t at = 0; at < words; at += GROUP_WORDS)
        for (size_t vector = 0; vector < GROUP_VECTORS; vector++) {
            const wide both = common_bits(a + at, b + at, vector);
            wide_store(to + at + vector * WIDE_LANES, both);
            any |= both;
        }
    return wide_meeting(any, any) != 0;
}

// Counts the bits that are in both bitsets, which have a group or more.
ALWAYS_INLINE void count_common(struct bit_counter *counter, const uint64_t *a, const uint64_t *b,
                                size_t words) {
    size_t at = 0;
    do
        count_group(counter, a + at, b + at);
    while ((at += GROUP_WORDS) < words);
}
