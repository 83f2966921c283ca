// Transposes a batch of 64-bit words into 64 bit planes, and back. Plane b is a vector that has bit
// b of every word, so one vector operation works on that bit in the whole batch.
//
//              bit 0  1  2 ..                   word 0  1  2 ..
//   word 0         a  b  c          plane 0          a  d  g
//   word 1         d  e  f    <->   plane 1          b  e  h
//   word 2         g  h  i          plane 2          c  f  i
//
// Each 64-bit lane is transposed by itself, so bit j of a plane's lane l is from word
// j * WIDE_LANES + l. The 64 x 64 bits of a lane take two steps: first bytes, then bits within
// them.
#pragma once

#include "simd/vector.h"

enum { BATCH = 64 * WIDE_LANES };

// Exchanges the upper bits of `a` with the lower ones of `b`, in each run of 2 * distance bits.
ALWAYS_INLINE void exchange_bits(wide *a, wide *b, int distance) {
    const wide moved = (*a >> distance ^ *b) & UINT64_MAX / ((UINT64_C(1) << distance) + 1);
    *a ^= moved << distance;
    *b ^= moved;
}

// Transposes 8 x 8 squares of bits (`unit` 1) or of bytes (`unit` 8). A whole transposition of
// 64 x 64 bits is one of each.
ALWAYS_INLINE void transpose_eight(wide v[8], int unit) {
#pragma GCC unroll 3
    for (int apart = 1; apart < 8; apart *= 2)
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            if (!(i & apart))
                exchange_bits(&v[i], &v[i + apart], apart * unit);
}

// The step by bytes. Each eight vectors of `to` become planes once the caller has put them through
// transpose_eight with a unit of 1.
ALWAYS_INLINE void spread_bytes(wide to[64], const uint64_t words[BATCH]) {
    for (int first = 0; first < 8; first++) {
        wide v[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            v[i] = wide_load(words + (ptrdiff_t)(first + 8 * i) * WIDE_LANES);
        transpose_eight(v, 8);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            to[first + 8 * i] = v[i];
    }
}

// The reverse of spread_bytes.
ALWAYS_INLINE void gather_bytes(uint64_t words[BATCH], const wide from[64]) {
    for (int first = 0; first < 8; first++) {
        wide v[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            v[i] = from[first + 8 * i];
        transpose_eight(v, 8);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            wide_store(words + (ptrdiff_t)(first + 8 * i) * WIDE_LANES, v[i]);
    }
}
