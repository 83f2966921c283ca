// Counts the pairs of a top and a bottom half that fit together.
//
// Nearly all pairs collide, so the aim is to never look at them. If many halves of both lists use
// some diagonal, the pairs that remain are (a with it) x (b without), and (a without) x (all of b).
// The join splits like that again and again, each time on the diagonal that the most pairs share.
// It has three stages, which differ in how they hold a half:
//
// 1. Here it is a signature and ranks, and lists are split in place. This goes on only until the
//    diagonals that both lists use fit one word with the ranks, and the lists fit the scratch
//    memory.
// 2. count_words.c splits lists of such words with vectors, down to some thousands each. It then
//    sorts both by the next eight diagonals, in place of splitting on them.
// 3. count_tiles.c tests the pairs, 256 or 512 at a time, and skips those that the order rules out.
#include "method/halves/loops/join.h"
#include "simd/squeeze.h"

sift_halves_fn KERNEL_NAME(sift_halves);
join_halves_fn KERNEL_NAME(join_halves);

struct stretch {
    struct words signatures;
    uint32_t *ranks;
};

static struct stretch whole_list(const struct half_list *list, enum side side) {
    return (struct stretch){{list->signatures.data, list->size, side}, list->ranks.data};
}

// Moves the halves that have the bit to the end, removes them from the stretch, and returns them.
static struct stretch split_off(struct stretch *stretch, int bit) {
    uint64_t *const signatures = stretch->signatures.at;
    uint32_t *const all_ranks = stretch->ranks;
    const size_t size = stretch->signatures.size;
    size_t without = 0;
    for (size_t i = 0; i < size; i++) {
        const uint64_t signature = signatures[i];
        const uint32_t ranks = all_ranks[i];
        signatures[i] = signatures[without];
        all_ranks[i] = all_ranks[without];
        signatures[without] = signature;
        all_ranks[without] = ranks;
        without += !has_bit(signature, bit);
    }
    stretch->signatures.size = without;
    return (struct stretch){{signatures + without, size - without, stretch->signatures.side},
                            all_ranks + without};
}

static struct words make_words(const struct join *join, struct stretch from, uint64_t contested,
                               uint64_t *restrict to) {
    const struct squeezer squeezer = squeezer_of(contested);
    const int shift = join->crossings->rows * RANK_BITS;
    const uint64_t field = rank_field(join);
    for (size_t i = 0; i < from.signatures.size; i++)
        to[i] = squeeze(&squeezer, from.signatures.at[i]) << shift | (from.ranks[i] & field);
    return (struct words){to, from.signatures.size, from.signatures.side};
}

static uint64_t count_as_words(struct join *join, struct stretch a, struct stretch b,
                               uint64_t contested) {
    const size_t size = a.signatures.size + b.signatures.size;
    uint64_t *const words = scratch(join, &join->workspace->words[0], size * sizeof *words);
    if (!words)
        return 0;
    return KERNEL_NAME(count_words)(join, make_words(join, a, contested, words),
                                    make_words(join, b, contested, words + a.signatures.size),
                                    ~rank_field(join), 1);
}

static uint64_t count_stretches(struct join *join, struct stretch a, struct stretch b) {
    if (!a.signatures.size || !b.signatures.size || must_stop(join))
        return 0;
    if (a.signatures.size < b.signatures.size)
        return count_stretches(join, b, a);
    const uint64_t contested = used_bits(a.signatures) & used_bits(b.signatures);
    const bool fits = bit_count(contested) + join->crossings->rows * RANK_BITS <= 64 &&
                      a.signatures.size + b.signatures.size <= join->workspace->most_words;
    if (fits || !contested)
        return count_as_words(join, a, b, contested);
    int bit;
    KERNEL_NAME(rank_bits)(a.signatures, b.signatures, contested, 1, &bit);
    struct stretch b_without = b;
    split_off(&b_without, bit);
    const uint64_t pairs = count_stretches(join, split_off(&a, bit), b_without);
    return pairs + count_stretches(join, a, b);
}

bool KERNEL_NAME(join_halves)(struct halves_workspace *workspace, const struct crossings *crossings,
                              struct half_list lists[2], uint64_t *pairs) {
    struct join join = {.workspace = workspace, .crossings = crossings};
    *pairs =
        count_stretches(&join, whole_list(&lists[TOP], TOP), whole_list(&lists[BOTTOM], BOTTOM));
    return !join.out_of_memory;
}

bool KERNEL_NAME(sift_halves)(const struct half_list *from, const struct shadow *shadow,
                              struct half_list *to) {
    if (!half_list_reserve(to, from->size))
        return false;
    const struct stretch in = whole_list(from, BOTTOM), out = whole_list(to, BOTTOM);
    const struct shadow shut = *shadow;
    size_t kept = 0;
    for (size_t at = 0; at < in.signatures.size; at += LANES) {
        const vec ranks = vec_load(in.ranks + at);
        vec leapt = ~vec_first_lanes(
            in.signatures.size - at < LANES ? (int32_t)(in.signatures.size - at) : LANES);
        for (int row = 0; row < shut.rows; row++)
            leapt |= vec_splat(shut.ranks[row]) >> (ranks >> row * RANK_BITS & 15);
        const unsigned unleapt = vec_missing(leapt, vec_splat(1));
        uint32_t *const ranks_to = out.ranks + kept;
        unsigned fitting = 0;
        for (size_t lane = 0; lane < LANES; lane += WIDE_LANES) {
            const wide signatures = wide_load(in.signatures.at + at + lane);
            const unsigned lanes =
                wide_missing(signatures, wide_splat(shut.signature)) & unleapt >> lane;
            wide_pack(out.signatures.at + kept, signatures, lanes);
            kept += (size_t)bit_count(lanes);
            fitting |= lanes << lane;
        }
        vec_pack(ranks_to, ranks, fitting);
    }
    to->size = kept;
    return true;
}
