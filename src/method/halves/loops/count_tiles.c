// The last stage of the join: counts the pairs that fit in two short, sorted lists.
//
// An AND of two words tests the diagonals of only one pair, and no leaps. A byte shuffle, used as a
// table lookup, tests four diagonals or one ordinal of 256 pairs on AVX2.
//
// The sort has left each word in this layout, with the lowest bits on the right:
//
//     | other diagonals | an ordinal in each nibble | bucket: the 8 diagonals that it sorted by |
//
// The shorter list is cut into groups of eight words. A group has a 16-byte table for each nibble
// of a word. Entry v is a bitset: which of the eight can go with a word that has the value v in
// that nibble. For a nibble of diagonals, those are the ones that share no bit with v. For an
// ordinal, they are the ones with no queen that leaps to ordinal v of that row. For a group of
// three words:
//
//     their nibbles      v      0000  0001  0010  0011  0100  ...
//     a  0001            a fits    1     0     1     0     1
//     b  0110            b fits    1     1     0     0     0
//     c  0000            c fits    1     1     1     1     1
//
// The longer list is cut into tiles of TILE words, as many as a vector has bytes. A tile is stored
// as one vector for each nibble, with a byte for each word. Looking those vectors up in a group's
// tables, and ANDing the results, leaves one bit set for each pair that fits.
//
// Sorting has made neighbours alike in their buckets. The common bits of a group or a tile are the
// bucket's bits that all its words have. If a group and a tile share one, no pair fits, and the
// tile is skipped.
//
// A `vec` has lanes of 32 bits for C's operators, but here it holds bytes. So constants repeat
// a byte four times, and a shift is followed by a mask. Both lists are read in whole vectors, up to
// TILE words past their ends, where the sort has put padding.
//
// tile_tables.h makes the tables. count_tiles_portable.c stands in where there is no byte shuffle.
#include "method/halves/loops/join.h"

#ifdef HAS_BYTE_LOOKUP
#include "method/halves/loops/tile_tables.h"

enum {
    FEWEST_NIBBLES = 6, // words that use fewer are rare, and their higher nibbles are zero
    BATCH_TILES = TILE > 32 ? 32 : 64, // as many as stay in the L1 cache while all groups pass
};

// Consecutive tiles of the longer list, ready for lookups.
struct tile_batch {
    vec nibbles[BATCH_TILES * MOST_NIBBLES]; // tile after tile, with no gaps
    uint64_t tiles;                          // a bitset of those that are filled
    // By the low and by the high nibble of a group's common bits: a bitset of the tiles that have
    // one of that nibble's bits in common too.
    uint64_t skipped[2][16];
};

// Fills in `skipped`. `common` has a byte for each tile: the bucket bits that all its words have.
static void find_skipped_tiles(struct tile_batch *batch, const uint8_t common[BATCH_TILES]) {
    for (int bit = 0; bit < BUCKET_BITS; bit++) {
        uint64_t having = 0; // the tiles whose words all have this bit
        for (int tile = 0; tile < BATCH_TILES; tile += 8) {
            uint64_t bytes = 0;
            for (int k = 0; k < 8; k++)
                bytes |= (uint64_t)common[tile + k] << 8 * k;
            // The product gathers the lowest bits of eight bytes in the top byte.
            having |= (bytes >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56 << tile;
        }
        // The entries for nibbles below this bit are done. With the bit added, each skips these
        // tiles as well.
        uint64_t *const skipped = batch->skipped[bit / 4];
        skipped[0] = 0;
        for (uint32_t lower = 0; lower < bit_at(bit % 4); lower++)
            skipped[bit_at(bit % 4) + lower] = skipped[lower] | having;
    }
}

// Turns `count` words of the longer list into tiles.
ALWAYS_INLINE void fill_batch(struct tile_batch *batch, const uint64_t *words, size_t count,
                              int nibbles) {
    uint8_t common[BATCH_TILES] = {0};
    const size_t tiles = (count + TILE - 1) / TILE;
    assert(tiles >= 1 && tiles <= BATCH_TILES);
    vec *to = batch->nibbles;
    for (size_t tile = 0; tile < tiles; tile++, to += nibbles) {
        vec planes[8];
        split_bytes(words + tile * TILE, planes);
#pragma GCC unroll 16
        for (int k = 0; k < nibbles; k++)
            to[k] = nibble_of(planes, k);
        const wide by_eights = common_bits((wide)planes[0]);
        uint64_t all = UINT64_MAX;
        for (int lane = 0; lane < WIDE_LANES; lane++)
            all &= by_eights[lane];
        common[tile] = (uint8_t)all;
    }
    // The padding of the last tile looks up zero for nibble 0, so it fits nothing.
    to[-nibbles] |= ~real_bytes(count - (tiles - 1) * TILE) & NO_BYTE * 0x01010101U;
    batch->tiles = UINT64_MAX >> (64 - tiles);
    find_skipped_tiles(batch, common);
}

#define FOUR_PLUS_BITS(i) (4 + __builtin_popcount(i))
#define FOUR_MINUS_BITS(i) (4 - __builtin_popcount(i))

// The number of bits set in each 64-bit lane. x86 has one instruction that adds up |x - y| over
// eight pairs of bytes. If a byte's nibbles have a and b bits set, then x = 4 + a and y = 4 - b
// differ by a + b, so that instruction adds the nibbles as well as the bytes.
ALWAYS_INLINE wide count_bits(vec v) {
#ifdef HAS_POPCOUNT
    return wide_popcount((wide)v);
#else
    const vec low = BYTES_BY(FOUR_PLUS_BITS);
    const vec high = BYTES_BY(FOUR_MINUS_BITS);
    return vec_sum_differences(vec_lookup(low, v & 0x0F0F0F0F),
                               vec_lookup(high, v >> 4 & 0x0F0F0F0F));
#endif
}

// Counts the pairs that fit between a batch and every group. tile_tables.h draws `tables`.
ALWAYS_INLINE uint64_t sweep(const struct tile_batch *batch, const vec *tables, size_t groups,
                             int nibbles) {
    wide pairs = {0};
    for (size_t group = 0; group < groups; group++) {
        const vec *const bundle = tables + group / BUNDLE_GROUPS * vectors_per_bundle(nibbles);
        const uint8_t common = ((const uint8_t *)bundle)[group % BUNDLE_GROUPS * 8];
        uint64_t open =
            batch->tiles & ~(batch->skipped[0][common & 15] | batch->skipped[1][common >> 4]);
        if (!open)
            continue;
        const char *const block =
            (const char *)(bundle + 1 + group % 2) + group % BUNDLE_GROUPS / 2 * BLOCK_BYTES;
        vec table[MOST_NIBBLES];
#pragma GCC unroll 16
        for (int k = 0; k < nibbles; k++)
            table[k] = vec_repeat(block + (size_t)k * 2 * sizeof(vec));
        for (; open; open &= open - 1) {
            const vec *const values = batch->nibbles + (size_t)lowest_index(open) * (size_t)nibbles;
            vec fitting = vec_lookup(table[0], values[0]);
            // vec_settle changes no value. It keeps these ANDs in one chain, which saves registers.
#pragma GCC unroll 16
            for (int k = 1; k < nibbles; k++)
                fitting = vec_settle(fitting & vec_lookup(table[k], values[k]));
            pairs += count_bits(fitting);
        }
    }
    return wide_sum(pairs);
}

ALWAYS_INLINE uint64_t count_batch(const uint64_t *words, size_t count, const vec *tables,
                                   size_t groups, int nibbles) {
    struct tile_batch batch;
    fill_batch(&batch, words, count, nibbles);
    return sweep(&batch, tables, groups, nibbles);
}

// count_batch is compiled for each number of nibbles, so that a group's tables stay in registers.
#define FOR_EACH_WIDTH(DO) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11) DO(12) DO(13) DO(14) DO(15) DO(16)
#define DEFINE_WIDTH(nibbles)                                                                      \
    static uint64_t count_batch_##nibbles(const uint64_t *words, size_t count, const vec *tables,  \
                                          size_t groups) {                                         \
        return count_batch(words, count, tables, groups, nibbles);                                 \
    }
#define NAME_WIDTH(nibbles) [nibbles] = count_batch_##nibbles,
FOR_EACH_WIDTH(DEFINE_WIDTH)

uint64_t KERNEL_NAME(count_tiles)(struct join *join, struct words many, struct words few,
                                  int nibbles) {
    static uint64_t (*const by_width[])(const uint64_t *, size_t, const vec *,
                                        size_t) = {FOR_EACH_WIDTH(NAME_WIDTH)};
    nibbles = nibbles < FEWEST_NIBBLES ? FEWEST_NIBBLES : nibbles;
    vec *const tables = scratch(join, &join->workspace->lookup_tables,
                                (few.size / TILE + 1) * vectors_per_bundle(nibbles) * sizeof(vec));
    if (!tables)
        return 0;
    build_tables(join->crossings, few, nibbles, tables);
    // Use as few batches as possible, of nearly equal length.
    const size_t batches = (many.size - 1) / ((size_t)BATCH_TILES * TILE) + 1;
    const size_t each = ((many.size - 1) / (batches * TILE) + 1) * TILE;
    uint64_t pairs = 0;
    for (size_t at = 0; at < many.size && !must_stop(join); at += each)
        pairs += by_width[nibbles](many.at + at, many.size - at < each ? many.size - at : each,
                                   tables, (few.size + 7) / 8);
    return pairs;
}

#endif
