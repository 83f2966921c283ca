// The vector layer on NEON. vector.h says what each function does.
#pragma once

#include "simd/lane_tables.h"

#include <arm_neon.h>

#define HAS_BYTE_LOOKUP
#define HAS_POPCOUNT

enum { LANES = 4, WIDE_LANES = 2, SHORT_LANES = 8 };

typedef uint32_t vec __attribute__((vector_size(16)));
typedef uint64_t wide __attribute__((vector_size(16)));
typedef uint16_t shorts __attribute__((vector_size(16)));

// NEON has no instruction that makes a bitset of lanes. So each lane keeps its own bit, and the
// lanes are added up.
ALWAYS_INLINE unsigned vec_meeting(vec v, vec mask) {
    return vaddvq_u32(vtstq_u32((uint32x4_t)v, (uint32x4_t)mask) & (uint32x4_t){1, 2, 4, 8});
}

ALWAYS_INLINE unsigned wide_meeting(wide v, wide mask) {
    return (unsigned)vaddvq_u64(vtstq_u64((uint64x2_t)v, (uint64x2_t)mask) & (uint64x2_t){1, 2});
}

ALWAYS_INLINE unsigned vec_missing(vec v, vec mask) { return vec_meeting(v, mask) ^ 0xF; }
ALWAYS_INLINE unsigned wide_missing(wide v, wide mask) { return wide_meeting(v, mask) ^ 3; }

// Packs the 16-bit lanes of a bitset. A wider lane is packed as two or four of those.
ALWAYS_INLINE void store_packed(void *to, uint8x16_t v, unsigned short_lanes) {
    vst1q_u8(to, vqtbl1q_u8(v, vld1q_u8(pack_16[short_lanes])));
}

ALWAYS_INLINE void vec_pack(uint32_t *to, vec v, unsigned lanes) {
    // Entry i is i with each bit written twice.
    static const uint8_t doubled[] = {0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F,
                                      0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF};
    store_packed(to, (uint8x16_t)v, doubled[lanes]);
}

ALWAYS_INLINE void wide_pack(uint64_t *to, wide v, unsigned lanes) {
    store_packed(to, (uint8x16_t)v, lanes & 1 ? 0xFF : 0xF0);
}

ALWAYS_INLINE vec vec_pick(const uint32_t table[16], vec v) {
    // Word i of the table is the bytes 4i to 4i + 3.
    const vec bytes = (v & 15) * 0x04040404 + 0x03020100;
    return (vec)vqtbl4q_u8(vld1q_u8_x4((const void *)table), (uint8x16_t)bytes);
}

ALWAYS_INLINE vec vec_lookup(vec table, vec indices) {
    return (vec)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) { return (vec)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b); }
ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}
ALWAYS_INLINE vec vec_repeat(const void *from) { return (vec)vld1q_u8(from); }

// With one block to a vector, they are dealt already.
ALWAYS_INLINE void vec_deal_blocks(vec *a, vec *b) { (void)a, (void)b; }

ALWAYS_INLINE wide wide_popcount(wide v) {
    return (wide)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)v))));
}

struct short_choice {
    unsigned lanes;
    size_t count;
};

ALWAYS_INLINE struct short_choice shorts_nonzero(shorts v) {
    // One sum gives both the lanes and, above them, their number.
    const uint16x8_t worth = {0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180};
    const unsigned sum = vaddvq_u16(vtstq_u16((uint16x8_t)v, (uint16x8_t)v) & worth);
    return (struct short_choice){sum & 0xFF, sum >> 8};
}

ALWAYS_INLINE void shorts_pack(uint16_t *to, shorts v, struct short_choice choice) {
    store_packed(to, (uint8x16_t)v, choice.lanes);
}

ALWAYS_INLINE shorts shorts_min(shorts a, shorts b) {
    return (shorts)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE shorts shorts_high_product(shorts a, shorts b) {
    const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    const uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (shorts)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
}

ALWAYS_INLINE shorts shorts_bit_index(shorts bit) {
    return (15 - (shorts)vclzq_u16((uint16x8_t)bit)) & 15;
}
