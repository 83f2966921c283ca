// The 16-bit lanes of the vector layer, on AVX2. AVX-512 without VBMI2 uses them too.
#pragma once

#include "simd/lane_tables.h"

#include <immintrin.h>

enum { SHORT_LANES = 16 };

typedef uint16_t shorts __attribute__((vector_size(32)));

// A byte shuffle stays within a 128-bit half, so each half is packed by itself. The upper half is
// then stored after the `low_count` lanes that the lower one kept.
struct short_choice {
    __m256i order;
    size_t low_count, count;
};

ALWAYS_INLINE struct short_choice shorts_nonzero(shorts v) {
    const __m256i zero = (__m256i)(v == 0);
    // Its four bytes are the bitset of the lower half twice, and that of the upper half twice.
    const uint32_t lanes = ~(uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(zero, zero));
    const size_t low = lanes & 0xFF, high = lanes >> 24;
    return (struct short_choice){_mm256_set_m128i(_mm_loadu_si128((const void *)pack_16[high]),
                                                  _mm_loadu_si128((const void *)pack_16[low])),
                                 (size_t)__builtin_popcountll(low),
                                 (size_t)__builtin_popcount(lanes) / 2};
}

ALWAYS_INLINE void shorts_pack(uint16_t *to, shorts v, struct short_choice choice) {
    const __m256i packed = _mm256_shuffle_epi8((__m256i)v, choice.order);
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128(packed));
    _mm_storeu_si128((void *)(to + choice.low_count), _mm256_extracti128_si256(packed, 1));
}

ALWAYS_INLINE shorts shorts_min(shorts a, shorts b) {
    return (shorts)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE shorts shorts_high_product(shorts a, shorts b) {
    return (shorts)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE shorts shorts_bit_index(shorts bit) {
    const __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(DE_BRUIJN_INDICES));
    return (shorts)_mm256_shuffle_epi8(table, (__m256i)(bit * DE_BRUIJN >> 12));
}

// AVX2 cannot shift 16-bit lanes by different amounts. So both bytes of a lane look up a table of
// 1, 2, 4, ..., 128 and eight zeros: the low byte at `index`, and the high one at `index` ^ 8.
#define HAS_SHORTS_BIT_AT
ALWAYS_INLINE shorts shorts_bit_at(shorts index) {
    const __m256i table =
        _mm256_set_epi64x(0, (int64_t)0x8040201008040201, 0, (int64_t)0x8040201008040201);
    return (shorts)_mm256_shuffle_epi8(table, (__m256i)(index * 0x0101 ^ 0x0800));
}
