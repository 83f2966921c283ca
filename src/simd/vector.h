// The vector layer under the hot loops. The build compiles each loop once per kernel, with
// VECTOR_HEADER naming that kernel's instruction set and KERNEL_SUFFIX its symbols.
//
// Every header defines `vec` (LANES 32-bit lanes) and `wide` (WIDE_LANES 64-bit lanes), on which
// C's operators work lane by lane, and for both of them:
//
//   _missing(v, mask)     bit i is set if lane i of v shares no bit with lane i of mask
//   _meeting(v, mask)     the other lanes
//   _pack(to, v, lanes)   stores the chosen lanes side by side; may write a whole vector
//
// vec_pick(table, v) looks up the low four bits of each lane in a table of 16 words.
//
// It also defines `shorts` (SHORT_LANES 16-bit lanes), with:
//
//   shorts_nonzero(v)             chooses the nonzero lanes, and counts them
//   shorts_pack(to, v, choice)    as above
//   shorts_min, shorts_high_product, and shorts_bit_index of a lane's only bit
//
// One that sets HAS_BYTE_LOOKUP also has these, which work on each 16-byte block on its own:
//
//   vec_lookup(table, indices)    a table byte for each index 0..15, and zero for 0x80
//   vec_zip_low, vec_zip_high     the bytes of two vectors, interleaved
//   vec_repeat(from)              the same 16 bytes in every block
//   vec_deal_blocks(a, b)         the even blocks of both to a, and the odd ones to b
//   vec_sum_bytes(v)              a wide with the sum of each 8 bytes
//   vec_sum_differences(a, b)     the same of |a - b|; only where there is no HAS_POPCOUNT
//
// HAS_POPCOUNT adds wide_popcount, HAS_BIT_TRANSPOSE wide_transpose_bits, and HAS_FAST_PEXT says
// that _pext_u64 takes a cycle.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#include VECTOR_HEADER

#define JOIN_NAMES(name, suffix) name##_##suffix
#define WITH_SUFFIX(name, suffix) JOIN_NAMES(name, suffix)
#define KERNEL_NAME(name) WITH_SUFFIX(name, KERNEL_SUFFIX)

ALWAYS_INLINE vec vec_load(const void *from) {
    vec v;
    memcpy(&v, from, sizeof v);
    return v;
}

ALWAYS_INLINE wide wide_load(const void *from) {
    wide v;
    memcpy(&v, from, sizeof v);
    return v;
}

ALWAYS_INLINE shorts shorts_load(const void *from) {
    shorts v;
    memcpy(&v, from, sizeof v);
    return v;
}

ALWAYS_INLINE void shorts_store(void *to, shorts v) { memcpy(to, &v, sizeof v); }
ALWAYS_INLINE shorts shorts_splat(uint16_t value) { return (shorts)((shorts){0} + value); }
ALWAYS_INLINE void vec_store(void *to, vec v) { memcpy(to, &v, sizeof v); }
ALWAYS_INLINE void wide_store(void *to, wide v) { memcpy(to, &v, sizeof v); }
ALWAYS_INLINE vec vec_splat(uint32_t value) { return (vec){0} + value; }
ALWAYS_INLINE wide wide_splat(uint64_t value) { return (wide){0} + value; }

#ifdef SCALAR_LANES
ALWAYS_INLINE shorts shorts_low_product(shorts a, shorts b) { return (shorts)(1U * a * b); }
ALWAYS_INLINE shorts shorts_is_zero(shorts v) { return v ? 0 : UINT16_MAX; }
ALWAYS_INLINE vec vec_equal(vec a, vec b) { return a == b ? UINT32_MAX : 0; }
ALWAYS_INLINE vec vec_less(vec a, vec b) { return (int32_t)a < (int32_t)b ? UINT32_MAX : 0; }
ALWAYS_INLINE vec vec_bit_index(vec bit) { return (vec)__builtin_ctz(bit | 0x80000000); }
#else
typedef int32_t signed_vec __attribute__((vector_size(sizeof(vec))));
typedef float float_vec __attribute__((vector_size(sizeof(vec))));

ALWAYS_INLINE shorts shorts_low_product(shorts a, shorts b) { return a * b; }

// All ones where it holds. vec_less compares signed lanes.
ALWAYS_INLINE shorts shorts_is_zero(shorts v) { return (shorts)(v == 0); }
ALWAYS_INLINE vec vec_equal(vec a, vec b) { return (vec)(a == b); }
ALWAYS_INLINE vec vec_less(vec a, vec b) { return (vec)((signed_vec)a < (signed_vec)b); }

// Which bit is each lane's only one, read from its exponent as a float.
ALWAYS_INLINE vec vec_bit_index(vec bit) {
#if defined(__clang__) || __GNUC__ >= 9
    const float_vec real = __builtin_convertvector((signed_vec)bit, float_vec);
#else
    float_vec real = {0};
    for (int lane = 0; lane < LANES; lane++)
        real[lane] = (float)((signed_vec)bit)[lane];
#endif
    return (((vec)real >> 23) + 1) & 31;
}
#endif

#ifndef HAS_SHORTS_BIT_AT
ALWAYS_INLINE shorts shorts_bit_at(shorts index) { return (shorts)(shorts_splat(1) << index); }
#endif

#ifndef HAS_SETTLE
// The same value. Where registers are few, it keeps the compiler from regrouping a long chain of
// operations into a tree that needs more of them.
ALWAYS_INLINE vec vec_settle(vec v) { return v; }
#endif

#ifndef HAS_MASKED_OR
// `to`, with `more` added in the lanes where a and b share a bit.
ALWAYS_INLINE vec vec_or_if_meeting(vec to, vec more, vec a, vec b) {
    return to | (more & ~vec_equal(a & b, vec_splat(0)));
}
#endif

// The number of bits set in each byte.
ALWAYS_INLINE vec vec_byte_popcounts(vec v) {
#ifdef HAS_BYTE_LOOKUP
    const vec ones = vec_repeat((const uint8_t[]){0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4});
    return vec_lookup(ones, v & 0x0F0F0F0F) + vec_lookup(ones, v >> 4 & 0x0F0F0F0F);
#else
    const vec twos = v - (v >> 1 & 0x55555555);
    const vec fours = (twos & 0x33333333) + (twos >> 2 & 0x33333333);
    return (fours + (fours >> 4)) & 0x0F0F0F0F;
#endif
}

// All ones in the first `count` lanes, which may be fewer than none or more than all.
ALWAYS_INLINE vec vec_first_lanes(int32_t count) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vec_less(vec_load(numbers), vec_splat((uint32_t)count));
}

// These keep the compiler from gathering scattered values into a vector, which is slower.
ALWAYS_INLINE uint32_t load_scalar(const volatile uint32_t *from) { return *from; }
ALWAYS_INLINE void store_scalar(volatile uint32_t *to, uint32_t value) { *to = value; }

ALWAYS_INLINE uint64_t wide_sum(wide v) {
    uint64_t lanes[WIDE_LANES];
    memcpy(lanes, &v, sizeof v);
    uint64_t sum = 0;
    for (int i = 0; i < WIDE_LANES; i++)
        sum += lanes[i];
    return sum;
}
