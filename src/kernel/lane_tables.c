// The permutations behind vec_pack and wide_pack on AVX2.
#include "kernel/lane_tables.h"

#include <stdalign.h>
#include <stdint.h>

#define PACK_32(m)                                                                                 \
    {                                                                                              \
        NTH_LANE(m, 0), NTH_LANE(m, 1), NTH_LANE(m, 2), NTH_LANE(m, 3), NTH_LANE(m, 4),            \
            NTH_LANE(m, 5), NTH_LANE(m, 6), NTH_LANE(m, 7)                                         \
    }
#define HALVES_OF(m, k) 2 * NTH_LANE(m, k), 2 * NTH_LANE(m, k) + 1
#define PACK_64(m)                                                                                 \
    { HALVES_OF(m, 0), HALVES_OF(m, 1), HALVES_OF(m, 2), HALVES_OF(m, 3) }

alignas(32) const uint32_t avx2_pack_32[256][8] = {ROWS_64(PACK_32, 0U), ROWS_64(PACK_32, 64U),
                                                   ROWS_64(PACK_32, 128U), ROWS_64(PACK_32, 192U)};
alignas(32) const uint32_t avx2_pack_64[16][8] = {ROWS_16(PACK_64, 0U)};
