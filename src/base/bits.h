// Small sets as bit masks.
#pragma once

#include <stdint.h>

static inline int bit_count(uint64_t bits) { return __builtin_popcountll(bits); }

// `bits` must not be zero.
static inline int lowest_index(uint64_t bits) { return __builtin_ctzll(bits); }

static inline uint32_t bit_at(int index) { return UINT32_C(1) << index; }

static inline uint64_t bit_at_64(int index) { return UINT64_C(1) << index; }

static inline uint32_t has_bit(uint64_t bits, int index) { return bits >> index & 1; }

// The lowest `count` bits, for 0 <= count <= 32.
static inline uint32_t low_bits(int count) { return (uint32_t)((UINT64_C(1) << count) - 1); }

// The same, for 0 <= count < 64.
static inline uint64_t low_bits_64(int count) { return bit_at_64(count) - 1; }

// The squares `distance` to either side of those in `bits`, for 0 <= distance < 32.
static inline uint32_t both_sides(uint32_t bits, int distance) {
    return bits << distance | bits >> distance;
}

static inline uint32_t reversed_bits(uint32_t bits, int width) {
    uint32_t reversed = 0;
    for (int i = 0; i < width; i++)
        reversed |= has_bit(bits, i) << (width - 1 - i);
    return reversed;
}

// A bijection whose every output bit depends on every input bit (Steele, Lea and Flood's
// SplitMix64 finaliser). Plans and checkpoints depend on its exact values.
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint64_t scramble_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        hash = scramble(hash + (unsigned char)*text);
    return hash;
}
