// The second stage of the join: splits lists of words until they are short, and sorts them.
//
// Every split copies words, and every pair of short lists must be made ready for testing. So the
// last splits are not made. Both lists are sorted once by a key of the eight best diagonals, and a
// run of neighbours in one list is then tested only against those runs of the other with which it
// has no such diagonal wholly in common. The order is a Gray code, so that a run across two keys
// loses just one diagonal.
#include "method/halves/loops/join.h"
#include "simd/squeeze.h"

enum { KEYS = 1 << KEY_BITS };

// How the words of two short lists are rewritten and sorted.
struct sort_order {
    struct squeezer key, rest;
    uint64_t sorted_bits; // of the key
    size_t key_count;
    uint8_t keys[KEYS]; // in order
};

// How many of the key's bits are worth sorting by.
static int sort_depth(struct words many, struct words few) {
    int depth = 0;
    while (depth < KEY_BITS && many.size >> depth > 16 && few.size >> depth > 1)
        depth++;
    return depth;
}

static void choose_order(struct sort_order *order, struct words many, struct words few,
                         uint64_t contested, uint64_t ranks) {
    const int key_bits = bit_count(contested) < KEY_BITS ? bit_count(contested) : KEY_BITS;
    const int worthwhile = sort_depth(many, few),
              depth = worthwhile < key_bits ? worthwhile : key_bits;
    int best[KEY_BITS];
    uint64_t key = 0;
    if (depth > 0)
        KERNEL_NAME(rank_bits)(many, few, contested, depth, best);
    for (int i = 0; i < key_bits; i++)
        key |= bit_at_64(i < depth ? best[i] : lowest_index(contested & ~key));
    order->key = squeezer_of(key);
    order->rest = squeezer_of((contested ^ key) | ranks);
    order->sorted_bits = order->keys[0] = 0;
    order->key_count = 1;
    for (int i = depth; i-- > 0; order->key_count *= 2) {
        const uint8_t bit = (uint8_t)bit_at(bit_count(key & low_bits_64(best[i])));
        for (size_t k = 0; k < order->key_count; k++)
            order->keys[order->key_count + k] = order->keys[order->key_count - 1 - k] | bit;
        order->sorted_bits |= bit;
    }
}

static struct words sort_words(struct words from, const struct sort_order *order,
                               uint64_t *restrict to) {
    const struct squeezer key = order->key, rest = order->rest;
    const uint64_t sorted_bits = order->sorted_bits;
    uint32_t places[KEYS] = {0}; // a list has fewer than 2^32 words
#pragma GCC unroll 4
    for (size_t i = 0; i < from.size; i++) {
        const uint64_t word = squeeze(&key, from.at[i]) | squeeze(&rest, from.at[i]) << KEY_BITS;
        from.at[i] = word;
#ifdef HAS_FAST_PEXT
        places[word & sorted_bits]++;
#endif
    }
#ifndef HAS_FAST_PEXT // on its own, the loop above vectorises
    for (size_t i = 0; i < from.size; i++)
        places[from.at[i] & sorted_bits]++;
#endif
    uint32_t start = 0;
    for (size_t k = 0; k < order->key_count; k++) {
        const uint32_t count = places[order->keys[k]];
        places[order->keys[k]] = start;
        start += count;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < from.size; i++)
        to[places[from.at[i] & sorted_bits]++] = from.at[i];
    memset(to + from.size, 0xFF, TILE * sizeof *to);
    return (struct words){to, from.size, from.side};
}

static uint64_t sort_and_count(struct join *join, struct words many, struct words few) {
    const uint64_t ranks = rank_field(join), contested = used_bits(many) & used_bits(few) & ~ranks;
    const size_t few_start = (many.size / TILE + 2) * TILE;
    uint64_t *const sorted =
        scratch(join, &join->workspace->sorted, (few_start + few.size + TILE) * sizeof *sorted);
    if (!sorted)
        return 0;
    struct sort_order order;
    choose_order(&order, many, few, contested, ranks);
    const int nibbles = KEY_NIBBLES + (bit_count(order.rest.bits) + 3) / 4;
    assert(nibbles <= MOST_NIBBLES);
    return KERNEL_NAME(count_tiles)(join, sort_words(many, &order, sorted),
                                    sort_words(few, &order, sorted + few_start), nibbles);
}

// Copies the words without the bit to `without`, which may be where they are, and the others to
// `with` unless that is NULL. Returns how many lack the bit.
ALWAYS_INLINE size_t sift(struct words from, uint64_t bit, uint64_t *without, uint64_t *with) {
    size_t lacking = 0, at = 0;
#pragma GCC unroll 2
    for (; at + WIDE_LANES <= from.size; at += WIDE_LANES) {
        const wide words = wide_load(from.at + at);
        const unsigned lanes = wide_missing(words, wide_splat(bit));
        wide_pack(without + lacking, words, lanes);
        if (with)
            wide_pack(with + (at - lacking), words, lanes ^ low_bits(WIDE_LANES));
        lacking += (size_t)bit_count(lanes);
    }
    for (; at < from.size; at++) {
        const uint64_t word = from.at[at];
        without[lacking] = word;
        if (with)
            with[at - lacking] = word;
        lacking += !(word & bit);
    }
    return lacking;
}

uint64_t KERNEL_NAME(count_words)(struct join *join, struct words a, struct words b,
                                  uint64_t contested, int level) {
    uint64_t pairs = 0;
    while (a.size && b.size && !must_stop(join)) {
        if (a.size < b.size) {
            const struct words shorter = a;
            a = b;
            b = shorter;
        }
        if ((uint64_t)a.size * b.size <= join->workspace->most_pairs || !contested)
            return pairs + sort_and_count(join, a, b);
        assert(level < JOIN_LEVELS);
        uint64_t *const room =
            scratch(join, &join->workspace->words[level], (a.size + b.size) * sizeof *room);
        if (!room)
            return 0;
        int best;
        KERNEL_NAME(rank_bits)(a, b, contested, 1, &best);
        const uint64_t bit = bit_at_64(best);
        const struct words b_without = {room, sift(b, bit, room, NULL), b.side};
        const size_t staying = sift(a, bit, a.at, room + b_without.size);
        const struct words a_with = {room + b_without.size, a.size - staying, a.side};
        a.size = staying;
        contested ^= bit;
        pairs += KERNEL_NAME(count_words)(join, a_with, b_without, contested, level + 1);
    }
    return pairs;
}
