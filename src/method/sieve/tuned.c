// The sieve's tuned counter. It lists a case's tops into a block, which goes to loops/sift.c when
// it is full, or when the tops' weight changes. So a worker's memory does not grow with the case.
//
// A top has a piece in each of its columns, and its squares are numbered column by column. The
// first columns, as many as have 64 squares together, are listed by loops/list_tops.c, a word for
// each top. If there are more columns, this file searches them first: their pieces are a *prefix*,
// which a whole run of tops shares. Here `column` is a place among the top's columns, from 0.
//
//   5 columns of 20 levels     squares 0 to 59: in the word     60 to 99: the prefix
#include "base/buffer.h"
#include "formation/search.h"
#include "method/sieve/loops/loops.h"
#include "method/sieve/sieve.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

LOOP_TABLES(sieve_loops);

// Under stress a small case has a prefix and several blocks, and their bits straddle two groups of
// vectors on every kernel.
enum { STRESS_COLUMNS = 2, STRESS_FIRST_BIT = 2048 - 70, STRESS_END = 2048 + 130 };

struct sieve {
    struct sieve_plan plan;
    const struct sieve_loops *loops;
    struct sift_task task;
    bool stress;
    struct peace_table peace;
    uint32_t usable[SIEVE_MAX_N]; // by level: the squares that are not given, blocked or attacked
    uint64_t *list, *spare;       // of WORD_LIST_ROOM words each
    struct bottom_squares bottom;
    // The tops in hand.
    int pieces;
    int least_end;                     // the level that a top must reach
    uint32_t levels[MOST_HALF_PIECES]; // by column: those whose square is usable
    size_t prefix[MOST_HALF_PIECES];   // by column: its piece's square
    struct word_columns word_columns;
    u128 placements; // of the blocks so far, without their weight
    struct top_block block;
    top_bitset room[]; // n * n of them
};

static uint16_t position_of(const struct sieve *sieve, int level, int column) {
    return (uint16_t)(ROW_STEP * sieve->plan.row[level] + column);
}

static size_t first_bit(const struct sieve *sieve) { return sieve->stress ? STRESS_FIRST_BIT : 0; }

static void start_block(struct sieve *sieve) {
    struct top_block *const block = &sieve->block;
    block->end = first_bit(sieve);
    memset(block->listed, 0, sizeof block->listed);
    memset(block->standing + block->word_squares, 0,
           (block->squares - block->word_squares) * sizeof(top_bitset));
}

static void finish_block(struct sieve *sieve) {
    if (sieve->block.end > first_bit(sieve) && !atomic_load(sieve->task.cancel))
        sieve->placements += sieve->loops->sift(&sieve->task);
}

static void set_bits(uint64_t *bitset, size_t first, size_t end) {
    for (size_t word = first / 64; 64 * word < end; word++) {
        const uint64_t from_first = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
        bitset[word] |= word == end / 64 ? from_first & low_bits_64((int)(end % 64)) : from_first;
    }
}

// Adds the tops that the prefix makes with each of these words.
static void add_tops(struct sieve *sieve, const uint64_t *words, size_t count) {
    struct top_block *const block = &sieve->block;
    const size_t limit = sieve->stress ? STRESS_END : BLOCK_TOPS;
    while (count) {
        const size_t first = block->end, taken = count < limit - first ? count : limit - first;
        memcpy(block->word + first, words, taken * sizeof *words);
        block->end += taken;
        set_bits(block->listed, first, block->end);
        for (int column = sieve->word_columns.columns; column < sieve->pieces; column++)
            set_bits(block->standing[sieve->prefix[column]], first, block->end);
        words += taken;
        count -= taken;
        if (block->end == limit) {
            finish_block(sieve);
            start_block(sieve);
        }
    }
}

// Lists the words that go with a prefix. `reached` says whether it has a piece on a late enough
// level.
static void finish_prefix(struct sieve *sieve, uint64_t open, bool reached) {
    struct word_columns *const columns = &sieve->word_columns;
    const uint64_t late = low_bits_64(columns->levels) & ~low_bits_64(sieve->least_end);
    columns->open = open;
    columns->needed = 0;
    for (int column = 0; !reached && column < columns->columns; column++)
        columns->needed |= late << column * columns->levels;
    const size_t count = sieve->loops->list_words(columns, sieve->list, sieve->spare);
    if (sieve->bottom.pieces)
        add_tops(sieve, sieve->list, count);
    else
        sieve->placements += count;
}

static bool fits_prefix(const struct sieve *sieve, int column, uint16_t position) {
    for (int earlier = sieve->word_columns.columns; earlier < column; earlier++)
        if (!peaceful_squares(&sieve->peace, position,
                              sieve->block.position + sieve->prefix[earlier], 1))
            return false;
    return true;
}

// Extends the prefix from this column on. `open` has the squares that it leaves to the word.
static void extend_prefix(struct sieve *sieve, int column, uint64_t open, bool reached) {
    if (column == sieve->pieces) {
        finish_prefix(sieve, open, reached);
        return;
    }
    const struct top_block *const block = &sieve->block;
    for (uint32_t left = sieve->levels[column]; left && !atomic_load(sieve->task.cancel);
         left &= left - 1) {
        const int level = lowest_index(left);
        sieve->prefix[column] = (size_t)column * (size_t)sieve->word_columns.levels + (size_t)level;
        const uint16_t position = block->position[sieve->prefix[column]];
        if (fits_prefix(sieve, column, position))
            extend_prefix(sieve, column + 1,
                          open & peaceful_squares(&sieve->peace, position, block->position,
                                                  block->word_squares),
                          reached || level >= sieve->least_end);
    }
}

// Numbers the squares of the top's columns on the first levels. Returns the word's usable squares.
static uint64_t lay_out_top(struct sieve *sieve, uint32_t columns, int levels) {
    struct top_block *const block = &sieve->block;
    const int most = sieve->stress ? STRESS_COLUMNS : levels ? 64 / levels : 0;
    const int in_word = sieve->pieces < most ? sieve->pieces : most;
    sieve->word_columns.columns = in_word;
    sieve->word_columns.levels = levels;
    block->word_squares = (size_t)in_word * (size_t)levels;
    block->squares = 0;
    assert(sieve->pieces * levels <= MOST_TOP_SQUARES);
    uint64_t usable = 0;
    for (int column = 0; columns; columns &= columns - 1, column++) {
        sieve->levels[column] = 0;
        for (int level = 0; level < levels; level++) {
            block->position[block->squares++] = position_of(sieve, level, lowest_index(columns));
            sieve->levels[column] |= has_bit(sieve->usable[level], lowest_index(columns)) << level;
        }
        usable |= column < in_word ? (uint64_t)sieve->levels[column] << column * levels : 0;
    }
    for (size_t square = 0; square < block->word_squares; square++)
        sieve->word_columns.attacked[square] = ~peaceful_squares(
            &sieve->peace, block->position[square], block->position, block->word_squares);
    return usable;
}

// The placements of a case whose top ends on a level from `least_end` to `last_end`.
static u128 count_tops_ending(struct sieve *sieve, const struct sieve_case *which, int least_end,
                              int last_end) {
    sieve->pieces = which->top_pieces;
    sieve->least_end = least_end < 0 ? 0 : least_end;
    sieve->placements = 0;
    const uint64_t usable = lay_out_top(sieve, which->top_columns, last_end + 1);
    start_block(sieve);
    const bool reached = least_end < which->top_pieces; // t pieces always reach level t - 1
    extend_prefix(sieve, sieve->word_columns.columns, usable, reached);
    finish_block(sieve);
    return sieve->placements;
}

static void lay_out_bottom(struct sieve *sieve, const struct sieve_case *which) {
    struct bottom_squares *const bottom = &sieve->bottom;
    const int n = sieve->plan.n;
    bottom->pieces = which->bottom_pieces;
    bottom->count = 0;
    for (int level = n - 1; level >= which->cut; level--) {
        if (n - 1 - level < bottom->pieces - 1)
            bottom->least[n - 1 - level] = bottom->count;
        if (level == which->last_cut)
            bottom->least[bottom->pieces - 1] = bottom->count;
        for (uint32_t left = sieve->usable[level] & ~which->top_columns; left; left &= left - 1)
            bottom->position[bottom->count++] = position_of(sieve, level, lowest_index(left));
    }
    for (size_t square = 0; bottom->pieces > 1 && square < bottom->count; square++)
        for (size_t first = 0; first <= square; first += 64)
            bottom->peaceful[square][first / 64] = peaceful_squares(
                &sieve->peace, bottom->position[square], bottom->position + first, square - first);
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct sieve *const sieve = state;
    struct sieve_case which;
    if (!open_sieve_case(&sieve->plan, index, &which))
        return true;
    lay_out_bottom(sieve, &which);
    // The top ends on a level from top_pieces - 1 to cut - 1; an empty one on -1. Each run of those
    // levels that has one weight, from `least` to `last`, is counted at once.
    for (int last = which.cut - 1, least; last >= which.top_pieces - 1; last = least - 1) {
        const unsigned weight = level_weight(&sieve->plan, &which, last);
        least = last;
        while (least >= which.top_pieces && level_weight(&sieve->plan, &which, least - 1) == weight)
            least--;
        if (weight)
            tally[which.entry] +=
                which.weight * (weight * count_tops_ending(sieve, &which, least, last));
    }
    return true;
}

// Every move is the same in all four directions, and from every square.
static void find_peace(const struct problem *problem, struct peace_table *peace) {
    uint8_t *const at_peace = peace->by_difference + MOST_APART;
    for (int rows = 1 - problem->n; rows < problem->n; rows++)
        for (int columns = 1 - problem->n; columns < problem->n; columns++)
            at_peace[ROW_STEP * rows + columns] =
                attack_between(problem, (struct square){0, 0},
                               (struct square){abs(rows), abs(columns)}) == ATTACK_NONE;
}

static size_t sieve_bytes(const struct problem *problem) {
    return sizeof(struct sieve) + (size_t)problem->n * (size_t)problem->n * sizeof(top_bitset);
}

static const size_t LIST_BYTES = WORD_LIST_ROOM * sizeof(uint64_t);

static void destroy(void *state) {
    struct sieve *const sieve = state;
    free(sieve->list);
    free(sieve->spare);
    free(sieve);
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    struct sieve *const sieve = allocate_aligned(sieve_bytes(problem));
    if (!sieve)
        return NULL;
    sieve->list = malloc(LIST_BYTES);
    sieve->spare = malloc(LIST_BYTES);
    if (!sieve->list || !sieve->spare) {
        destroy(sieve);
        return NULL;
    }
    make_sieve_plan(problem, setup->scheme, &sieve->plan);
    sieve->loops = sieve_loops_by_kernel[setup->kernel->id];
    sieve->task = (struct sift_task){setup->cancel, &sieve->peace, &sieve->bottom, &sieve->block,
                                     sieve->room};
    sieve->stress = setup->stress;
    find_peace(problem, &sieve->peace);
    struct rules rules;
    work_out_rules(problem, &rules);
    for (int level = 0; level < problem->n; level++) {
        const int row = sieve->plan.row[level];
        sieve->usable[level] = problem->given[row] ? 0 : (uint32_t)rules.usable[row];
    }
    return sieve;
}

static uint64_t memory_needed(const struct problem *problem) {
    enum { STACK = 1 << 20 };
    return sieve_bytes(problem) + 2 * LIST_BYTES + STACK;
}

const struct counter sieve_tuned = {create, add_case, destroy, memory_needed};
