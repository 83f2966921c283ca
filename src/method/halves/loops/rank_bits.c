// Steers the join: finds the diagonals that the most pairs share, from a sample of both lists.
#include "method/halves/loops/join.h"

enum {
    NIBBLE_SUMS = 15,                         // vectors whose bits add up in a nibble
    ROUND = 240 / (NIBBLE_SUMS * WIDE_LANES), // such sums that add up in a byte, across the lanes
    ROUND_WORDS = ROUND * NIBBLE_SUMS * WIDE_LANES,
    MOST_ROUNDS = 8,
};

_Static_assert(ROUND_WORDS *MOST_ROUNDS < 1 << 12,
               "two counts' product leaves room for a bit's index");

// Counts the words with each bit, in vectors `stride` words apart. Bit 8j + k is at [k][j].
static void sample_round(const uint64_t *words, size_t stride, uint32_t counts[8][8]) {
    wide in_bytes[8] = {0};
    for (int sum = 0; sum < ROUND; sum++) {
        wide in_nibbles[4] = {0};
        for (int i = 0; i < NIBBLE_SUMS; i++, words += stride)
            for (int k = 0; k < 4; k++)
                in_nibbles[k] += wide_load(words) >> k & 0x1111111111111111;
        for (int k = 0; k < 8; k++)
            in_bytes[k] += in_nibbles[k % 4] >> k / 4 * 4 & 0x0F0F0F0F0F0F0F0F;
    }
    for (int k = 0; k < 8; k++) {
        const uint64_t sums = wide_sum(in_bytes[k]);
        for (int j = 0; j < 8; j++)
            counts[k][j] += (uint8_t)(sums >> 8 * j);
    }
}

static void sample(struct words words, uint32_t counts[8][8]) {
    if (words.size < ROUND_WORDS) {
        uint64_t padded[ROUND_WORDS] = {0};
        memcpy(padded, words.at, words.size * sizeof *padded);
        sample_round(padded, WIDE_LANES, counts);
        return;
    }
    const size_t wanted = 1 + words.size / 4000,
                 rounds = wanted < MOST_ROUNDS ? wanted : MOST_ROUNDS;
    const size_t part = words.size / rounds;
    for (size_t round = 0; round < rounds; round++)
        sample_round(words.at + round * part, part / (ROUND_WORDS / WIDE_LANES), counts);
}

void KERNEL_NAME(rank_bits)(struct words a, struct words b, uint64_t contested, int wanted,
                            int *bits) {
    assert(wanted <= bit_count(contested));
    uint32_t in_a[8][8] = {0}, in_b[8][8] = {0};
    sample(a, in_a);
    sample(b, in_b);
    int32_t scores[64];
    for (int bit = 0; bit < 64; bit++) {
        const uint32_t pairs = in_a[bit % 8][bit / 8] * in_b[bit % 8][bit / 8];
        scores[bit] = has_bit(contested, bit) ? (int32_t)pairs << 6 | bit : -1;
    }
    int32_t last = INT32_MAX;
    for (int i = 0; i < wanted; i++) {
        int32_t best = -1;
        for (int bit = 0; bit < 64; bit++) {
            const int32_t score = scores[bit] | -(scores[bit] >= last);
            best = score > best ? score : best;
        }
        last = best;
        bits[i] = best & 63;
    }
}
