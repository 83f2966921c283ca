// Makes the lookup tables of count_tiles.c, which says what they are for, from the shorter list.
//
// count_tiles.c also draws a word: byte 0 is the bucket, and the ordinals start at nibble 2.
//
// Filling each table entry by entry would cost more than using it. So a bundle of groups, TILE
// words in all, is handled at once. It is transposed until a byte holds one bit of each word of a
// group, and the tables are then ANDs and ORs of such bytes.
//
// Byte shuffles work on each 16-byte block of a vector by itself, so a block serves two groups. A
// bundle's output is these vectors, drawn for AVX2, where a bundle is the groups 0 to 3:
//
//                    block 0               block 1
//     common bits  | group 0 | group 1   | group 2 | group 3   |   the lowest byte of each lane
//     nibble 0     | table of group 0    | table of group 2    |
//                  | table of group 1    | table of group 3    |
//     nibble 1     | table of group 0    | table of group 2    |
//     ...
//
// A group's common bits are the bits of the bucket that all its words have.
#pragma once

#include "method/halves/loops/join.h"
#include "simd/blocks.h"

enum {
    BUNDLE_GROUPS = TILE / 8,
    NO_BYTE = 0x80, // an index for which vec_lookup gives zero
};

// A constant vector that has f(i) in byte i of every block.
#define BYTES_BY(f)                                                                                \
    vec_repeat((const uint8_t[BLOCK_BYTES]){f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8),  \
                                            f(9), f(10), f(11), f(12), f(13), f(14), f(15)})

// Nibble k of each word, one to a byte. The mask drops what the shift of a 32-bit lane brings in
// from the next byte.
ALWAYS_INLINE vec nibble_of(const vec planes[8], int k) {
    return planes[k / 2] >> k % 2 * 4 & 0x0F0F0F0F;
}

// Transposes TILE words into byte planes: plane k gets byte k of every word, in order.
//
// Each block handles 16 words. Number their 128 bytes by vector, and then by place in the block.
// Byte k of word w starts at the binary number wwwwkkk. A round of interleaving rotates that number
// left by one digit, so four rounds take it to kkkwwww.
ALWAYS_INLINE void split_bytes(const uint64_t *words, vec planes[8]) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        planes[i] = vec_load_blocks(words + 2 * i, BLOCK_BYTES * sizeof *words);
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
        vec zipped[8];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            zipped[2 * i] = vec_zip_low(planes[i], planes[i + 4]);
            zipped[2 * i + 1] = vec_zip_high(planes[i], planes[i + 4]);
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            planes[i] = zipped[i];
    }
}

#ifndef HAS_BIT_TRANSPOSE
// Exchanges each bit of the mask `lower` with the bit `distance` above it.
ALWAYS_INLINE wide swap_bits(wide v, int distance, uint64_t lower) {
    const wide differing = (v ^ v >> distance) & lower;
    return v ^ differing ^ differing << distance;
}

// Transposes each 64-bit lane as an 8 by 8 matrix: byte j gets bit j of every byte. It swaps the
// two off-diagonal corners of every 2 by 2 square, then of every 4 by 4 square, then of the whole.
ALWAYS_INLINE wide wide_transpose_bits(wide v) {
    v = swap_bits(v, 7, 0x00AA00AA00AA00AA);
    v = swap_bits(v, 14, 0x0000CCCC0000CCCC);
    return swap_bits(v, 28, 0x00000000F0F0F0F0);
}
#endif

// The lowest byte of each 64-bit lane gets the AND of the lane's eight bytes.
ALWAYS_INLINE wide common_bits(wide v) {
    v &= v >> 32;
    v &= v >> 16;
    return v & v >> 8;
}

// The size of the layout drawn above.
ALWAYS_INLINE size_t vectors_per_bundle(int nibbles) { return 1 + 2 * (size_t)nibbles; }

// Shuffle indices for build_diagonal_tables. A block has four quarters: byte i is in quarter i / 4,
// at place i % 4. The first two macros fetch byte 0 or byte 1 of i's own quarter, if the place has
// that bit. The others give the low and the high two bits of a nibble i.
#define IF_BIT_0(i) ((i) % 2 ? (i) / 4 * 4 : NO_BYTE)
#define IF_BIT_1(i) ((i) / 2 % 2 ? (i) / 4 * 4 + 1 : NO_BYTE)
#define LOW_BITS_OF(i) ((i) % 4)
#define HIGH_BITS_OF(i) ((i) / 4)

// Makes the tables for the low nibble of a plane of diagonals, and if `both`, for the high one.
//
// After the transposition, each quarter of a block describes one nibble of one group: the even
// group's low nibble, its high one, and then the odd group's two. If the quarter's bytes A, B, C, D
// are the bitsets of the words that have the nibble's bits 0, 1, 2, 3, then:
//
//     place     0     1     2     3
//     low      all   ~A    ~B   ~(A|B)
//     high     all   ~C    ~D   ~(C|D)       and entry v is low[v % 4] & high[v / 4].
ALWAYS_INLINE void build_diagonal_tables(vec plane, vec *tables, bool both) {
    const vec with_bit = (vec)wide_transpose_bits((wide)plane);
    const vec first = BYTES_BY(IF_BIT_0);
    const vec second = BYTES_BY(IF_BIT_1);
    const vec low = ~(vec_lookup(with_bit, first) | vec_lookup(with_bit, second));
    // A quarter is one 32-bit lane, so a shift by 16 puts C and D where A and B were.
    const vec high = ~(vec_lookup(with_bit >> 16, first) | vec_lookup(with_bit >> 16, second));
    const vec by_low = BYTES_BY(LOW_BITS_OF);
    const vec by_high = BYTES_BY(HIGH_BITS_OF);
    for (uint32_t nibble = 0; nibble < (both ? 2U : 1U); nibble++)
        for (uint32_t odd = 0; odd < 2; odd++) {
            const uint32_t quarter = (2 * odd + nibble) * 0x04040404; // its start, in every byte
            tables[2 * nibble + odd] =
                vec_lookup(low, by_low + quarter) & vec_lookup(high, by_high + quarter);
        }
}

// Makes the tables for the ordinals of the other half's rows. A word may leap to any of 16
// ordinals, so it gets one byte for the even ordinals that it reaches, and one for the odd.
// Transposed, those bytes say which words reach each ordinal, and interleaving them puts the
// ordinals in order.
//
// `crossings->from[side]` lists the pairs of rows that a leap joins, from this list's half into the
// other. The `targets` of each are those two bytes, by the ordinal of the queen that leaps.
static void build_ordinal_tables(const struct crossings *crossings, enum side side,
                                 const vec planes[8], vec *tables) {
    for (int row = 0; row < crossings->rows; row++, tables += 2) {
        vec even = {0}, odd = {0};
        for (int i = 0; i < crossings->count; i++) {
            const struct crossing *const crossing = &crossings->from[side][i];
            if (crossing->to_row != row)
                continue;
            const vec ordinals = nibble_of(planes, BUCKET_NIBBLES + crossing->from_row);
            even |= vec_lookup(vec_repeat(crossing->targets[0]), ordinals);
            odd |= vec_lookup(vec_repeat(crossing->targets[1]), ordinals);
        }
        even = ~(vec)wide_transpose_bits((wide)even);
        odd = ~(vec)wide_transpose_bits((wide)odd);
        tables[0] = vec_zip_low(even, odd);
        tables[1] = vec_zip_high(even, odd);
    }
}

// All ones in the bytes of a plane that belong to words and not to padding, if `left` words remain.
static vec real_bytes(size_t left) {
    vec real = {0};
    memset(&real, 0xFF, left < TILE ? left : TILE);
    return real;
}

// Fills `to` for every bundle of the shorter list. A plane that holds only ordinals needs no tables
// of diagonals. One that holds an ordinal and diagonals gets both, and the ordinal's is then
// overwritten.
static void build_tables(const struct crossings *crossings, struct words few, int nibbles,
                         vec *to) {
    for (size_t at = 0; at < few.size; at += TILE, to += vectors_per_bundle(nibbles)) {
        vec planes[8], *const tables = to + 1;
        split_bytes(few.at + at, planes);
        to[0] = (vec)common_bits((wide)planes[0]);
        for (int k = 0; k < nibbles; k += 2)
            if (k < BUCKET_NIBBLES || k + 2 > BUCKET_NIBBLES + crossings->rows)
                build_diagonal_tables(planes[k / 2], tables + (ptrdiff_t)2 * k, k + 1 < nibbles);
        build_ordinal_tables(crossings, few.side, planes, tables + (ptrdiff_t)2 * BUCKET_NIBBLES);
        if (few.size - at < TILE) { // take the padding out of nibble 0's tables: it fits nothing
            const vec real = (vec)wide_transpose_bits((wide)real_bytes(few.size - at));
            tables[0] &= vec_zip_low(real, real);
            tables[1] &= vec_zip_high(real, real);
        }
    }
}
