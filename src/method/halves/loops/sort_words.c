// The third stage of the join: sorts two short lists, in place of splitting them further.
//
// Every split moves words, and every pair of lists needs its own lookup tables, so the last splits
// would cost more than they save. Instead, the eight diagonals that the most pairs share become a
// word's bucket number, and both lists get a counting sort by bucket. Neighbours then have many of
// those diagonals in common, which lets count_tiles.c skip whole ranges of pairs.
//
// The buckets are in Gray code order, with the most shared diagonal changing least often. With
// three diagonals that is 000 001 011 010 110 111 101 100. So a range that spans two buckets loses
// at most one common diagonal, where binary order, from 011 to 100, could lose all.
//
// The sort also rewrites each word in the second layout of join.h. That drops the diagonals that
// are no longer contested, which leaves fewer nibbles to look up.
#include "method/halves/loops/join.h"
#include "simd/squeeze.h"

// Neighbours often share a bucket, and then each increment of its counter waits for the one before.
// So a list is read as several interleaved streams.
enum { BUCKETS = 1 << BUCKET_BITS, STREAMS = 4 };

_Static_assert(LONGEST_SORT <= UINT16_MAX, "a place has 16 bits");

// How the words of two short lists are sorted and rewritten.
struct sort_order {
    struct squeezer bucket, rest; // they extract the bucket, and the other bits that are kept
    size_t bucket_count;
    uint8_t buckets[BUCKETS]; // their numbers, in sorted order
};

static void choose_order(struct sort_order *order, const struct pairing *pairing,
                         uint64_t ordinals) {
    const uint64_t contested =
        pairing->contested & used_bits(pairing->lists[0]) & used_bits(pairing->lists[1]);
    const int bucket_bits = bit_count(contested) < BUCKET_BITS ? bit_count(contested) : BUCKET_BITS;
    int best[BUCKET_BITS];
    KERNEL_NAME(most_shared_bits)(pairing, contested, bucket_bits, best);
    uint64_t bucket = 0;
    for (int i = 0; i < bucket_bits; i++)
        bucket |= bit_at_64(best[i]);
    order->bucket = squeezer_of(bucket);
    order->rest = squeezer_of((contested ^ bucket) | ordinals);
    // Each diagonal doubles the Gray code: the order so far, then its reverse with the new bit set.
    order->buckets[0] = 0;
    order->bucket_count = 1;
    for (int i = bucket_bits; i-- > 0; order->bucket_count *= 2) {
        const uint8_t bit = (uint8_t)bit_at(bit_count(bucket & low_bits_64(best[i])));
        for (size_t k = 0; k < order->bucket_count; k++)
            order->buckets[order->bucket_count + k] =
                order->buckets[order->bucket_count - 1 - k] | bit;
    }
}

ALWAYS_INLINE uint64_t rewrite(const struct squeezer *bucket, const struct squeezer *rest,
                               uint64_t word) {
    return squeeze(rest, word) << BUCKET_BITS | squeeze(bucket, word);
}

// Without a fast pext, rewriting is quick only in a loop of its own, which vectorises.
#ifdef HAS_FAST_PEXT
enum { REWRITTEN_FIRST = false };
#else
enum { REWRITTEN_FIRST = true };
#endif

// Finds where each bucket begins in the sorted list.
static void find_places(struct words from, const struct sort_order *order,
                        uint16_t places[BUCKETS]) {
    const struct squeezer bucket = order->bucket;
    const size_t each = from.size / STREAMS;
    uint32_t histogram[BUCKETS] = {0};
    for (size_t i = 0; i < each; i++) {
        uint64_t buckets[STREAMS];
        for (size_t s = 0; s < STREAMS; s++)
            buckets[s] = REWRITTEN_FIRST ? (uint8_t)from.at[i + s * each]
                                         : squeeze(&bucket, from.at[i + s * each]);
        for (size_t s = 0; s < STREAMS; s++)
            histogram[buckets[s]]++;
    }
    for (size_t i = STREAMS * each; i < from.size; i++)
        histogram[REWRITTEN_FIRST ? (uint8_t)from.at[i] : squeeze(&bucket, from.at[i])]++;
    uint32_t start = 0;
    for (size_t k = 0; k < order->bucket_count; k++) {
        places[order->buckets[k]] = (uint16_t)start;
        start += histogram[order->buckets[k]];
    }
}

// Writes the sorted words and their padding to `to`. `spare` is scratch space for as many words.
static struct words sort_words(struct words from, const struct sort_order *order,
                               uint64_t *restrict spare, uint64_t *restrict to) {
    const struct squeezer bucket = order->bucket, rest = order->rest;
    if (REWRITTEN_FIRST) {
        for (size_t i = 0; i < from.size; i++)
            spare[i] = rewrite(&bucket, &rest, from.at[i]);
        from.at = spare;
    }
    uint16_t places[BUCKETS];
    find_places(from, order, places);
    const size_t each = from.size / STREAMS;
    for (size_t i = 0; i < each; i++) {
        uint64_t words[STREAMS];
        for (size_t s = 0; s < STREAMS; s++)
            words[s] = REWRITTEN_FIRST ? from.at[i + s * each]
                                       : rewrite(&bucket, &rest, from.at[i + s * each]);
        for (size_t s = 0; s < STREAMS; s++)
            to[places[(uint8_t)words[s]]++] = words[s];
    }
    for (size_t i = STREAMS * each; i < from.size; i++) {
        const uint64_t word = REWRITTEN_FIRST ? from.at[i] : rewrite(&bucket, &rest, from.at[i]);
        to[places[(uint8_t)word]++] = word;
    }
    memset(to + from.size, 0xFF, TILE * sizeof *to);
    return (struct words){to, from.size, from.side};
}

uint64_t KERNEL_NAME(sort_and_count)(struct join *join, const struct pairing *pairing) {
    const int longer = pairing->lists[1].size > pairing->lists[0].size;
    const struct words many = pairing->lists[longer], few = pairing->lists[!longer];
    assert(many.size <= LONGEST_SORT);
    const size_t room = (many.size / TILE + 2) * TILE; // for each list, and the spare
    uint64_t *const sorted = scratch(join, &join->workspace->sorted, 3 * room * sizeof *sorted);
    if (!sorted)
        return 0;
    struct sort_order order;
    choose_order(&order, pairing, ordinal_field(join));
    const int nibbles = BUCKET_NIBBLES + (bit_count(order.rest.bits) + 3) / 4;
    assert(nibbles <= MOST_NIBBLES);
    const struct words sorted_few = sort_words(few, &order, sorted + 2 * room, sorted + room);
    const struct words sorted_many = sort_words(many, &order, sorted + 2 * room, sorted);
    return KERNEL_NAME(count_tiles)(join, sorted_many, sorted_few, nibbles);
}
