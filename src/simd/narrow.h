// Narrows 64-bit words to at most 32 chosen bits, with or without a fast pext.
#pragma once

#include "base/bits.h"
#include "simd/vector.h"

#ifdef HAS_FAST_PEXT
ALWAYS_INLINE uint32_t narrow_word(uint64_t word, uint64_t bits) {
    return (uint32_t)_pext_u64(word, bits);
}

static inline void narrow_words(uint32_t *to, const uint64_t *from, size_t size, uint64_t bits) {
    for (size_t at = 0; at < size; at += 8)
#pragma GCC unroll 8
        for (size_t i = at; i < at + 8; i++)
            store_scalar(&to[i], narrow_word(from[i], bits));
}
#else
// Meant for words with few bits.
ALWAYS_INLINE uint32_t narrow_word(uint64_t word, uint64_t bits) {
    uint32_t narrow = 0;
    for (word &= bits; word; word &= word - 1)
        narrow |= bit_at(bit_count(bits & ((word & -word) - 1)));
    return narrow;
}

// Each bit moves down by the number of gaps below it, one binary digit of that number at a time.
static inline void narrow_words(uint32_t *restrict to, const uint64_t *restrict from, size_t size,
                                uint64_t bits) {
    uint64_t moving[6], gaps = ~bits << 1, places = bits;
    for (int digit = 0; digit < 6; digit++) {
        uint64_t odd_gaps_below = gaps;
        for (int span = 1; span < 64; span *= 2)
            odd_gaps_below ^= odd_gaps_below << span;
        moving[digit] = odd_gaps_below & places;
        places = (places ^ moving[digit]) | moving[digit] >> (1 << digit);
        gaps &= ~odd_gaps_below;
    }
    for (size_t i = 0; i < size; i++) {
        uint64_t word = from[i] & bits;
#pragma GCC unroll 6
        for (int digit = 0; digit < 6; digit++)
            word = (word & ~moving[digit]) | (word & moving[digit]) >> (1 << digit);
        to[i] = (uint32_t)word;
    }
}
#endif
