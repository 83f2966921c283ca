// Constant tables that stand in for instructions that a set lacks.
#pragma once

#include <stdint.h>

// Shuffle indices that move chosen lanes to the front of a vector, by the bitset of those lanes.
// pack_16 moves 16-bit lanes as pairs of bytes, and pack_64 moves 64-bit lanes as pairs of 32-bit
// words. For the lanes 1 and 3, pack_32[0xA] begins 1, 3, and the others begin 2, 3, 6, 7.
extern const uint8_t pack_16[256][16];
extern const uint32_t pack_32[256][8], pack_64[16][8];

// Finds the index of a single bit. The top four bits of the 16-bit product (1 << i) * DE_BRUIJN
// differ for each i, and the entry of DE_BRUIJN_INDICES at that place is i.
enum { DE_BRUIJN = 0x09AF };
#define DE_BRUIJN_INDICES 0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12
