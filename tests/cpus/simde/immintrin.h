// Stands in for the compiler's header, so that the AVX-512 kernels run on a CPU without it.
#pragma once

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

// SIMDe 0.7.4 lacks these.
#undef _mm512_testn_epi32_mask
#undef _mm512_mulhi_epu16
#undef _mm512_mask_compress_epi16
#define _mm512_testn_epi32_mask(a, b) ((uint16_t)~_mm512_test_epi32_mask(a, b))
#define _mm512_mulhi_epu16 high_products
#define _mm512_mask_compress_epi16 compress_shorts
#define _pext_u64 __builtin_ia32_pext_di

// Its alias cannot take a macro that expands to the arguments.
#undef _mm_setr_epi8
#define _mm_setr_epi8 simde_mm_setr_epi8

typedef uint16_t shorts_512 __attribute__((vector_size(64)));

static inline __m512i high_products(__m512i a, __m512i b) {
    shorts_512 out = {0};
    for (int i = 0; i < 32; i++)
        out[i] = (uint16_t)((uint32_t)((shorts_512)a)[i] * ((shorts_512)b)[i] >> 16);
    return (__m512i)out;
}

static inline __m512i compress_shorts(__m512i rest, uint32_t lanes, __m512i v) {
    shorts_512 out = (shorts_512)rest;
    for (int i = 0; lanes; lanes &= lanes - 1)
        out[i++] = ((shorts_512)v)[__builtin_ctz(lanes)];
    return (__m512i)out;
}
