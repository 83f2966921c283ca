// The vector layer, which lets a hot loop be written once for every instruction set. The build
// compiles each loop once per kernel (see kernel.h). VECTOR_HEADER names the header for that
// kernel's instruction set, and KERNEL_NAME(f) gives f a suffix, so that all the builds link
// together.
//
// Each of those headers defines three types, on which C's operators work lane by lane:
//
//   type     a lane    lanes         portable   NEON   AVX2   AVX-512
//   shorts   16 bits   SHORT_LANES   1          8      16     16, or 32 with VBMI2
//   vec      32 bits   LANES         1          4      8      16
//   wide     64 bits   WIDE_LANES    1          2      4      8
//
// These exist with the prefixes vec and wide:
//
//   _missing(v, mask)     a bitset of the lanes in which v and mask share no bit
//   _meeting(v, mask)     a bitset of the lanes in which they share some bit
//   _pack(to, v, lanes)   stores the lanes of a bitset side by side. It may write a whole vector,
//                         so `to` needs that much room.
//
// Every header also has:
//
//   vec_pick(table, v)            table[lane % 16] in each lane
//   shorts_nonzero(v)             a struct short_choice of the nonzero lanes, with their `count`
//   shorts_pack(to, v, choice)    stores the chosen lanes side by side, as _pack does
//   shorts_min(a, b)              the lesser of each two lanes, unsigned
//   shorts_high_product(a, b)     the upper 16 bits of each product
//   shorts_bit_index(bit)         i, in a lane that holds 1 << i
//
// A header that defines HAS_BYTE_LOOKUP treats a vec as blocks of 16 bytes too. No byte leaves its
// block, except in vec_deal_blocks:
//
//   vec_lookup(table, indices)    table[i] for each index byte i of 0 to 15, and zero for 0x80
//   vec_zip_low(a, b)             the bytes a0 b0 a1 b1 ... a7 b7
//   vec_zip_high(a, b)            the bytes a8 b8 a9 b9 ... a15 b15
//   vec_repeat(from)              the same 16 bytes in every block
//   vec_deal_blocks(a, b)         moves the even blocks of a and then b to a, and the odd ones to b
//
// One that has byte lookups and no HAS_POPCOUNT has these too:
//
//   vec_sum_bytes(v)              a wide with the sum of each 8 bytes
//   vec_sum_differences(a, b)     a wide with the sum of |a - b| over each 8 bytes
//
// The other macros that a header may define:
//
//   SCALAR_LANES        the types are ordinary integers
//   HAS_POPCOUNT        wide_popcount(v) counts the bits of each lane
//   HAS_BIT_TRANSPOSE   wide_transpose_bits(v) transposes each lane as 8 by 8 bits
//   HAS_FAST_PEXT       _pext_u64 is as quick as a multiplication
//   HAS_MASKED_OR, HAS_SETTLE, HAS_SHORTS_BIT_AT
//                       it has its own vec_or_if_meeting, vec_settle or shorts_bit_at, in place of
//                       the one below. Only AVX-512 defines the first.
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

// Loads and stores need no alignment. A splat has the same value in every lane.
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

// A comparison gives all ones in the lanes where it holds, and zero elsewhere. vec_less is signed.
ALWAYS_INLINE shorts shorts_is_zero(shorts v) { return (shorts)(v == 0); }
ALWAYS_INLINE vec vec_equal(vec a, vec b) { return (vec)(a == b); }
ALWAYS_INLINE vec vec_less(vec a, vec b) { return (vec)((signed_vec)a < (signed_vec)b); }

// Gives i in a lane that holds 1 << i. As a float, that has the exponent field 127 + i.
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
// 1 << index in each lane.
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

// All ones in the first `count` lanes. `count` may be negative, or more than LANES.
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
