// Macros that build constant permutation tables, for instruction sets with no compress.
#pragma once

// The index of the k-th set bit of an 8-bit mask, counting from 0; 7 if there is none.
#define FEWER_BELOW(mask, k, index) (__builtin_popcount((mask) % (1U << (index))) <= (k))
#define NTH_LANE(mask, k)                                                                          \
    (FEWER_BELOW(mask, k, 1) + FEWER_BELOW(mask, k, 2) + FEWER_BELOW(mask, k, 3) +                 \
     FEWER_BELOW(mask, k, 4) + FEWER_BELOW(mask, k, 5) + FEWER_BELOW(mask, k, 6) +                 \
     FEWER_BELOW(mask, k, 7))

#define ROWS_4(row, m) row(m), row((m) + 1), row((m) + 2), row((m) + 3)
#define ROWS_16(row, m)                                                                            \
    ROWS_4(row, m), ROWS_4(row, (m) + 4), ROWS_4(row, (m) + 8), ROWS_4(row, (m) + 12)
#define ROWS_64(row, m)                                                                            \
    ROWS_16(row, m), ROWS_16(row, (m) + 16), ROWS_16(row, (m) + 32), ROWS_16(row, (m) + 48)
