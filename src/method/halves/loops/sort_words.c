// The third stage of the join: sorts two short lists, in place of splitting them further.
//
// Every split moves words, and every pair of lists must be made ready for testing. So the last
// splits are not made. Both lists are sorted by a key of the eight best diagonals, and a run of
// neighbours in one list is tested only against those runs of the other with which it has no such
// diagonal wholly in common. The order is a Gray code, so a run across two keys loses just one
// diagonal.
#include "method/halves/loops/join.h"
#include "simd/squeeze.h"

// Neighbours often have one key, and then each waits for the last one's count. So a list is read in
// several places at once.
enum { KEYS = 1 << KEY_BITS, STREAMS = 4 };

_Static_assert(LONGEST_SORT <= UINT16_MAX, "a place has 16 bits");

// How the words of two short lists are sorted and rewritten.
struct sort_order {
    struct squeezer key, rest;
    size_t key_count;
    uint8_t keys[KEYS]; // in order
};

static void choose_order(struct sort_order *order, const struct pairing *pairing, uint64_t ranks) {
    const uint64_t contested =
        pairing->contested & used_bits(pairing->lists[0]) & used_bits(pairing->lists[1]);
    const int key_bits = bit_count(contested) < KEY_BITS ? bit_count(contested) : KEY_BITS;
    int best[KEY_BITS];
    KERNEL_NAME(rank_bits)(pairing, contested, key_bits, best);
    uint64_t key = 0;
    for (int i = 0; i < key_bits; i++)
        key |= bit_at_64(best[i]);
    order->key = squeezer_of(key);
    order->rest = squeezer_of((contested ^ key) | ranks);
    order->keys[0] = 0;
    order->key_count = 1;
    for (int i = key_bits; i-- > 0; order->key_count *= 2) {
        const uint8_t bit = (uint8_t)bit_at(bit_count(key & low_bits_64(best[i])));
        for (size_t k = 0; k < order->key_count; k++)
            order->keys[order->key_count + k] = order->keys[order->key_count - 1 - k] | bit;
    }
}

ALWAYS_INLINE uint64_t rewrite(const struct squeezer *key, const struct squeezer *rest,
                               uint64_t word) {
    return squeeze(rest, word) << KEY_BITS | squeeze(key, word);
}

// Without a fast pext, rewriting is quick only in a loop of its own, which vectorises.
#ifdef HAS_FAST_PEXT
enum { REWRITTEN_FIRST = false };
#else
enum { REWRITTEN_FIRST = true };
#endif

// Finds where each key's words begin.
static void find_places(struct words from, const struct sort_order *order, uint16_t places[KEYS]) {
    const struct squeezer key = order->key;
    const size_t each = from.size / STREAMS;
    uint32_t counts[KEYS] = {0};
    for (size_t i = 0; i < each; i++) {
        uint64_t keys[STREAMS];
        for (size_t s = 0; s < STREAMS; s++)
            keys[s] = REWRITTEN_FIRST ? (uint8_t)from.at[i + s * each]
                                      : squeeze(&key, from.at[i + s * each]);
        for (size_t s = 0; s < STREAMS; s++)
            counts[keys[s]]++;
    }
    for (size_t i = STREAMS * each; i < from.size; i++)
        counts[REWRITTEN_FIRST ? (uint8_t)from.at[i] : squeeze(&key, from.at[i])]++;
    uint32_t start = 0;
    for (size_t k = 0; k < order->key_count; k++) {
        places[order->keys[k]] = (uint16_t)start;
        start += counts[order->keys[k]];
    }
}

static struct words sort_words(struct words from, const struct sort_order *order,
                               uint64_t *restrict spare, uint64_t *restrict to) {
    const struct squeezer key = order->key, rest = order->rest;
    if (REWRITTEN_FIRST) {
        for (size_t i = 0; i < from.size; i++)
            spare[i] = rewrite(&key, &rest, from.at[i]);
        from.at = spare;
    }
    uint16_t places[KEYS];
    find_places(from, order, places);
    const size_t each = from.size / STREAMS;
    for (size_t i = 0; i < each; i++) {
        uint64_t words[STREAMS];
        for (size_t s = 0; s < STREAMS; s++)
            words[s] = REWRITTEN_FIRST ? from.at[i + s * each]
                                       : rewrite(&key, &rest, from.at[i + s * each]);
        for (size_t s = 0; s < STREAMS; s++)
            to[places[(uint8_t)words[s]]++] = words[s];
    }
    for (size_t i = STREAMS * each; i < from.size; i++) {
        const uint64_t word = REWRITTEN_FIRST ? from.at[i] : rewrite(&key, &rest, from.at[i]);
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
    choose_order(&order, pairing, rank_field(join));
    const int nibbles = KEY_NIBBLES + (bit_count(order.rest.bits) + 3) / 4;
    assert(nibbles <= MOST_NIBBLES);
    const struct words eights = sort_words(few, &order, sorted + 2 * room, sorted + room);
    const struct words tiles = sort_words(many, &order, sorted + 2 * room, sorted);
    return KERNEL_NAME(count_tiles)(join, tiles, eights, nibbles);
}
