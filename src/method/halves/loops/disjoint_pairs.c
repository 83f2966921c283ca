// Tests every pair of two lists of 32-bit words for a shared bit.
//
// Eight words of one list make a 16-byte table for each nibble: entry v says which of the eight
// collide with the value v there. One byte lookup then tries a vector of the other list's words
// against all eight, and an OR over the nibbles finishes the test.
// Collisions are what is counted, so zero words pad both lists harmlessly.
#include "method/halves/loops/loops.h"
#include "simd/vector.h"

disjoint_pairs_fn KERNEL_NAME(disjoint_pairs);

#ifdef HAS_BYTE_LOOKUP

enum {
    NIBBLES = 8,
    BLOCK = 16,
    SLICE = 30 * sizeof(vec), // words split at once: their nibbles fit L1, and their sums a byte
    Z = 0x80,                 // looks up as zero
};

_Static_assert(SLICE / sizeof(vec) * 8 <= UINT8_MAX, "a byte sums a slice's collisions");

#define BYTES(...) vec_repeat((const uint8_t[BLOCK]){__VA_ARGS__})

ALWAYS_INLINE vec load_padded(const uint32_t *words, size_t at, size_t count) {
    return vec_load(words + at) & vec_first_lanes((int32_t)count - (int32_t)at);
}

ALWAYS_INLINE vec low_nibbles(vec v) { return v & 0x0F0F0F0F; }

// Four vectors of words become four byte planes. The words change places, all planes alike.
ALWAYS_INLINE void split_bytes(const uint32_t *words, size_t at, size_t count, vec planes[4]) {
    for (size_t i = 0; i < 4; i++)
        planes[i] = load_padded(words, at + i * LANES, count);
    for (int round = 0; round < 4; round++) {
        const vec a = planes[0], b = planes[1], c = planes[2], d = planes[3];
        planes[0] = vec_zip_low(a, c);
        planes[1] = vec_zip_high(a, c);
        planes[2] = vec_zip_low(b, d);
        planes[3] = vec_zip_high(b, d);
    }
}

#ifndef HAS_BIT_TRANSPOSE
ALWAYS_INLINE wide swap_bits(wide v, int distance, uint64_t lower) {
    const wide differing = (v ^ v >> distance) & lower;
    return v ^ differing ^ differing << distance;
}

ALWAYS_INLINE wide wide_transpose_bits(wide v) {
    v = swap_bits(v, 7, 0x00AA00AA00AA00AA);
    v = swap_bits(v, 14, 0x0000CCCC0000CCCC);
    return swap_bits(v, 28, 0x00000000F0F0F0F0);
}
#endif

// From 16 bits of eight words, as two bytes of each, to the tables of those four nibbles.
ALWAYS_INLINE void build_four_tables(vec bytes, vec tables[4]) {
    const vec users = (vec)wide_transpose_bits((wide)bytes); // byte b: the words with bit b
    const vec first = BYTES(Z, 0, Z, 0, Z, 4, Z, 4, Z, 8, Z, 8, Z, 12, Z, 12);
    const vec second = BYTES(Z, Z, 1, 1, Z, Z, 5, 5, Z, Z, 9, 9, Z, Z, 13, 13);
    // For each nibble, the four entries for its low two bits, and for its high two.
    const vec low = vec_lookup(users, first) | vec_lookup(users, second);
    const vec high = vec_lookup(users >> 16, first) | vec_lookup(users >> 16, second);
    const vec by_low = BYTES(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    const vec by_high = BYTES(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    for (uint32_t k = 0; k < 4; k++)
        tables[k] =
            vec_lookup(low, by_low + k * 0x04040404) | vec_lookup(high, by_high + k * 0x04040404);
}

// Tables for 2 * LANES words: block i of each vector serves the i-th eight.
ALWAYS_INLINE void build_tables(const uint32_t *words, size_t at, size_t count,
                                vec tables[NIBBLES]) {
    const vec by_place = BYTES(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    vec a = vec_lookup(load_padded(words, at, count), by_place);
    vec b = vec_lookup(load_padded(words, at + LANES, count), by_place);
    vec_deal_blocks(&a, &b);
    build_four_tables(vec_zip_low(a, b), tables);
    build_four_tables(vec_zip_high(a, b), tables + 4);
}

ALWAYS_INLINE vec collide(const vec tables[NIBBLES], const vec nibbles[NIBBLES], int used) {
    vec colliding = vec_lookup(tables[0], nibbles[0]);
#pragma GCC unroll 8
    for (int k = 1; k < used; k++)
        colliding |= vec_lookup(tables[k], nibbles[k]);
    return colliding;
}

ALWAYS_INLINE wide collisions_of_eight(const vec tables[NIBBLES], const vec *nibbles,
                                       const vec *end, int used) {
#ifdef HAS_POPCOUNT
    wide total = {0};
    for (; nibbles < end; nibbles += NIBBLES)
        total += wide_popcount((wide)collide(tables, nibbles, used));
    return total;
#else
    vec sums = {0};
    for (; nibbles < end; nibbles += NIBBLES)
        sums += vec_byte_popcounts(collide(tables, nibbles, used));
    return vec_sum_bytes(sums);
#endif
}

ALWAYS_INLINE uint64_t count_collisions(const uint32_t *many, size_t many_count,
                                        const uint32_t *few, size_t few_count, int used) {
    vec nibbles[SLICE / sizeof(vec) * NIBBLES], *end = nibbles;
    for (size_t at = 0; at < many_count; at += sizeof(vec), end += NIBBLES) {
        vec planes[4];
        split_bytes(many, at, many_count, planes);
        for (int k = 0; k < used; k++)
            end[k] = low_nibbles(planes[k / 2] >> k % 2 * 4);
    }
    wide total = {0};
    for (size_t at = 0; at < few_count; at += (size_t)2 * LANES) {
        vec all_tables[NIBBLES];
        build_tables(few, at, few_count, all_tables);
        for (size_t eight = 0; eight < LANES / 4 && at + 8 * eight < few_count; eight++) {
            vec tables[NIBBLES];
            for (int k = 0; k < used; k++)
                tables[k] = vec_repeat((const char *)&all_tables[k] + eight * BLOCK);
            total += collisions_of_eight(tables, nibbles, end, used);
        }
    }
    return wide_sum(total);
}

uint64_t KERNEL_NAME(disjoint_pairs)(const uint32_t *many, size_t many_count, const uint32_t *few,
                                     size_t few_count, int width) {
    uint64_t pairs = (uint64_t)many_count * few_count;
    for (size_t at = 0; at < many_count; at += SLICE) {
        const size_t count = many_count - at < SLICE ? many_count - at : SLICE;
        if (width <= 24)
            pairs -= count_collisions(many + at, count, few, few_count, 6);
        else if (width <= 28)
            pairs -= count_collisions(many + at, count, few, few_count, 7);
        else
            pairs -= count_collisions(many + at, count, few, few_count, 8);
    }
    return pairs;
}

#else

uint64_t KERNEL_NAME(disjoint_pairs)(const uint32_t *many, size_t many_count, const uint32_t *few,
                                     size_t few_count, int width) {
    (void)width;
    uint64_t pairs = 0;
    for (size_t i = 0; i < few_count; i++) {
        uint32_t partners = 0; // a list has fewer than 2^32 words
        for (size_t j = 0; j < many_count; j++)
            partners += (few[i] & many[j]) == 0;
        pairs += partners;
    }
    return pairs;
}

#endif
