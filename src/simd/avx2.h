// The vector layer on AVX2. vector.h says what each function does.
#pragma once

#include "simd/shorts_avx2.h"

#define HAS_BYTE_LOOKUP
#ifndef SLOW_PEXT
#define HAS_FAST_PEXT
#endif

enum { LANES = 8, WIDE_LANES = 4 };

typedef uint32_t vec __attribute__((vector_size(32)));
typedef uint64_t wide __attribute__((vector_size(32)));

ALWAYS_INLINE unsigned vec_missing(vec v, vec mask) {
    return (unsigned)_mm256_movemask_ps((__m256)((v & mask) == 0));
}

ALWAYS_INLINE unsigned wide_missing(wide v, wide mask) {
    return (unsigned)_mm256_movemask_pd((__m256d)((v & mask) == 0));
}

ALWAYS_INLINE unsigned vec_meeting(vec v, vec mask) { return vec_missing(v, mask) ^ 0xFF; }
ALWAYS_INLINE unsigned wide_meeting(wide v, wide mask) { return wide_missing(v, mask) ^ 0xF; }

// AVX2 cannot compress a vector, so packing looks up a permutation of its 32-bit words.
ALWAYS_INLINE void store_permuted(void *to, __m256i v, const void *order) {
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(v, _mm256_load_si256(order)));
}

ALWAYS_INLINE void vec_pack(uint32_t *to, vec v, unsigned lanes) {
    store_permuted(to, (__m256i)v, pack_32[lanes]);
}

ALWAYS_INLINE void wide_pack(uint64_t *to, wide v, unsigned lanes) {
    store_permuted(to, (__m256i)v, pack_64[lanes]);
}

// A permutation reaches only eight words. So both halves of the table are tried, and bit 3 of the
// index, moved to the sign, chooses between them.
ALWAYS_INLINE vec vec_pick(const uint32_t table[16], vec v) {
    const __m256 low = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const void *)table), (__m256i)v);
    const __m256 high =
        _mm256_permutevar8x32_ps(_mm256_loadu_ps((const void *)(table + 8)), (__m256i)v);
    return (vec)_mm256_blendv_ps(low, high, (__m256)(v << 28));
}

ALWAYS_INLINE vec vec_lookup(vec table, vec indices) {
    return (vec)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return (vec)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE vec vec_repeat(const void *from) {
    return (vec)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}

ALWAYS_INLINE void vec_deal_blocks(vec *a, vec *b) {
    const __m256i first = (__m256i)*a, second = (__m256i)*b;
    *a = (vec)_mm256_permute2x128_si256(first, second, 0x20);
    *b = (vec)_mm256_permute2x128_si256(first, second, 0x31);
}

// The empty assembly statement hides where the value came from.
#define HAS_SETTLE
ALWAYS_INLINE vec vec_settle(vec v) {
    __asm__("" : "+x"(v));
    return v;
}

ALWAYS_INLINE wide vec_sum_differences(vec a, vec b) {
    return (wide)_mm256_sad_epu8((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE wide vec_sum_bytes(vec v) {
    return (wide)_mm256_sad_epu8((__m256i)v, _mm256_setzero_si256());
}
