// What a queen attacks in another row of its colour, where a row's squares are 16 bits.
#pragma once

#include "base/bits.h"

// Multiplying a queen's bit by these gives the squares: the low half of one product is its column
// and its diagonal to the right, the high half of the other its left one.
struct row_attack {
    uint16_t rightward, leftward;
};

// A bit of the queen's row stands `skew` columns to the right of the same bit of the other row:
// -1, 0 or 1.
static inline struct row_attack attack_across(int rows_apart, int skew) {
    const int right = (rows_apart + skew) / 2, left = (rows_apart - skew) / 2;
    // Bit j attacks bit j in its own column, or along a diagonal that shifts by nothing.
    const uint32_t unmoved = skew == 0 || left == 0;
    return (struct row_attack){(uint16_t)(bit_at(right) | unmoved), (uint16_t)bit_at(16 - left)};
}
