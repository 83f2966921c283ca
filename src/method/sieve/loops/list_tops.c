// Lists placements that are one word each. A depth-first search would spend its time on branches
// that cannot be predicted, since a piece deep in it has only a square or two. So this search is
// breadth-first: for each square of the next column, it runs through all the placements so far, and
// keeps those that do not attack the square, a vector at a time.
#include "method/sieve/loops/loops.h"
#include "simd/vector.h"

// So many vectors are loaded before any is stored. Some processors are set to hold a load back
// until they know where every store before it goes.
enum { RUN_VECTORS = 4, RUN_WORDS = RUN_VECTORS * WIDE_LANES };

// Copies the words that share no bit with `mask`, or those that do, and adds `piece` to each.
ALWAYS_INLINE uint64_t *copy_words(const uint64_t *from, size_t count, uint64_t mask, bool sharing,
                                   uint64_t piece, uint64_t *to) {
    for (size_t at = 0; at < count; at += RUN_WORDS) {
        wide words[RUN_VECTORS];
        for (size_t i = 0; i < RUN_VECTORS; i++)
            words[i] = wide_load(from + at + i * WIDE_LANES);
        for (size_t i = 0; i < RUN_VECTORS; i++) {
            const unsigned kept =
                (sharing ? wide_meeting : wide_missing)(words[i], wide_splat(mask));
            wide_pack(to, words[i] | piece, kept);
            to += WIDE_LANES == 1 ? (int)kept : bit_count(kept);
        }
    }
    return to;
}

// Fills up a list's last run with a word that will not be kept.
static void pad(uint64_t *list, size_t count, uint64_t word) {
    assert(count + RUN_WORDS <= WORD_LIST_ROOM);
    for (size_t i = 0; i < RUN_WORDS; i++)
        list[count + i] = word;
}

list_words_fn KERNEL_NAME(list_words);

size_t KERNEL_NAME(list_words)(const struct word_columns *columns, uint64_t *list,
                               uint64_t *spare) {
    assert(columns->columns * columns->levels <= 64 && columns->levels <= SIEVE_MAX_N);
    // Each step goes from one buffer to the other, and the last must end in `list`.
    const bool even_steps = (columns->columns + (columns->needed != 0)) % 2 == 0;
    uint64_t *from = even_steps ? list : spare, *to = even_steps ? spare : list;
    size_t count = 1;
    from[0] = 0;
    for (int column = 0; column < columns->columns; column++) {
        const uint64_t squares = low_bits_64(columns->levels) << column * columns->levels;
        uint64_t *const next = to;
        pad(from, count, UINT64_MAX);
        for (uint64_t open = columns->open & squares; open; open &= open - 1)
            to = copy_words(from, count, columns->attacked[lowest_index(open)], false, open & -open,
                            to);
        count = (size_t)(to - next);
        to = from;
        from = next;
    }
    if (!columns->needed)
        return count;
    pad(from, count, 0);
    return (size_t)(copy_words(from, count, columns->needed, true, 0, to) - to);
}
