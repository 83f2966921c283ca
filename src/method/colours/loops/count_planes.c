// Counts the placements of a colour with few queens, without visiting them.
//
// A placement has an even part, its queens on even columns, and an odd part. A search would find
// the odd parts again for every Y, though they do not depend on it. So they are listed once for the
// case, and given one bit position each. A bit plane is a vector that answers one question for all
// those parts, such as "does it leave this square unattacked?". The odd parts that fit an even part
// are the AND of its squares' planes.
//
// A 16-bit lane holds parts that take the same Z, so a population count in each lane counts for
// many Z at once. The parts that fill one vector are a tier. A Z with more than 16 parts has the
// same lane in several tiers, and those tiers are a block:
//
//                  lane 0      lane 1      lane 2 ...
//                  Z = a       Z = b       Z = c
//     tier 0       16 parts    16 parts    16 parts      block 0, from block_starts[0]
//     tier 1       16 parts    9 parts     2 parts
//                  Z = p       Z = q       Z = r
//     tier 2       14 parts    11 parts    5 parts       block 1
//
// A tier is stored as 32 planes: plane i has bit i of each packed part (loops.h). From those,
// build_tables makes a plane for every two squares in two rows of the even part, so that an even
// part costs three loads.
//
// The work goes with the pairs of parts, and not with the few that fit. Past six rows a part, the
// search is faster.
#include "method/colours/loops/loops.h"
#include "simd/vector.h"

#include <stdlib.h>

lay_planes_fn KERNEL_NAME(lay_planes);
count_planes_fn KERNEL_NAME(count_planes);

enum {
    TIER = 32, // planes in a tier, and bits in the word that two lanes share
    LANE_PARTS = TIER / 2,
    TIER_LANES = 2 * LANES,        // the words' low halves, and then their high ones
    MOST_TIERS = 720 / LANE_PARTS, // of one Z, which has six columns at most
    PRESENT = TIER - 1,            // the plane that says which bit positions hold a part
    COLUMNS = 16,
    DIAGONALS = COLOUR_MAX_ROWS,
    ROW_PAIRS = MAX_PART_ROWS / 2,
    NO_PART = COLUMNS * COLUMNS, // a plane of the first pair of rows, in which nothing fits
    STEP = 4,                    // even parts added at once
    LONGEST_RUN = 31 * STEP,     // of even parts, before a byte's count could overflow
};

_Static_assert(LONGEST_RUN / STEP * 8 <= UINT8_MAX, "a byte sums a run's fours");
_Static_assert(NO_PART * sizeof(vec) <= UINT16_MAX, "an offset has 16 bits");

// An even part, as where to find its planes: a byte offset for each pair of rows.
struct even_part {
    uint16_t offsets[ROW_PAIRS];
};

struct plane_tables {
    vec by_pair[ROW_PAIRS][NO_PART + 1]; // by the two rows' columns, as a byte of a packed part
};

ALWAYS_INLINE uint32_t packed_columns(const struct placement_list *list, int rows, size_t at) {
    const uint16_t *const low = list->packed[0].data, *const high = list->packed[1].data;
    return low[at] | (rows > ROWS_PER_FIELD ? (uint32_t)high[at] << 16 : 0);
}

// Turns a tier from one word for each part into bit planes. In each 32 bits of the vectors, bit j
// of word i changes places with bit i of word j.
static void transpose_tier(uint32_t *tier) {
    static const uint32_t lower[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
#pragma GCC unroll 5
    for (int digit = 0; digit < 5; digit++)
        for (int block = 0, span = 1 << digit; block < TIER; block += 2 * span)
            for (int i = block; i < block + span; i++) {
                const vec a = vec_load(tier + i * LANES), b = vec_load(tier + (i + span) * LANES);
                const vec differing = (a >> span ^ b) & lower[digit];
                vec_store(tier + i * LANES, a ^ differing << span);
                vec_store(tier + (i + span) * LANES, b ^ differing);
            }
}

// Gives each Z a lane. A block has as many tiers as its fullest lane needs, so the Z are sorted by
// that. On the way in, `lane_of` has each Z's number of parts. Returns the tiers of all blocks.
static size_t assign_lanes(uint32_t *lane_of, size_t z_count, uint32_t *block_starts) {
    uint32_t next[MOST_TIERS + 1] = {0};
    for (size_t z = 0; z < z_count; z++) {
        lane_of[z] = (lane_of[z] + LANE_PARTS - 1) / LANE_PARTS;
        assert(lane_of[z] <= MOST_TIERS);
        next[lane_of[z]]++;
    }
    uint32_t lanes = 0, blocks = 0;
    block_starts[0] = 0;
    for (uint32_t tiers = MOST_TIERS + 1; tiers-- > 0;) {
        lanes += next[tiers];
        next[tiers] = lanes - next[tiers];
        for (; blocks * TIER_LANES < lanes; blocks++)
            block_starts[blocks + 1] = block_starts[blocks] + tiers;
    }
    for (size_t z = 0; z < z_count; z++)
        lane_of[z] = next[lane_of[z]]++;
    return block_starts[blocks];
}

bool KERNEL_NAME(lay_planes)(struct colours_workspace *workspace, struct colour_planes *planes,
                             const struct placement_list *odd_parts, size_t z_count) {
    const size_t blocks = (z_count + TIER_LANES - 1) / TIER_LANES;
    planes->lanes = blocks * TIER_LANES;
    if (!buffer_reserve(&planes->lane_of, z_count * sizeof(uint32_t)) ||
        !buffer_reserve(&planes->block_starts, (blocks + 1) * sizeof(uint32_t)) ||
        !buffer_reserve(&workspace->group_starts, z_count * sizeof(uint32_t)))
        return false;
    uint32_t *const lane_of = memset(planes->lane_of.data, 0, z_count * sizeof *lane_of);
    uint32_t *const block_starts = planes->block_starts.data;
    const uint16_t *const groups = odd_parts->labels.data;
    const size_t part_count = odd_parts->size;
    for (size_t i = 0; i < part_count; i++)
        lane_of[groups[i] - 1]++;
    const size_t words = assign_lanes(lane_of, z_count, block_starts) * TIER * LANES;
    assert(words <= UINT32_MAX);
    if (!buffer_reserve(&planes->tiers, (words + 1) * sizeof(uint32_t)))
        return false;
    uint32_t *const tiers = memset(planes->tiers.data, 0, words * sizeof *tiers);
    uint32_t *const next = workspace->group_starts.data; // by Z: the word for its next part
    for (size_t z = 0; z < z_count; z++)
        next[z] = block_starts[lane_of[z] / TIER_LANES] * TIER * LANES +
                  lane_of[z] / LANES % 2 * LANE_PARTS * LANES + lane_of[z] % LANES;
    const int rows = planes->parts[1].count;
    for (size_t i = 0; i < part_count; i++) {
        const uint32_t at = next[groups[i] - 1];
        tiers[at] = packed_columns(odd_parts, rows, i) | bit_at(PRESENT);
        const bool fills_lane = at / LANES % LANE_PARTS == LANE_PARTS - 1;
        next[groups[i] - 1] = at + (1U + (uint32_t)fills_lane * LANE_PARTS) * LANES;
    }
    for (size_t at = 0; at < words; at += (size_t)TIER * LANES)
        transpose_tier(tiers + at);
    return true;
}

// Finds which of a tier's parts use each diagonal. A colour has every other one, so they are
// numbered by half.
ALWAYS_INLINE void survey_tier(const struct colour_rows *odd, const uint32_t *tier,
                               vec used[2][DIAGONALS]) {
    memset(used, 0, 2 * sizeof *used);
    for (int r = 0; r < odd->count; r++, tier += 4 * LANES) {
        vec by_half[2][4]; // by the low and the high two bits of the queen's j
        for (int half = 0; half < 2; half++) {
            const vec low = vec_load(tier + 2 * half * LANES);
            const vec high = vec_load(tier + (2 * half + 1) * LANES);
            for (int value = 0; value < 4; value++)
                by_half[half][value] = (value & 1 ? low : ~low) & (value & 2 ? high : ~high);
        }
        vec *const rising = used[0] + (odd->row[r] + 1) / 2;
        vec *const falling = used[1] + (COLOUR_MAX_ROWS - odd->row[r]) / 2;
#pragma GCC unroll 16
        for (int j = 0; j < COLUMNS; j++) {
            rising[j] |= by_half[0][j % 4] & by_half[1][j / 4];
            falling[j] |= by_half[0][j % 4] & by_half[1][j / 4];
        }
    }
}

// For each pair of rows of the even part, and each two columns, finds the tier's parts that attack
// neither square.
static void build_tables(const struct colour_planes *planes, const uint32_t *tier, int pairs,
                         struct plane_tables *tables) {
    const struct colour_rows *const even = &planes->parts[0];
    vec used[2][DIAGONALS];
    survey_tier(&planes->parts[1], tier, used);
    const vec present = vec_load(tier + PRESENT * LANES);
    for (int pair = 0; pair < pairs; pair++) {
        vec safe[2][COLUMNS];
        for (int i = 0, r = 2 * pair; i < 2; i++, r++) {
            const int row = r < even->count ? even->row[r] : 0;
            const vec real = vec_splat(r < even->count ? UINT32_MAX : 0);
            for (int j = 0; j < COLUMNS; j++)
                safe[i][j] =
                    present &
                    ~(real & (used[0][row / 2 + j] | used[1][(COLOUR_MAX_ROWS - 1 - row) / 2 + j]));
        }
        const int seconds = 2 * pair + 1 < even->count ? planes->even_columns : 1;
        for (int second = 0; second < seconds; second++)
            for (int first = 0; first < COLUMNS; first++)
                tables->by_pair[pair][second * COLUMNS + first] = safe[0][first] & safe[1][second];
    }
}

ALWAYS_INLINE vec fitting(const struct plane_tables *tables, const struct even_part *part,
                          int pairs) {
    vec fit = vec_splat(UINT32_MAX);
#pragma GCC unroll 3
    for (int pair = 0; pair < pairs; pair++)
        fit &= vec_load((const char *)tables->by_pair[pair] + part->offsets[pair]);
    return fit;
}

// A carry-save adder: adds a and b to the one-bit counters in `digit`, and returns the carries.
ALWAYS_INLINE vec add_bits(vec *digit, vec a, vec b) {
    const vec before = *digit, odd = a ^ b;
    *digit = before ^ odd;
    return (a & b) | (before & odd);
}

// Counts, in each lane, the pairs that fit among some even parts and a tier's odd parts. Carry-save
// adders leave one population count for every four even parts.
ALWAYS_INLINE vec count_run(const struct plane_tables *tables, const struct even_part *part,
                            const struct even_part *end, int pairs) {
    vec ones = {0}, twos = {0}, fours = {0};
    for (; part < end; part += STEP) {
        const vec a =
            add_bits(&ones, fitting(tables, part, pairs), fitting(tables, part + 1, pairs));
        const vec b =
            add_bits(&ones, fitting(tables, part + 2, pairs), fitting(tables, part + 3, pairs));
        fours += vec_byte_popcounts(add_bits(&twos, a, b));
    }
    const vec rest = vec_byte_popcounts(ones) + (vec_byte_popcounts(twos) << 1);
    return (((fours & 0x00FF00FF) + (fours >> 8 & 0x00FF00FF)) << 2) +
           ((rest + (rest >> 8)) & 0x00FF00FF);
}

// Sorts the even parts by slot, each slot's padded to whole steps. NULL when memory is short.
static const struct even_part *sort_even_parts(struct buffer *buffer,
                                               const struct placement_list *list, int rows,
                                               int slots, size_t starts[MAX_SLOTS + 1]) {
    const uint16_t *const groups = list->labels.data;
    size_t next[MAX_SLOTS] = {0};
    for (size_t i = 0; i < list->size; i++)
        next[groups[i] - 1]++;
    starts[0] = 0;
    for (int slot = 0; slot < slots; slot++) {
        starts[slot + 1] = starts[slot] + (next[slot] + STEP - 1) / STEP * STEP;
        next[slot] = starts[slot];
    }
    if (!buffer_reserve(buffer, (starts[slots] + 1) * sizeof(struct even_part)))
        return NULL;
    struct even_part *const parts = buffer->data;
    for (size_t i = 0; i < list->size; i++) {
        struct even_part *const part = &parts[next[groups[i] - 1]++];
        for (int pair = 0; pair < ROW_PAIRS; pair++)
            part->offsets[pair] =
                (uint16_t)((packed_columns(list, rows, i) >> 8 * pair & 0xFF) * sizeof(vec));
    }
    for (int slot = 0; slot < slots; slot++)
        while (next[slot] < starts[slot + 1])
            parts[next[slot]++] = (struct even_part){{NO_PART * sizeof(vec)}};
    return parts;
}

static void count_tier(const struct plane_tables *tables, int pairs, const struct even_part *parts,
                       const size_t *starts, int slots, vec (*counts)[2]) {
    for (int slot = 0; slot < slots; slot++)
        for (size_t at = starts[slot], end = starts[slot + 1]; at < end; at += LONGEST_RUN) {
            const struct even_part *const stop =
                parts + (end - at < LONGEST_RUN ? end : at + LONGEST_RUN);
            const vec found = pairs == 2 ? count_run(tables, parts + at, stop, 2)
                                         : count_run(tables, parts + at, stop, ROW_PAIRS);
            counts[slot][0] += found & 0xFFFF;
            counts[slot][1] += found >> 16;
        }
}

bool KERNEL_NAME(count_planes)(struct colours_workspace *workspace, struct colour_planes *planes,
                               const struct placement_list *even_parts, int slots) {
    if (!workspace->plane_tables)
        workspace->plane_tables = allocate_aligned(sizeof(struct plane_tables));
    const int rows = planes->parts[0].count, pairs = rows <= 4 ? 2 : ROW_PAIRS;
    size_t starts[MAX_SLOTS + 1];
    const struct even_part *const parts =
        sort_even_parts(&workspace->by_group, even_parts, rows, slots, starts);
    if (!workspace->plane_tables || !parts ||
        !buffer_reserve(&planes->counts, (size_t)slots * planes->lanes * sizeof(uint32_t)))
        return false;
    const uint32_t *const block_starts = planes->block_starts.data;
    for (size_t block = 0; block < planes->lanes / TIER_LANES && !atomic_load(workspace->cancel);
         block++) {
        vec counts[MAX_SLOTS][2];
        memset(counts, 0, sizeof counts);
        for (size_t tier = block_starts[block]; tier < block_starts[block + 1]; tier++) {
            build_tables(planes, (const uint32_t *)planes->tiers.data + tier * TIER * LANES, pairs,
                         workspace->plane_tables);
            count_tier(workspace->plane_tables, pairs, parts, starts, slots, counts);
        }
        for (size_t slot = 0; slot < (size_t)slots; slot++)
            memcpy((uint32_t *)planes->counts.data + slot * planes->lanes + block * TIER_LANES,
                   counts[slot], sizeof counts[slot]);
    }
    return true;
}
