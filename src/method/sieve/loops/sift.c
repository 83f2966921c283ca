// Tries every bottom on a block of tops. Trying each pair would take a step for each. Instead, each
// bottom square gets a bitset of the tops that leave it alone, and the bottoms are searched once.
// Each piece ANDs its square's bitset into that of the pieces before it:
//
//   tops                     a b c d e f g h ...
//   that fit so far          1 1 0 1 1 0 1 1
//   that spare the square    1 0 1 1 0 1 1 0
//   that fit now             1 0 0 1 0 0 1 0      after the last piece: 3 placements
//
// Nearly all the time goes on the last piece, whose bitset is counted and never stored.
#include "method/sieve/loops/bitsets.h"
#include "method/sieve/loops/loops.h"

_Static_assert(BLOCK_TOPS % GROUP_BITS == 0, "a full block is whole groups");

enum { STRIP_WORDS = 8 * WIDE_LANES }; // as much of a bitset as the registers have room for
_Static_assert(STRIP_WORDS <= 4 * GROUP_WORDS, "a shorter strip has at most three groups");

// What stays the same during a search of the bottoms.
struct sifter {
    const atomic_bool *cancel;
    const struct bottom_squares *bottom;
    const uint64_t *sparing; // a bitset for each bottom square, packed closely to spare the cache
    size_t words;            // in a bitset
};

// The squares in one word of a mask that a piece may take, if `later` pieces are still to come.
ALWAYS_INLINE uint64_t choices_in(const struct sifter *sifter, const uint64_t *open, size_t word,
                                  int later) {
    const size_t least = sifter->bottom->least[later];
    if (word < least / 64)
        return 0;
    return word == least / 64 ? open[word] & UINT64_MAX << least % 64 : open[word];
}

// The functions below count the ways to add pieces to the tops in `fitting`, on the squares in the
// first `mask_words` words of `open`.

static uint64_t count_one_piece(const struct sifter *sifter, const uint64_t *fitting,
                                const uint64_t *open, size_t mask_words) {
    struct bit_counter counter = {0};
    for (size_t word = 0; word < mask_words; word++)
        for (uint64_t left = choices_in(sifter, open, word, 0); left; left &= left - 1) {
            const size_t square = 64 * word + (size_t)lowest_index(left);
            count_common(&counter, fitting, sifter->sparing + square * sifter->words,
                         sifter->words);
        }
    return bits_counted(counter);
}

_Static_assert(1ULL * MOST_BOTTOM_SQUARES * MOST_BOTTOM_SQUARES * MOST_BOTTOM_SQUARES * BLOCK_TOPS <
                   UINT64_MAX,
               "the placements of three pieces on a block of tops fit 64 bits");

// The last two or three pieces are tried on one strip of the bitsets at a time. Its length must be
// a constant, so that it stays in registers from piece to piece.
struct strip {
    const uint64_t *sparing; // its start in the first square's bitset
    size_t length;           // in words
};

ALWAYS_INLINE void count_two_on_strip(struct bit_counter *counter, const struct sifter *sifter,
                                      const uint64_t *fitting, const uint64_t *open,
                                      size_t mask_words, struct strip strip) {
    const size_t words = sifter->words;
    for (size_t word = 0; word < mask_words; word++)
        for (uint64_t left = choices_in(sifter, open, word, 1); left; left &= left - 1) {
            const size_t square = 64 * word + (size_t)lowest_index(left);
            const uint64_t *const peaceful = sifter->bottom->peaceful[square];
            if (word == 0 && !(open[0] & peaceful[0]))
                continue; // no square is left for the last piece
            uint64_t next[STRIP_WORDS];
            intersect(next, fitting, strip.sparing + square * words, strip.length);
            for (size_t low = 0; low <= word; low++)
                for (uint64_t last = open[low] & peaceful[low]; last; last &= last - 1)
                    count_common(counter, next,
                                 strip.sparing + (64 * low + (size_t)lowest_index(last)) * words,
                                 strip.length);
        }
}

ALWAYS_INLINE void count_three_on_strip(struct bit_counter *counter, const struct sifter *sifter,
                                        const uint64_t *fitting, const uint64_t *open,
                                        size_t mask_words, struct strip strip) {
    for (size_t word = 0; word < mask_words; word++)
        for (uint64_t left = choices_in(sifter, open, word, 2); left; left &= left - 1) {
            const size_t square = 64 * word + (size_t)lowest_index(left);
            square_mask still_open;
            for (size_t low = 0; low <= word; low++)
                still_open[low] = open[low] & sifter->bottom->peaceful[square][low];
            if (word == 0 && !choices_in(sifter, still_open, 0, 1))
                continue;
            uint64_t next[STRIP_WORDS];
            intersect(next, fitting, strip.sparing + square * sifter->words, strip.length);
            count_two_on_strip(counter, sifter, next, still_open, word + 1, strip);
        }
}

ALWAYS_INLINE void count_strip(struct bit_counter *counter, const struct sifter *sifter,
                               const uint64_t *fitting, const uint64_t *open, size_t mask_words,
                               int pieces, size_t first, size_t length) {
    const struct strip strip = {sifter->sparing + first, length};
    if (pieces == 2)
        count_two_on_strip(counter, sifter, fitting + first, open, mask_words, strip);
    else if (mask_words == 1) // the usual case, which is faster as a constant
        count_three_on_strip(counter, sifter, fitting + first, open, 1, strip);
    else
        count_three_on_strip(counter, sifter, fitting + first, open, mask_words, strip);
}

static uint64_t count_last_pieces(const struct sifter *sifter, const uint64_t *fitting,
                                  const uint64_t *open, size_t mask_words, int pieces) {
    struct bit_counter counter = {0};
    size_t first = 0;
    for (; first + STRIP_WORDS <= sifter->words; first += STRIP_WORDS)
        count_strip(&counter, sifter, fitting, open, mask_words, pieces, first, STRIP_WORDS);
    // The rest is one shorter strip, and each length gets code of its own.
    const size_t rest = (sifter->words - first) % STRIP_WORDS;
    if (rest == GROUP_WORDS)
        count_strip(&counter, sifter, fitting, open, mask_words, pieces, first, GROUP_WORDS);
    else if (rest == 2 * GROUP_WORDS)
        count_strip(&counter, sifter, fitting, open, mask_words, pieces, first, 2 * GROUP_WORDS);
    else if (rest == 3 * GROUP_WORDS)
        count_strip(&counter, sifter, fitting, open, mask_words, pieces, first, 3 * GROUP_WORDS);
    return bits_counted(counter);
}

static u128 count_pieces(const struct sifter *sifter, const uint64_t *fitting, const uint64_t *open,
                         size_t mask_words, int pieces) {
    if (pieces <= 3)
        return count_last_pieces(sifter, fitting, open, mask_words, pieces);
    const size_t words = sifter->words;
    if (atomic_load_explicit(sifter->cancel, memory_order_relaxed))
        return 0;
    _Alignas(64) top_bitset next;
    square_mask still_open;
    u128 placements = 0;
    for (size_t word = 0; word < mask_words; word++)
        for (uint64_t left = choices_in(sifter, open, word, pieces - 1); left; left &= left - 1) {
            const size_t square = 64 * word + (size_t)lowest_index(left);
            for (size_t low = 0; low <= word; low++)
                still_open[low] = open[low] & sifter->bottom->peaceful[square][low];
            if (intersect(next, fitting, sifter->sparing + square * words, words))
                placements += count_pieces(sifter, next, still_open, word + 1, pieces - 1);
        }
    return placements;
}

// Swaps the upper right and lower left quarters of each square of 2 * `side` bits by as many rows.
ALWAYS_INLINE void swap_quarters(wide rows[64], int side, uint64_t low_halves) {
    for (int first = 0; first < 64; first += 2 * side)
        for (int i = first; i < first + side; i++) {
            const wide differing = (rows[i] >> side ^ rows[i + side]) & low_halves;
            rows[i] ^= differing << side;
            rows[i + side] ^= differing;
        }
}

// Turns a word for each top into a bitset for each square. Each lane transposes 64 by 64 bits.
static void find_standing(struct top_block *block) {
    for (size_t at = 0; 64 * at < block->end; at += WIDE_LANES) {
        _Alignas(64) uint64_t by_lane[64][WIDE_LANES];
        wide rows[64];
        for (size_t i = 0; i < 64; i++)
            for (size_t lane = 0; lane < WIDE_LANES; lane++)
                by_lane[i][lane] = block->word[64 * (at + lane) + i];
        for (size_t i = 0; i < 64; i++)
            rows[i] = wide_load(by_lane[i]);
        swap_quarters(rows, 32, 0x00000000FFFFFFFF);
        swap_quarters(rows, 16, 0x0000FFFF0000FFFF);
        swap_quarters(rows, 8, 0x00FF00FF00FF00FF);
        swap_quarters(rows, 4, 0x0F0F0F0F0F0F0F0F);
        swap_quarters(rows, 2, 0x3333333333333333);
        swap_quarters(rows, 1, 0x5555555555555555);
        for (size_t square = 0; square < block->word_squares; square++)
            wide_store(block->standing[square] + at, rows[square]);
    }
}

// Makes a bitset of the tops that leave a square alone. False if none does.
static bool find_sparing(const struct sift_task *task, uint16_t position, uint64_t *to,
                         size_t words) {
    const struct top_block *const block = task->block;
    memcpy(to, block->listed, words * sizeof *to);
    for (size_t first = 0; first < block->squares; first += 64) {
        const size_t count = block->squares - first;
        uint64_t attackers =
            ~peaceful_squares(task->peace, position, block->position + first, count);
        attackers &= count < 64 ? low_bits_64((int)count) : UINT64_MAX;
        for (; attackers; attackers &= attackers - 1) {
            const uint64_t *const standing =
                block->standing[first + (size_t)lowest_index(attackers)];
            for (size_t at = 0; at < words; at += WIDE_LANES)
                wide_store(to + at, wide_load(to + at) & ~wide_load(standing + at));
        }
    }
    return intersect(to, to, to, words);
}

static u128 sift(const struct sift_task *task) {
    const struct bottom_squares *const bottom = task->bottom;
    assert(task->block->end >= 1 && task->block->end <= BLOCK_TOPS);
    assert(bottom->pieces >= 1 && bottom->pieces <= MOST_HALF_PIECES);
    const size_t words = (task->block->end + GROUP_BITS - 1) / GROUP_BITS * GROUP_WORDS;
    uint64_t *const sparing = (uint64_t *)task->room;
    find_standing(task->block);
    square_mask open = {0};
    for (size_t square = 0; square < bottom->count; square++)
        if (find_sparing(task, bottom->position[square], sparing + square * words, words))
            open[square / 64] |= bit_at_64((int)(square % 64));
    const struct sifter sifter = {task->cancel, bottom, sparing, words};
    const size_t mask_words = (bottom->count + 63) / 64;
    return bottom->pieces == 1
               ? count_one_piece(&sifter, task->block->listed, open, mask_words)
               : count_pieces(&sifter, task->block->listed, open, mask_words, bottom->pieces);
}

list_words_fn KERNEL_NAME(list_words);

const struct sieve_loops KERNEL_NAME(sieve_loops) = {KERNEL_NAME(list_words), sift};
