// The last stage of the join, for CPUs without byte lookups. count_tiles.c explains the tables.
//
// Here one lookup can serve only one word, so the entries are wider. A group is 128 words of the
// longer list, and entry v of a nibble's table is the bitset of those that collide with a word that
// has v in that nibble. A word of the shorter list ORs one entry for each nibble, and fits the
// words whose bits are left clear. It is skipped if it has a bucket bit that the whole group has.
#include "method/halves/loops/join.h"

#ifndef HAS_BYTE_LOOKUP

// A bitset of a group's words: word i is bit i / PARTS of part i % PARTS. Compilers accept this
// type for any CPU.
typedef uint64_t word_set __attribute__((vector_size(16)));

enum { PARTS = sizeof(word_set) / sizeof(uint64_t), GROUP = 64 * PARTS, BATCH = 256 };

// Entry b gets the bitset of the words that have bit b. Each part is a 64 by 64 matrix of bits,
// transposed by swapping the off-diagonal corners of ever smaller squares.
static void transpose_group(struct words group, word_set with_bit[64]) {
    memset(with_bit, 0, 64 * sizeof *with_bit);
    memcpy(with_bit, group.at, group.size * sizeof *group.at);
#pragma GCC unroll 6
    for (int span = 32; span > 0; span /= 2) {
        const uint64_t lower = UINT64_MAX / (bit_at_64(span) + 1);
        for (int start = 0; start < 64; start += 2 * span)
            for (int i = start; i < start + span; i++) {
                const word_set differing = (with_bit[i] >> span ^ with_bit[i + span]) & lower;
                with_bit[i] ^= differing << span;
                with_bit[i + span] ^= differing;
            }
    }
}

// Adds each word to the entries for the ordinals that its queen leaps to.
static void add_crossing(const struct crossing *crossing, const word_set with_bit[64],
                         word_set table[16]) {
    const word_set *const bits =
        with_bit + (ptrdiff_t)(BUCKET_NIBBLES + crossing->from_row) * ORDINAL_BITS;
    for (int ordinal = 0; ordinal < HALF_MAX_ROWS; ordinal++) {
        word_set having = ~(word_set){0}; // the words whose queen has this ordinal
        for (int bit = 0; bit < ORDINAL_BITS; bit++)
            having &= bits[bit] ^ ((uint64_t)has_bit((uint64_t)ordinal, bit) - 1);
        for (int odd = 0; odd < 2; odd++)
            for (unsigned to = crossing->targets[odd][ordinal]; to; to &= to - 1)
                table[2 * lowest_index(to) + odd] |= having;
    }
}

static void build_tables(const struct crossings *crossings, struct words group, int nibbles,
                         word_set colliding[MOST_NIBBLES][16]) {
    word_set with_bit[64], missing; // what a short group lacks collides with everything
    transpose_group(group, with_bit);
    for (size_t part = 0; part < PARTS; part++) {
        const size_t size = (group.size + PARTS - 1 - part) / PARTS;
        missing[part] = size < 64 ? UINT64_MAX << size : 0;
    }
    for (int k = 0; k < nibbles; k++) {
        const uint64_t is_diagonal =
            k < BUCKET_NIBBLES || k >= BUCKET_NIBBLES + crossings->rows ? UINT64_MAX : 0;
        colliding[k][0] = missing;
        for (int bit = 0; bit < 4; bit++)
            for (int lower = 0; lower < 1 << bit; lower++)
                colliding[k][(1 << bit) + lower] =
                    colliding[k][lower] | (with_bit[4 * k + bit] & is_diagonal);
    }
    for (int i = 0; i < crossings->count; i++) {
        const struct crossing *const crossing = &crossings->from[group.side][i];
        add_crossing(crossing, with_bit, colliding[BUCKET_NIBBLES + crossing->to_row]);
    }
}

// Counts the pairs that fit between a group and `count` words. Few words fit anything, so the
// bitsets that are not empty are gathered first, without a branch, and only those are counted.
static uint64_t count_batch(word_set colliding[MOST_NIBBLES][16], const uint64_t *words,
                            size_t count, uint64_t common, int nibbles) {
    uint64_t found[BATCH * PARTS], pairs = 0;
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        if (words[i] & common)
            continue;
        word_set collisions = {0};
#pragma GCC unroll 16
        for (int k = 0; k < MOST_NIBBLES; k++) {
            if (k == nibbles)
                break;
            collisions |= colliding[k][words[i] >> 4 * k & 15];
        }
        for (int part = 0; part < PARTS; part++) {
            found[end] = ~collisions[part];
            end += collisions[part] != UINT64_MAX;
        }
    }
    for (size_t i = 0; i < end; i++)
        pairs += (uint64_t)bit_count(found[i]);
    return pairs;
}

uint64_t KERNEL_NAME(count_tiles)(struct join *join, struct words many, struct words few,
                                  int nibbles) {
    uint64_t pairs = 0;
    for (size_t start = 0; start < many.size && !must_stop(join); start += GROUP) {
        const struct words group = {
            many.at + start, many.size - start < GROUP ? many.size - start : GROUP, many.side};
        word_set colliding[MOST_NIBBLES][16];
        build_tables(join->crossings, group, nibbles, colliding);
        uint64_t common = low_bits(BUCKET_BITS);
        for (size_t i = 0; i < group.size; i++)
            common &= group.at[i];
        for (size_t at = 0; at < few.size; at += BATCH)
            pairs += count_batch(colliding, few.at + at,
                                 few.size - at < BATCH ? few.size - at : BATCH, common, nibbles);
    }
    return pairs;
}

#endif
