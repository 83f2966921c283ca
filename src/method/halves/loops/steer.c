// Steers the join: chooses the diagonals on which lists are split and sorted. The choices change
// only the time, never the count.
//
// A split on a diagonal rules out the pairs that share it, and every earlier split changes which
// diagonal is best, so no fixed order does well. Counting every bit of every word would cost more
// than the split. So the bits are counted in a sample of each list, taken in rounds of 240 words.
#include "method/halves/loops/join.h"

#include <math.h>

enum {
    NIBBLE_SUMS = 15,                               // the vectors that 4-bit counters can add up
    ROUND = 240 / (NIBBLE_SUMS * WIDE_LANES),       // the 4-bit sums in a round
    ROUND_WORDS = ROUND * NIBBLE_SUMS * WIDE_LANES, // few enough for an 8-bit counter
    WORDS_PER_ROUND = 4000, // a list gets one more round for every so many words
    MOST_ROUNDS = 8,
    CANDIDATES = 4, // the most shared bits, whose splits are compared by cost
};

_Static_assert(MOST_ROUNDS < (1 << 12) / ROUND_WORDS, "a score has room for a bit's index");

// Adds a round to the sample, from vectors that are `stride` words apart. Many small counters share
// a lane: nibble j of in_nibbles[k] counts bit 4j + k, and byte j of in_bytes[k] counts bit 8j + k.
static void sample_round(const uint64_t *words, size_t stride, struct bit_sample *sample) {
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
            sample->with_bit[8 * j + k] += (uint8_t)(sums >> 8 * j);
    }
}

static void take_sample(struct words words, struct bit_sample *sample) {
    *sample = (struct bit_sample){.size = (uint32_t)words.size};
    if (words.size < ROUND_WORDS) {
        uint64_t padded[ROUND_WORDS] = {0};
        memcpy(padded, words.at, words.size * sizeof *padded);
        sample_round(padded, WIDE_LANES, sample);
        return;
    }
    const size_t wanted = 1 + words.size / WORDS_PER_ROUND;
    const size_t rounds = wanted < MOST_ROUNDS ? wanted : MOST_ROUNDS, part = words.size / rounds;
    for (size_t round = 0; round < rounds; round++)
        sample_round(words.at + round * part, part / (ROUND_WORDS / WIDE_LANES), sample);
    sample->size = (uint32_t)rounds * ROUND_WORDS;
}

void KERNEL_NAME(take_samples)(struct pairing *pairing) {
    for (int i = 0; i < 2; i++)
        if (!pairing->samples[i].size)
            take_sample(pairing->lists[i], &pairing->samples[i]);
}

void KERNEL_NAME(most_shared_bits)(const struct pairing *pairing, uint64_t among, int wanted,
                                   int *bits) {
    assert(wanted <= bit_count(among));
    // A score has the number of pairs above the bit's index, so no two are equal.
    int32_t scores[64];
    for (int bit = 0; bit < 64; bit++) {
        const uint32_t pairs =
            pairing->samples[0].with_bit[bit] * pairing->samples[1].with_bit[bit];
        scores[bit] = has_bit(among, bit) ? (int32_t)pairs << 6 | bit : -1;
    }
    // Each pass finds the greatest score below the last one, without a branch, so it vectorises.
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

// About what it costs to join lists of lengths a and b: (ab)^(5/8) times the fourth root of their
// words, with the shorter list counted twice. It was fitted to counts of the steps.
static float cost(float a, float b) {
    const float words = a + b + (a < b ? a : b);
    return sqrtf(a * b * sqrtf(sqrtf(a * b) * words));
}

struct split KERNEL_NAME(choose_split)(const struct pairing *pairing) {
    const int contested = bit_count(pairing->contested);
    const int count = contested < CANDIDATES ? contested : CANDIDATES;
    assert(count > 0);
    int bits[CANDIDATES];
    KERNEL_NAME(most_shared_bits)(pairing, pairing->contested, count, bits);
    struct split best = {bits[0], 0};
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        for (int list = 0; list < 2; list++) {
            const struct bit_sample *const parted = &pairing->samples[list];
            const struct bit_sample *const other = &pairing->samples[!list];
            // Of the a words of the list that is split, a share p has the bit. Of the other's b, q.
            const float p = (float)parted->with_bit[bits[i]] / (float)parted->size;
            const float q = (float)other->with_bit[bits[i]] / (float)other->size;
            const float a = (float)pairing->lists[list].size, b = (float)pairing->lists[!list].size;
            const float total = cost(a * p, b * (1 - q)) + cost(a * (1 - p), b);
            if (total < least) {
                least = total;
                best = (struct split){bits[i], list};
            }
        }
    return best;
}
