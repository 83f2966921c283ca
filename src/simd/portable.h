// The vector layer in standard C, with one lane. vector.h says what each function does.
#pragma once

#define SCALAR_LANES

enum { LANES = 1, WIDE_LANES = 1, SHORT_LANES = 1 };

typedef uint32_t vec;
typedef uint64_t wide;
typedef uint16_t shorts;

ALWAYS_INLINE unsigned vec_missing(vec v, vec mask) { return (v & mask) == 0; }
ALWAYS_INLINE unsigned vec_meeting(vec v, vec mask) { return (v & mask) != 0; }
ALWAYS_INLINE unsigned wide_missing(wide v, wide mask) { return (v & mask) == 0; }
ALWAYS_INLINE unsigned wide_meeting(wide v, wide mask) { return (v & mask) != 0; }

// Packing always stores the lane. If it was not chosen, the caller does not advance past it.
ALWAYS_INLINE void vec_pack(uint32_t *to, vec v, unsigned lanes) {
    (void)lanes;
    *to = v;
}

ALWAYS_INLINE void wide_pack(uint64_t *to, wide v, unsigned lanes) {
    (void)lanes;
    *to = v;
}

ALWAYS_INLINE vec vec_pick(const uint32_t table[16], vec v) { return table[v & 15]; }

struct short_choice {
    size_t count;
};

ALWAYS_INLINE struct short_choice shorts_nonzero(shorts v) { return (struct short_choice){v != 0}; }

ALWAYS_INLINE void shorts_pack(uint16_t *to, shorts v, struct short_choice choice) {
    (void)choice;
    *to = v;
}

ALWAYS_INLINE shorts shorts_min(shorts a, shorts b) { return a < b ? a : b; }
ALWAYS_INLINE shorts shorts_high_product(shorts a, shorts b) { return (shorts)(1U * a * b >> 16); }
ALWAYS_INLINE shorts shorts_bit_index(shorts bit) { return (shorts)__builtin_ctz(bit | 0x8000U); }
