// The preprocessor works the tables out, so that they are constants and need no setting up.
#include "simd/lane_tables.h"

#include <stdalign.h>

// The index of the k-th set bit of an 8-bit mask, counting from 0; 7 if there is none.
#define FEWER_BELOW(mask, k, index) (__builtin_popcount((mask) % (1U << (index))) <= (k))
#define NTH_LANE(mask, k)                                                                          \
    (FEWER_BELOW(mask, k, 1) + FEWER_BELOW(mask, k, 2) + FEWER_BELOW(mask, k, 3) +                 \
     FEWER_BELOW(mask, k, 4) + FEWER_BELOW(mask, k, 5) + FEWER_BELOW(mask, k, 6) +                 \
     FEWER_BELOW(mask, k, 7))

// ROWS_k(row, m) is row(m), row(m + 1), and so on, for k masks.
#define ROWS_4(row, m) row(m), row((m) + 1), row((m) + 2), row((m) + 3)
#define ROWS_16(row, m)                                                                            \
    ROWS_4(row, m), ROWS_4(row, (m) + 4), ROWS_4(row, (m) + 8), ROWS_4(row, (m) + 12)
#define ROWS_64(row, m)                                                                            \
    ROWS_16(row, m), ROWS_16(row, (m) + 16), ROWS_16(row, (m) + 32), ROWS_16(row, (m) + 48)

#define PACK_32(m)                                                                                 \
    {                                                                                              \
        NTH_LANE(m, 0), NTH_LANE(m, 1), NTH_LANE(m, 2), NTH_LANE(m, 3), NTH_LANE(m, 4),            \
            NTH_LANE(m, 5), NTH_LANE(m, 6), NTH_LANE(m, 7)                                         \
    }
#define HALVES_OF(m, k) 2 * NTH_LANE(m, k), 2 * NTH_LANE(m, k) + 1
#define PACK_64(m)                                                                                 \
    { HALVES_OF(m, 0), HALVES_OF(m, 1), HALVES_OF(m, 2), HALVES_OF(m, 3) }
#define PACK_16(m)                                                                                 \
    {                                                                                              \
        HALVES_OF(m, 0), HALVES_OF(m, 1), HALVES_OF(m, 2), HALVES_OF(m, 3), HALVES_OF(m, 4),       \
            HALVES_OF(m, 5), HALVES_OF(m, 6), HALVES_OF(m, 7)                                      \
    }
#define ROWS_256(row) ROWS_64(row, 0U), ROWS_64(row, 64U), ROWS_64(row, 128U), ROWS_64(row, 192U)

alignas(16) const uint8_t pack_16[256][16] = {ROWS_256(PACK_16)};
alignas(32) const uint32_t pack_32[256][8] = {ROWS_256(PACK_32)};
alignas(32) const uint32_t pack_64[16][8] = {ROWS_16(PACK_64, 0U)};
