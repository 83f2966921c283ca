// A row of one colour as a bitset of 16 squares.
//
// The case says whether a row's queen stands in an even column or in an odd one, so only every
// other square matters:
//
//     column                   0 1 2 3 4 5 ...
//     row on even columns      0 . 1 . 2 .       bit j is column 2j
//     row on odd columns       . 0 . 1 . 2       bit j is column 2j + 1
#pragma once

#include "base/bits.h"

// What a queen attacks in another row. Multiplying her one bit by a constant makes shifted copies
// of it, so two 16-bit products give all three squares. The low half of her bit times `rightward`
// has her column and her diagonal to the right. The high half of her bit times `leftward` has the
// other.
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

// Packs bits 0, 2, 4, ... into bits 0, 1, 2, ...
static inline uint32_t every_other_bit(uint32_t bits) {
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0F0F0F0F;
    bits = (bits | bits >> 4) & 0x00FF00FF;
    return (bits | bits >> 8) & 0xFFFF;
}

// The sum of a row's distances from `rows`. Rows amid the others attack the most, so the searches
// fill the least remote first.
static inline int remoteness(int row, const int *rows, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += rows[i] < row ? row - rows[i] : rows[i] - row;
    return sum;
}
