// Constant tables that stand in for instructions that a set lacks.
#pragma once

#include <stdint.h>

// Permutations that pack the lanes of a mask: bytes of 16-bit lanes, and 32-bit words.
extern const uint8_t pack_16[256][16];
extern const uint32_t pack_32[256][8], pack_64[16][8];

// The top four bits of (1 << i) * DE_BRUIJN differ for each i, and index these.
enum { DE_BRUIJN = 0x09AF };
#define DE_BRUIJN_INDICES 0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12
