// Counts the pairs of a top and a bottom half that fit together.
//
// Nearly all pairs collide, so the aim is to never look at them. If many halves of both lists use
// some diagonal, the pairs that remain are (a with it) x (b without), and (a without) x (all of b).
// The join splits like that again and again, on diagonals that steer.c chooses. It has four stages:
//
// 1. If a half's ranks do not fit its word, the lists are split here, in place, until the diagonals
//    that both use leave room for them.
// 2. count_words.c splits lists of whole words with vectors, down to some thousands each.
// 3. sort_words.c sorts both by the next eight diagonals.
// 4. count_tiles.c tests the pairs, 256 or 512 at a time, and skips those that the order rules out.
#include "method/halves/loops/join.h"
#include "simd/squeeze.h"

sift_halves_fn KERNEL_NAME(sift_halves);
join_halves_fn KERNEL_NAME(join_halves);

// Halves whose ranks are apart from their words.
struct stretch {
    struct words diagonals;
    uint32_t *ranks;
};

static struct stretch whole_list(const struct half_list *list, enum side side) {
    return (struct stretch){{list->words.data, list->size, side}, list->ranks.data};
}

// Moves the halves that have the bit to the end, removes them from the stretch, and returns them.
static struct stretch split_off(struct stretch *stretch, int bit) {
    uint64_t *const words = stretch->diagonals.at;
    uint32_t *const all_ranks = stretch->ranks;
    const size_t size = stretch->diagonals.size;
    size_t without = 0;
    for (size_t i = 0; i < size; i++) {
        const uint64_t word = words[i];
        const uint32_t ranks = all_ranks[i];
        words[i] = words[without];
        all_ranks[i] = all_ranks[without];
        words[without] = word;
        all_ranks[without] = ranks;
        without += !has_bit(word, bit);
    }
    stretch->diagonals.size = without;
    return (struct stretch){{words + without, size - without, stretch->diagonals.side},
                            all_ranks + without};
}

static struct words make_words(const struct join *join, struct stretch from, uint64_t contested,
                               uint64_t *restrict to) {
    const struct squeezer squeezer = squeezer_of(contested);
    const int shift = join->crossings->rows * RANK_BITS;
    const uint64_t field = rank_field(join);
    for (size_t i = 0; i < from.diagonals.size; i++)
        to[i] = squeeze(&squeezer, from.diagonals.at[i]) << shift | (from.ranks[i] & field);
    return (struct words){to, from.diagonals.size, from.diagonals.side};
}

static uint64_t count_as_words(struct join *join, struct stretch a, struct stretch b,
                               uint64_t contested) {
    const size_t size = a.diagonals.size + b.diagonals.size;
    uint64_t *const words = scratch(join, &join->workspace->united, size * sizeof *words);
    if (!words)
        return 0;
    const struct pairing pairing = {
        .lists = {make_words(join, a, contested, words),
                  make_words(join, b, contested, words + a.diagonals.size)},
        .contested = low_bits_64(bit_count(contested)) << join->crossings->rows * RANK_BITS,
    };
    return KERNEL_NAME(count_words)(join, pairing);
}

static uint64_t count_stretches(struct join *join, struct stretch a, struct stretch b) {
    if (!a.diagonals.size || !b.diagonals.size || must_stop(join))
        return 0;
    struct pairing pairing = {.lists = {a.diagonals, b.diagonals},
                              .contested = used_bits(a.diagonals) & used_bits(b.diagonals)};
    const bool fits = bit_count(pairing.contested) + join->crossings->rows * RANK_BITS <= 64 &&
                      a.diagonals.size + b.diagonals.size <= join->workspace->most_words;
    if (fits || !pairing.contested)
        return count_as_words(join, a, b, pairing.contested);
    KERNEL_NAME(take_samples)(&pairing);
    const struct split split = KERNEL_NAME(choose_split)(&pairing);
    struct stretch parted = split.list ? b : a, other = split.list ? a : b, without = other;
    split_off(&without, split.bit);
    const uint64_t pairs = count_stretches(join, split_off(&parted, split.bit), without);
    return pairs + count_stretches(join, parted, other);
}

bool KERNEL_NAME(join_halves)(struct halves_workspace *workspace, const struct crossings *crossings,
                              struct half_list lists[2], uint64_t *pairs) {
    struct join join = {.workspace = workspace, .crossings = crossings};
    const struct stretch top = whole_list(&lists[TOP], TOP),
                         bottom = whole_list(&lists[BOTTOM], BOTTOM);
    const struct word_format format = workspace->format;
    const struct pairing whole = {.lists = {top.diagonals, bottom.diagonals},
                                  .contested = low_bits_64(2 * format.width) << format.shift};
    *pairs = format.ranks_apart ? count_stretches(&join, top, bottom)
                                : KERNEL_NAME(count_words)(&join, whole);
    return !join.out_of_memory;
}

static size_t sift_stretch(struct stretch from, struct shadow shadow, struct stretch to) {
    size_t kept = 0;
    for (size_t i = 0; i < from.diagonals.size; i++) {
        uint64_t shut = (to.diagonals.at[kept] = from.diagonals.at[i]) & shadow.diagonals;
        const uint32_t ranks = to.ranks[kept] = from.ranks[i];
        for (int leap = 0; leap < 2; leap++)
            shut |= shadow.ranks[leap] >> (ranks >> shadow.rows[leap] * RANK_BITS & 15) & 1;
        kept += !shut;
    }
    return kept;
}

static size_t sift_words(struct words from, struct shadow shadow, uint64_t *to) {
    size_t kept = 0;
    for (size_t at = 0; at < from.size; at += WIDE_LANES) {
        const wide words = wide_load(from.at + at);
        wide leapt = {0};
        for (int leap = 0; leap < 2; leap++)
            leapt |=
                wide_splat(shadow.ranks[leap]) >> (words >> shadow.rows[leap] * RANK_BITS & 15);
        unsigned lanes =
            wide_missing((words & shadow.diagonals) | (leapt & 1), wide_splat(UINT64_MAX));
        if (from.size - at < WIDE_LANES)
            lanes &= low_bits((int)(from.size - at));
        wide_pack(to + kept, words, lanes);
        kept += (size_t)bit_count(lanes);
    }
    return kept;
}

bool KERNEL_NAME(sift_halves)(struct word_format format, const struct half_list *from,
                              const struct shadow *shadow, struct half_list *to) {
    if (!half_list_reserve(to, format, from->size))
        return false;
    const struct stretch in = whole_list(from, BOTTOM), out = whole_list(to, BOTTOM);
    to->size = format.ranks_apart ? sift_stretch(in, *shadow, out)
                                  : sift_words(in.diagonals, *shadow, out.diagonals.at);
    return true;
}
