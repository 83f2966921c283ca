// The vector layer in plain C: one lane.
#pragma once

#define SCALAR_LANES

enum { LANES = 1, WIDE_LANES = 1 };

typedef uint32_t vec;
typedef uint64_t wide;

ALWAYS_INLINE unsigned vec_missing(vec v, vec mask) { return (v & mask) == 0; }
ALWAYS_INLINE unsigned vec_meeting(vec v, vec mask) { return (v & mask) != 0; }
ALWAYS_INLINE unsigned wide_missing(wide v, wide mask) { return (v & mask) == 0; }
ALWAYS_INLINE unsigned wide_meeting(wide v, wide mask) { return (v & mask) != 0; }

ALWAYS_INLINE void vec_pack(uint32_t *to, vec v, unsigned lanes) {
    (void)lanes;
    *to = v;
}

ALWAYS_INLINE void wide_pack(uint64_t *to, wide v, unsigned lanes) {
    (void)lanes;
    *to = v;
}
