// The vector layer on AVX-512 F and BW, and on VPOPCNTDQ, VBMI2 and GFNI where the kernel has them.
// vector.h says what each function does.
#pragma once

#include "simd/lane_tables.h"

#include <immintrin.h>

#define HAS_BYTE_LOOKUP
#define HAS_FAST_PEXT
#define HAS_MASKED_OR

enum { LANES = 16, WIDE_LANES = 8 };

typedef uint32_t vec __attribute__((vector_size(64)));
typedef uint64_t wide __attribute__((vector_size(64)));

ALWAYS_INLINE unsigned vec_missing(vec v, vec mask) {
    return _mm512_testn_epi32_mask((__m512i)v, (__m512i)mask);
}

ALWAYS_INLINE unsigned vec_meeting(vec v, vec mask) {
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)mask);
}

ALWAYS_INLINE vec vec_or_if_meeting(vec to, vec more, vec a, vec b) {
    return (vec)_mm512_mask_or_epi32((__m512i)to, _mm512_test_epi32_mask((__m512i)a, (__m512i)b),
                                     (__m512i)to, (__m512i)more);
}

ALWAYS_INLINE unsigned wide_missing(wide v, wide mask) {
    return _mm512_testn_epi64_mask((__m512i)v, (__m512i)mask);
}

ALWAYS_INLINE unsigned wide_meeting(wide v, wide mask) {
    return _mm512_test_epi64_mask((__m512i)v, (__m512i)mask);
}

// Compressing straight to memory is microcoded on Zen 4, and the zeroing form waits for its
// destination register there. So compress a register onto itself, then store it.
ALWAYS_INLINE void vec_pack(uint32_t *to, vec v, unsigned lanes) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi32((__m512i)v, (uint16_t)lanes, (__m512i)v));
}

ALWAYS_INLINE void wide_pack(uint64_t *to, wide v, unsigned lanes) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi64((__m512i)v, (uint8_t)lanes, (__m512i)v));
}

ALWAYS_INLINE vec vec_pick(const uint32_t table[16], vec v) {
    return (vec)_mm512_permutexvar_epi32((__m512i)v, _mm512_loadu_si512(table));
}

ALWAYS_INLINE vec vec_lookup(vec table, vec indices) {
    return (vec)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return (vec)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vec vec_repeat(const void *from) {
    return (vec)_mm512_broadcast_i32x4(_mm_loadu_si128(from));
}

ALWAYS_INLINE void vec_deal_blocks(vec *a, vec *b) {
    const __m512i first = (__m512i)*a, second = (__m512i)*b;
    *a = (vec)_mm512_shuffle_i32x4(first, second, 0x88);
    *b = (vec)_mm512_shuffle_i32x4(first, second, 0xDD);
}

ALWAYS_INLINE wide vec_sum_differences(vec a, vec b) {
    return (wide)_mm512_sad_epu8((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE wide vec_sum_bytes(vec v) {
    return (wide)_mm512_sad_epu8((__m512i)v, _mm512_setzero_si512());
}

#ifdef AVX512_EXTENDED
#define HAS_POPCOUNT
#define HAS_BIT_TRANSPOSE

ALWAYS_INLINE wide wide_popcount(wide v) { return (wide)_mm512_popcnt_epi64((__m512i)v); }

// Byte j of each lane gathers bit j of the lane's bytes, with the last byte's bit lowest. GFNI
// multiplies the lane, as a matrix of bits, by each of the unit vectors 1, 2, 4, ..., 128.
ALWAYS_INLINE wide wide_transpose_bits(wide v) {
    return (wide)_mm512_gf2p8affine_epi64_epi8((__m512i)((wide){0} + 0x8040201008040201),
                                               (__m512i)v, 0);
}

enum { SHORT_LANES = 32 };

typedef uint16_t shorts __attribute__((vector_size(64)));

struct short_choice {
    uint32_t lanes;
    size_t count;
};

ALWAYS_INLINE struct short_choice shorts_nonzero(shorts v) {
    const uint32_t lanes = _mm512_test_epi16_mask((__m512i)v, (__m512i)v);
    return (struct short_choice){lanes, (size_t)__builtin_popcount(lanes)};
}

ALWAYS_INLINE void shorts_pack(uint16_t *to, shorts v, struct short_choice choice) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi16((__m512i)v, choice.lanes, (__m512i)v));
}

ALWAYS_INLINE shorts shorts_min(shorts a, shorts b) {
    return (shorts)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE shorts shorts_high_product(shorts a, shorts b) {
    return (shorts)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE shorts shorts_bit_index(shorts bit) {
    static const uint8_t table[] = {DE_BRUIJN_INDICES};
    return (shorts)vec_lookup(vec_repeat(table), (vec)(bit * DE_BRUIJN >> 12));
}
#else
#include "simd/shorts_avx2.h"
#endif
