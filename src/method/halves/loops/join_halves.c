// The join: counts the pairs of a top and a bottom half that fit together. The filter that prepares
// an odd board's bottom halves for it is here too.
//
// Lists have millions of halves, and nearly all pairs collide, so testing every pair is far too
// slow. If many halves of both lists use some diagonal, one split rules out all the pairs that
// share it:
//
//                     b without it   b with it
//     a without it  |      the second join       |
//     a with it     | the first join |  none fit |
//
// The join splits like that again and again, on diagonals that steer.c chooses. It has four stages:
//
// 1. If a half's ordinals do not fit its word, the lists are split here, in place, until the
//    diagonals that both use leave room for them. The two are then packed into one word.
// 2. count_words.c splits lists of such words with vectors, down to some thousands each.
// 3. sort_words.c sorts both by the next eight diagonals.
// 4. count_tiles.c tests the pairs, 256 or 512 at a time, and skips those that the order rules out.
#include "method/halves/loops/join.h"
#include "simd/squeeze.h"

filter_halves_fn KERNEL_NAME(filter_halves);
join_halves_fn KERNEL_NAME(join_halves);

// A range of halves in two parallel arrays. `ordinals` is used only if the format has them apart.
struct unpacked {
    struct words diagonals;
    uint32_t *ordinals;
};

static struct unpacked whole_list(const struct half_list *list, enum side side) {
    return (struct unpacked){{list->words.data, list->size, side}, list->ordinals.data};
}

// Moves the halves that have the bit to the end, cuts them off the range, and returns them.
static struct unpacked split_off(struct unpacked *halves, int bit) {
    uint64_t *const words = halves->diagonals.at;
    uint32_t *const all_ordinals = halves->ordinals;
    const size_t size = halves->diagonals.size;
    size_t without = 0;
    for (size_t i = 0; i < size; i++) {
        const uint64_t word = words[i];
        const uint32_t ordinals = all_ordinals[i];
        words[i] = words[without];
        all_ordinals[i] = all_ordinals[without];
        words[without] = word;
        all_ordinals[without] = ordinals;
        without += !has_bit(word, bit);
    }
    halves->diagonals.size = without;
    return (struct unpacked){{words + without, size - without, halves->diagonals.side},
                             all_ordinals + without};
}

// Packs each half's contested diagonals and its ordinals into one word of `to`.
static struct words pack_words(const struct join *join, struct unpacked from, uint64_t contested,
                               uint64_t *restrict to) {
    const struct squeezer squeezer = squeezer_of(contested);
    const int shift = join->crossings->rows * ORDINAL_BITS;
    const uint64_t field = ordinal_field(join);
    for (size_t i = 0; i < from.diagonals.size; i++)
        to[i] = squeeze(&squeezer, from.diagonals.at[i]) << shift | (from.ordinals[i] & field);
    return (struct words){to, from.diagonals.size, from.diagonals.side};
}

static uint64_t count_as_words(struct join *join, struct unpacked a, struct unpacked b,
                               uint64_t contested) {
    const size_t size = a.diagonals.size + b.diagonals.size;
    uint64_t *const words = scratch(join, &join->workspace->packed, size * sizeof *words);
    if (!words)
        return 0;
    const struct pairing pairing = {
        .lists = {pack_words(join, a, contested, words),
                  pack_words(join, b, contested, words + a.diagonals.size)},
        .contested = low_bits_64(bit_count(contested)) << join->crossings->rows * ORDINAL_BITS,
    };
    return KERNEL_NAME(count_words)(join, pairing);
}

// Stage 1. Packing makes a copy, so lists are also split until they have at most `most_words`.
static uint64_t count_unpacked(struct join *join, struct unpacked a, struct unpacked b) {
    if (!a.diagonals.size || !b.diagonals.size || must_stop(join))
        return 0;
    struct pairing pairing = {.lists = {a.diagonals, b.diagonals},
                              .contested = used_bits(a.diagonals) & used_bits(b.diagonals)};
    const bool fits = bit_count(pairing.contested) + join->crossings->rows * ORDINAL_BITS <= 64 &&
                      a.diagonals.size + b.diagonals.size <= join->workspace->most_words;
    if (fits || !pairing.contested)
        return count_as_words(join, a, b, pairing.contested);
    KERNEL_NAME(take_samples)(&pairing);
    const struct split split = KERNEL_NAME(choose_split)(&pairing);
    struct unpacked parted = split.list ? b : a, other = split.list ? a : b, without = other;
    split_off(&without, split.bit);
    const uint64_t pairs = count_unpacked(join, split_off(&parted, split.bit), without);
    return pairs + count_unpacked(join, parted, other);
}

bool KERNEL_NAME(join_halves)(struct halves_workspace *workspace, const struct crossings *crossings,
                              struct half_list lists[2], uint64_t *pairs) {
    struct join join = {.workspace = workspace, .crossings = crossings};
    const struct unpacked top = whole_list(&lists[TOP], TOP);
    const struct unpacked bottom = whole_list(&lists[BOTTOM], BOTTOM);
    const struct word_format format = workspace->format;
    const struct pairing whole = {.lists = {top.diagonals, bottom.diagonals},
                                  .contested = low_bits_64(2 * format.width) << format.shift};
    *pairs = format.ordinals_apart ? count_unpacked(&join, top, bottom)
                                   : KERNEL_NAME(count_words)(&join, whole);
    return !join.out_of_memory;
}

// The two filters return how many halves they kept. To avoid a branch they store every half, and
// advance only past those that are not attacked.
static size_t filter_unpacked(struct unpacked from, struct middle_attacks attacks,
                              struct unpacked to) {
    size_t kept = 0;
    for (size_t i = 0; i < from.diagonals.size; i++) {
        uint64_t shut = (to.diagonals.at[kept] = from.diagonals.at[i]) & attacks.diagonals;
        const uint32_t ordinals = to.ordinals[kept] = from.ordinals[i];
        for (int leap = 0; leap < 2; leap++)
            shut |=
                attacks.ordinals[leap] >> (ordinals >> attacks.rows[leap] * ORDINAL_BITS & 15) & 1;
        kept += !shut;
    }
    return kept;
}

static size_t filter_words(struct words from, struct middle_attacks attacks, uint64_t *to) {
    size_t kept = 0;
    for (size_t at = 0; at < from.size; at += WIDE_LANES) {
        const wide words = wide_load(from.at + at);
        wide leapt = {0};
        for (int leap = 0; leap < 2; leap++)
            leapt |= wide_splat(attacks.ordinals[leap]) >>
                     (words >> attacks.rows[leap] * ORDINAL_BITS & 15);
        unsigned lanes =
            wide_missing((words & attacks.diagonals) | (leapt & 1), wide_splat(UINT64_MAX));
        if (from.size - at < WIDE_LANES)
            lanes &= low_bits((int)(from.size - at));
        wide_pack(to + kept, words, lanes);
        kept += (size_t)bit_count(lanes);
    }
    return kept;
}

bool KERNEL_NAME(filter_halves)(struct word_format format, const struct half_list *from,
                                const struct middle_attacks *attacks, struct half_list *to) {
    if (!half_list_reserve(to, format, from->size))
        return false;
    const struct unpacked in = whole_list(from, BOTTOM), out = whole_list(to, BOTTOM);
    to->size = format.ordinals_apart ? filter_unpacked(in, *attacks, out)
                                     : filter_words(in.diagonals, *attacks, out.diagonals.at);
    return true;
}
