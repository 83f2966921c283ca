// Orders the lanes of a vector by one bit: first those without it, then those with it. It is the
// step of an in-place partition, which stores the result at both ends of the unwritten range, and
// keeps the first lanes at one end and the last lanes at the other.
#pragma once

#include "simd/vector.h"

struct wide_parts {
    wide lanes;
    size_t with; // how many have the bit
};

#if defined(SCALAR_LANES)

ALWAYS_INLINE struct wide_parts wide_partition(wide v, int bit) {
    return (struct wide_parts){v, v >> bit & 1};
}

#elif defined(__aarch64__)

ALWAYS_INLINE struct wide_parts wide_partition(wide v, int bit) {
    // The two lanes are swapped if the first has the bit. In `with`, a lane that has it is -1.
    const uint64x2_t with = vtstq_u64((uint64x2_t)v, vdupq_n_u64(UINT64_C(1) << bit));
    const uint64x2_t swapped = vextq_u64((uint64x2_t)v, (uint64x2_t)v, 1);
    return (struct wide_parts){(wide)vbslq_u64(vdupq_laneq_u64(with, 0), swapped, (uint64x2_t)v),
                               0 - vaddvq_u64(with)};
}

#elif defined(HAS_MASKED_OR) // AVX-512

ALWAYS_INLINE struct wide_parts wide_partition(wide v, int bit) {
    // The lanes with the bit are packed and reversed to the far end. The others are packed over
    // them.
    const wide backwards = {7, 6, 5, 4, 3, 2, 1, 0};
    const uint8_t with = (uint8_t)wide_meeting(v, wide_splat(UINT64_C(1) << bit));
    const __m512i last = _mm512_permutexvar_epi64(
        (__m512i)backwards, _mm512_mask_compress_epi64((__m512i)v, with, (__m512i)v));
    return (struct wide_parts){(wide)_mm512_mask_compress_epi64(last, (uint8_t)~with, (__m512i)v),
                               (size_t)__builtin_popcount(with)};
}

#else // AVX2

// The indices of 32-bit words that put the 64-bit lanes a, b, c, d in that order.
#define LANE_ORDER(a, b, c, d)                                                                     \
    { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1 }

ALWAYS_INLINE struct wide_parts wide_partition(wide v, int bit) {
    // Entry i lists the lanes that are not in the bitset i, and then those that are.
    static const vec orders[16] = {
        LANE_ORDER(0, 1, 2, 3), LANE_ORDER(1, 2, 3, 0), LANE_ORDER(0, 2, 3, 1),
        LANE_ORDER(2, 3, 0, 1), LANE_ORDER(0, 1, 3, 2), LANE_ORDER(1, 3, 0, 2),
        LANE_ORDER(0, 3, 1, 2), LANE_ORDER(3, 0, 1, 2), LANE_ORDER(0, 1, 2, 3),
        LANE_ORDER(1, 2, 0, 3), LANE_ORDER(0, 2, 1, 3), LANE_ORDER(2, 0, 1, 3),
        LANE_ORDER(0, 1, 2, 3), LANE_ORDER(1, 0, 2, 3), LANE_ORDER(0, 1, 2, 3),
        LANE_ORDER(0, 1, 2, 3),
    };
    const unsigned with = (unsigned)_mm256_movemask_pd(
        (__m256d)_mm256_sllv_epi64((__m256i)v, _mm256_set1_epi64x(63 - bit)));
    return (struct wide_parts){(wide)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)orders[with]),
                               (size_t)__builtin_popcountll(with)};
}

#endif
