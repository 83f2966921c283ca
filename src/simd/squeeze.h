// Moves chosen bits of a 64-bit word to its low end, in order, with or without a fast pext (the x86
// instruction that does so). With the bits 0101'1000 chosen, the word abcd'efgh becomes 0000'0bde.
// squeezer_of prepares a choice of bits once, and squeeze applies it to many words.
#pragma once

#include "simd/vector.h"

#ifdef HAS_FAST_PEXT
struct squeezer {
    uint64_t bits;
};

ALWAYS_INLINE struct squeezer squeezer_of(uint64_t bits) { return (struct squeezer){bits}; }

ALWAYS_INLINE uint64_t squeeze(const struct squeezer *squeezer, uint64_t word) {
    return _pext_u64(word, squeezer->bits);
}
#else
// Each chosen bit must move down by the number of gaps, or bits not chosen, below it. It does so in
// six steps, of 1, 2, 4, ..., 32 places, taking step d if that number has the binary digit d.
// moving[d] is where the bits that take step d are by then.
struct squeezer {
    uint64_t bits, moving[6];
};

static inline struct squeezer squeezer_of(uint64_t bits) {
    struct squeezer squeezer = {.bits = bits};
    uint64_t gaps = ~bits << 1, places = bits;
    for (int digit = 0; digit < 6; digit++) {
        // A prefix XOR finds the places with an odd number of gaps below them.
        uint64_t odd_gaps_below = gaps;
        for (int span = 1; span < 64; span *= 2)
            odd_gaps_below ^= odd_gaps_below << span;
        const uint64_t moving = squeezer.moving[digit] = odd_gaps_below & places;
        places = (places ^ moving) | moving >> (1 << digit);
        gaps &= ~odd_gaps_below; // keeps every second gap, which halves the numbers
    }
    return squeezer;
}

// A loop over this vectorises.
ALWAYS_INLINE uint64_t squeeze(const struct squeezer *squeezer, uint64_t word) {
    word &= squeezer->bits;
#pragma GCC unroll 6
    for (int digit = 0; digit < 6; digit++) {
        const uint64_t moving = word & squeezer->moving[digit];
        word = (word ^ moving) | moving >> (1 << digit);
    }
    return word;
}
#endif
