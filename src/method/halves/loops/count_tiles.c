// The last stage of the join: tests pairs of words from two sorted lists.
//
// Eight words of the shorter list make a 16-byte table for each nibble: entry v says which of the
// eight fit a word with the value v there. For a nibble of diagonals they share no bit with v; for
// a rank, none of their queens leaps to it. One byte lookup then tries a tile of the longer list's
// words against all eight, and an AND over the nibbles finishes the test.
//
// An eight skips every tile whose words all have a bit of the key that all of the eight have.
#include "method/halves/loops/join.h"

#ifdef HAS_BYTE_LOOKUP
#include "simd/blocks.h"

enum {
    FEWEST_NIBBLES = 6,                // shorter words are rare, and take the same code
    SLICE_TILES = TILE > 32 ? 32 : 64, // their nibbles stay in L1 while all the eights pass
    EIGHTS = TILE / 8,
    Z = 0x80, // looks up as zero
};

#define BYTES(...) vec_repeat((const uint8_t[BLOCK_BYTES]){__VA_ARGS__})

// The tiles of the longer list that are in use.
struct slice {
    vec nibbles[SLICE_TILES * MOST_NIBBLES];
    uint64_t tiles;         // a bit for each
    uint64_t closed[2][16]; // by each nibble of an eight's common key: the tiles that it skips
};

ALWAYS_INLINE vec nibble_of(const vec planes[8], int k) {
    return planes[k / 2] >> k % 2 * 4 & 0x0F0F0F0F;
}

// Plane k gets byte k of a tile's words, in order.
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
ALWAYS_INLINE wide swap_bits(wide v, int distance, uint64_t lower) {
    const wide differing = (v ^ v >> distance) & lower;
    return v ^ differing ^ differing << distance;
}

ALWAYS_INLINE wide wide_transpose_bits(wide v) {
    v = swap_bits(v, 7, 0x00AA00AA00AA00AA);
    v = swap_bits(v, 14, 0x0000CCCC0000CCCC);
    return swap_bits(v, 28, 0x00000000F0F0F0F0);
}
#endif

// The lowest byte of each lane gets the bits that all its bytes have.
ALWAYS_INLINE wide common_bits(wide v) {
    v &= v >> 32;
    v &= v >> 16;
    return v & v >> 8;
}

// A tile of the shorter list is a vector of its eights' common keys, and then two vectors of tables
// for each nibble. Block i of the two serves eights 2i and 2i + 1.
ALWAYS_INLINE size_t vectors_per_tile(int nibbles) { return 1 + 2 * (size_t)nibbles; }

// The tables for both nibbles of a plane of diagonals.
ALWAYS_INLINE void build_line_tables(vec plane, vec *tables, bool both) {
    const vec users = (vec)wide_transpose_bits((wide)plane); // byte b: the words with bit b
    const vec first = BYTES(Z, 0, Z, 0, Z, 4, Z, 4, Z, 8, Z, 8, Z, 12, Z, 12);
    const vec second = BYTES(Z, Z, 1, 1, Z, Z, 5, 5, Z, Z, 9, 9, Z, Z, 13, 13);
    // For each nibble, the four entries for its low two bits, and for its high two.
    const vec low = ~(vec_lookup(users, first) | vec_lookup(users, second));
    const vec high = ~(vec_lookup(users >> 16, first) | vec_lookup(users >> 16, second));
    const vec by_low = BYTES(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    const vec by_high = BYTES(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    for (uint32_t nibble = 0; nibble < (both ? 2U : 1U); nibble++)
        for (uint32_t odd = 0; odd < 2; odd++) {
            const uint32_t quarter = (2 * odd + nibble) * 0x04040404;
            tables[2 * nibble + odd] =
                vec_lookup(low, by_low + quarter) & vec_lookup(high, by_high + quarter);
        }
}

static void build_rank_tables(const struct crossings *crossings, enum side side,
                              const vec planes[8], vec *tables) {
    for (int row = 0; row < crossings->rows; row++, tables += 2) {
        vec even = {0}, odd = {0};
        for (int i = 0; i < crossings->count; i++) {
            const struct crossing *const crossing = &crossings->from[side][i];
            if (crossing->to_row != row)
                continue;
            const vec ranks = nibble_of(planes, KEY_NIBBLES + crossing->from_row);
            even |= vec_lookup(vec_repeat(crossing->targets[0]), ranks);
            odd |= vec_lookup(vec_repeat(crossing->targets[1]), ranks);
        }
        even = ~(vec)wide_transpose_bits((wide)even);
        odd = ~(vec)wide_transpose_bits((wide)odd);
        tables[0] = vec_zip_low(even, odd);
        tables[1] = vec_zip_high(even, odd);
    }
}

// All ones in the bytes of a tile that have a word, if so many words are left.
static vec real_bytes(size_t left) {
    vec real = {0};
    memset(&real, 0xFF, left < TILE ? left : TILE);
    return real;
}

static void build_tables(const struct crossings *crossings, struct words few, int nibbles,
                         vec *to) {
    for (size_t at = 0; at < few.size; at += TILE, to += vectors_per_tile(nibbles)) {
        vec planes[8], *const tables = to + 1;
        split_bytes(few.at + at, planes);
        to[0] = (vec)common_bits((wide)planes[0]);
        for (int k = 0; k < nibbles; k += 2)
            if (k < KEY_NIBBLES || k + 2 > KEY_NIBBLES + crossings->rows)
                build_line_tables(planes[k / 2], tables + (ptrdiff_t)2 * k, k + 1 < nibbles);
        build_rank_tables(crossings, few.side, planes, tables + (ptrdiff_t)2 * KEY_NIBBLES);
        if (few.size - at < TILE) { // the padding fits nothing
            const vec real = (vec)wide_transpose_bits((wide)real_bytes(few.size - at));
            tables[0] &= vec_zip_low(real, real);
            tables[1] &= vec_zip_high(real, real);
        }
    }
}

// `common` has a byte for each tile: the bits of the key that all its words have.
static void close_tiles(struct slice *slice, const uint8_t common[SLICE_TILES]) {
    for (int bit = 0; bit < KEY_BITS; bit++) {
        uint64_t having = 0;
        for (int tile = 0; tile < SLICE_TILES; tile += 8) {
            uint64_t bytes = 0;
            for (int k = 0; k < 8; k++)
                bytes |= (uint64_t)common[tile + k] << 8 * k;
            having |= (bytes >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56 << tile;
        }
        uint64_t *const closed = slice->closed[bit / 4];
        closed[0] = 0;
        for (uint32_t lower = 0; lower < bit_at(bit % 4); lower++)
            closed[bit_at(bit % 4) + lower] = closed[lower] | having;
    }
}

ALWAYS_INLINE void fill_slice(struct slice *slice, const uint64_t *words, size_t count,
                              int nibbles) {
    uint8_t common[SLICE_TILES] = {0};
    const size_t tiles = (count + TILE - 1) / TILE;
    assert(tiles >= 1 && tiles <= SLICE_TILES);
    vec *to = slice->nibbles;
    for (size_t tile = 0; tile < tiles; tile++, to += nibbles) {
        vec planes[8];
        split_bytes(words + tile * TILE, planes);
#pragma GCC unroll 16
        for (int k = 0; k < nibbles; k++)
            to[k] = nibble_of(planes, k);
        const wide by_eights = common_bits((wide)planes[0]);
        uint64_t all = UINT64_MAX;
        for (int eight = 0; eight < EIGHTS; eight++)
            all &= by_eights[eight];
        common[tile] = (uint8_t)all;
    }
    to[-nibbles] |= ~real_bytes(count - (tiles - 1) * TILE) & Z * 0x01010101U;
    slice->tiles = UINT64_MAX >> (64 - tiles);
    close_tiles(slice, common);
}

// The bits set in each lane.
ALWAYS_INLINE wide count_bits(vec v) {
#ifdef HAS_POPCOUNT
    return wide_popcount((wide)v);
#else
    const vec low = BYTES(4, 5, 5, 6, 5, 6, 6, 7, 5, 6, 6, 7, 6, 7, 7, 8);
    const vec high = BYTES(4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0);
    return vec_sum_differences(vec_lookup(low, v & 0x0F0F0F0F),
                               vec_lookup(high, v >> 4 & 0x0F0F0F0F));
#endif
}

ALWAYS_INLINE uint64_t sweep(const struct slice *slice, const vec *tables, size_t eights,
                             int nibbles) {
    wide pairs = {0};
    for (size_t eight = 0; eight < eights; eight++) {
        const vec *const tile = tables + eight / EIGHTS * vectors_per_tile(nibbles);
        const uint8_t key = ((const uint8_t *)tile)[eight % EIGHTS * 8];
        uint64_t open = slice->tiles & ~(slice->closed[0][key & 15] | slice->closed[1][key >> 4]);
        if (!open)
            continue;
        const char *const block =
            (const char *)(tile + 1 + eight % 2) + eight % EIGHTS / 2 * BLOCK_BYTES;
        vec table[MOST_NIBBLES];
#pragma GCC unroll 16
        for (int k = 0; k < nibbles; k++)
            table[k] = vec_repeat(block + (size_t)k * 2 * sizeof(vec));
        for (; open; open &= open - 1) {
            const vec *const values = slice->nibbles + (size_t)lowest_index(open) * (size_t)nibbles;
            vec fitting = vec_lookup(table[0], values[0]);
#pragma GCC unroll 16
            for (int k = 1; k < nibbles; k++)
                fitting = vec_settle(fitting & vec_lookup(table[k], values[k]));
            pairs += count_bits(fitting);
        }
    }
    return wide_sum(pairs);
}

ALWAYS_INLINE uint64_t count_slice(const uint64_t *words, size_t count, const vec *tables,
                                   size_t eights, int nibbles) {
    struct slice slice;
    fill_slice(&slice, words, count, nibbles);
    return sweep(&slice, tables, eights, nibbles);
}

// With the number of nibbles fixed, the tables stay in registers.
#define FOR_EACH_WIDTH(DO) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11) DO(12) DO(13) DO(14) DO(15) DO(16)
#define DEFINE_WIDTH(nibbles)                                                                      \
    static uint64_t count_slice_##nibbles(const uint64_t *words, size_t count, const vec *tables,  \
                                          size_t eights) {                                         \
        return count_slice(words, count, tables, eights, nibbles);                                 \
    }
#define NAME_WIDTH(nibbles) [nibbles] = count_slice_##nibbles,
FOR_EACH_WIDTH(DEFINE_WIDTH)

uint64_t KERNEL_NAME(count_tiles)(struct join *join, struct words many, struct words few,
                                  int nibbles) {
    static uint64_t (*const by_width[])(const uint64_t *, size_t, const vec *,
                                        size_t) = {FOR_EACH_WIDTH(NAME_WIDTH)};
    nibbles = nibbles < FEWEST_NIBBLES ? FEWEST_NIBBLES : nibbles;
    vec *const tables = scratch(join, &join->workspace->lookup_tables,
                                (few.size / TILE + 1) * vectors_per_tile(nibbles) * sizeof(vec));
    if (!tables)
        return 0;
    build_tables(join->crossings, few, nibbles, tables);
    const size_t slices = (many.size - 1) / ((size_t)SLICE_TILES * TILE) + 1;
    const size_t each = ((many.size - 1) / (slices * TILE) + 1) * TILE;
    uint64_t pairs = 0;
    for (size_t at = 0; at < many.size && !must_stop(join); at += each)
        pairs += by_width[nibbles](many.at + at, many.size - at < each ? many.size - at : each,
                                   tables, (few.size + 7) / 8);
    return pairs;
}

#else

// Without byte lookups, the tables are made of the longer list, and a word of the shorter is looked
// up on its own. An entry has a bit for each word of a group. Compilers lower the type on any CPU.
typedef uint64_t members __attribute__((vector_size(16)));

enum { PARTS = sizeof(members) / sizeof(uint64_t), GROUP = 64 * PARTS, BURST = 256 };

// Entry b gets the group's words that have bit b.
static void find_users(struct words group, members users[64]) {
    memset(users, 0, 64 * sizeof *users);
    memcpy(users, group.at, group.size * sizeof *group.at);
#pragma GCC unroll 6
    for (int span = 32; span > 0; span /= 2) {
        const uint64_t lower = UINT64_MAX / (bit_at_64(span) + 1);
        for (int start = 0; start < 64; start += 2 * span)
            for (int i = start; i < start + span; i++) {
                const members differing = (users[i] >> span ^ users[i + span]) & lower;
                users[i] ^= differing << span;
                users[i + span] ^= differing;
            }
    }
}

static void add_crossing(const struct crossing *crossing, const members users[64],
                         members table[16]) {
    const members *const bits = users + (ptrdiff_t)(KEY_NIBBLES + crossing->from_row) * RANK_BITS;
    for (int rank = 0; rank < HALF_MAX_ROWS; rank++) {
        members having = ~(members){0};
        for (int bit = 0; bit < RANK_BITS; bit++)
            having &= bits[bit] ^ ((uint64_t)has_bit((uint64_t)rank, bit) - 1);
        for (int odd = 0; odd < 2; odd++)
            for (unsigned to = crossing->targets[odd][rank]; to; to &= to - 1)
                table[2 * lowest_index(to) + odd] |= having;
    }
}

static void build_tables(const struct crossings *crossings, struct words group, int nibbles,
                         members colliding[MOST_NIBBLES][16]) {
    members users[64], missing; // what a short group lacks collides with everything
    find_users(group, users);
    for (size_t part = 0; part < PARTS; part++) {
        const size_t size = (group.size + PARTS - 1 - part) / PARTS;
        missing[part] = size < 64 ? UINT64_MAX << size : 0;
    }
    for (int k = 0; k < nibbles; k++) {
        const uint64_t is_line =
            k < KEY_NIBBLES || k >= KEY_NIBBLES + crossings->rows ? UINT64_MAX : 0;
        colliding[k][0] = missing;
        for (int bit = 0; bit < 4; bit++)
            for (int lower = 0; lower < 1 << bit; lower++)
                colliding[k][(1 << bit) + lower] =
                    colliding[k][lower] | (users[4 * k + bit] & is_line);
    }
    for (int i = 0; i < crossings->count; i++) {
        const struct crossing *const crossing = &crossings->from[group.side][i];
        add_crossing(crossing, users, colliding[KEY_NIBBLES + crossing->to_row]);
    }
}

// Few words fit anything, so what they fit is gathered first, without a branch.
static uint64_t count_burst(members colliding[MOST_NIBBLES][16], const uint64_t *words,
                            size_t count, uint64_t common, int nibbles) {
    uint64_t found[BURST * PARTS], pairs = 0;
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        if (words[i] & common)
            continue;
        members shut = {0};
#pragma GCC unroll 16
        for (int k = 0; k < MOST_NIBBLES; k++) {
            if (k == nibbles)
                break;
            shut |= colliding[k][words[i] >> 4 * k & 15];
        }
        for (int part = 0; part < PARTS; part++) {
            found[end] = ~shut[part];
            end += shut[part] != UINT64_MAX;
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
        members colliding[MOST_NIBBLES][16];
        build_tables(join->crossings, group, nibbles, colliding);
        uint64_t common = low_bits(KEY_BITS);
        for (size_t i = 0; i < group.size; i++)
            common &= group.at[i];
        for (size_t at = 0; at < few.size; at += BURST)
            pairs += count_burst(colliding, few.at + at,
                                 few.size - at < BURST ? few.size - at : BURST, common, nibbles);
    }
    return pairs;
}

#endif
