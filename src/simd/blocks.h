// Loads a vector from separate 16-byte blocks. For kernels with HAS_BYTE_LOOKUP.
#pragma once

#include "simd/vector.h"

enum { BLOCK_BYTES = 16, BLOCKS = sizeof(vec) / BLOCK_BYTES };

// Block i comes from `stride` * i bytes past `from`.
ALWAYS_INLINE vec vec_load_blocks(const void *from, size_t stride) {
    const char *const bytes = from;
#ifdef __x86_64__
#define BLOCK_AT(i) _mm_loadu_si128((const void *)(bytes + (i)*stride))
#define TWO_BLOCKS_AT(i)                                                                           \
    _mm256_inserti128_si256(_mm256_castsi128_si256(BLOCK_AT(i)), BLOCK_AT((i) + 1), 1)
#ifdef HAS_MASKED_OR // AVX-512
    return (vec)_mm512_inserti64x4(_mm512_castsi256_si512(TWO_BLOCKS_AT(0)), TWO_BLOCKS_AT(2), 1);
#else
    return (vec)TWO_BLOCKS_AT(0);
#endif
#else
    vec v;
    for (size_t i = 0; i < BLOCKS; i++)
        memcpy((char *)&v + i * BLOCK_BYTES, bytes + i * stride, BLOCK_BYTES);
    return v;
#endif
}
