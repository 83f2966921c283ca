// The tuned counter of necklaces. A board's solutions are the dot product of its two colours'
// histograms by Z, and many boards have the same histogram of a colour (rings.h).
//
// So it searches the colour with fewer queens first, and keeps every histogram:
//
//     kept:  | set of rows 0           | set of rows 1           | ...
//            | start 0 | start 1 | ... | start 0 | start 1 | ... |        each has a count by Z
//
// The one for a board is at kept_by_top[top] + kept_by_left[left]. Then it searches the other
// colour, and multiplies each histogram, as it is found, by the kept ones of the boards that have
// it.
#include "base/buffer.h"
#include "base/subsets.h"
#include "method/necklaces/families.h"
#include "method/necklaces/loops/loops.h"
#include "method/necklaces/rings.h"

#include <assert.h>
#include <stdlib.h>

LOOP_TABLES(necklaces_loops);

struct necklaces {
    struct colour_search search;
    const struct necklaces_loops *loops;
    int n, half;
    int width, slots; // of a window, and the windows that are searched together
    struct case_numbering numbering;
    struct families families;
    uint64_t open[NECKLACES_MAX_N][2]; // by row, then by parity: its squares by index, unrolled

    // The case.
    struct case_weights weights;
    struct buffer kept; // of uint32_t: the smaller colour's counts by set of rows, start, and Z
    size_t kept_by_top[NECKLACES_MAX_N], kept_by_left[NECKLACES_MAX_N]; // together, a place in it
    u128 solutions[2]; // where Z's key is less than Y's, and where it is equal

    // The colour in hand.
    int colour;
    bool keeping; // its histograms are kept, and not multiplied
    struct colour_rings rings;
    struct search_roots roots;
    uint16_t labels[MOST_Z + PATTERN_PAD];
    uint32_t counts[MOST_Z];
};

static uint32_t *kept_counts(const struct necklaces *necklaces, int top, int left) {
    const int n = necklaces->n; // cuts are less than 3n
    return (uint32_t *)necklaces->kept.data + necklaces->kept_by_top[top % n] +
           necklaces->kept_by_left[left % n];
}

// Adds the solutions of the boards with these tops and lefts, which all have the histogram
// `counts`.
static void multiply(struct necklaces *necklaces, struct cuts tops, struct cuts lefts) {
    struct count_product product;
    product.counts = necklaces->counts;
    product.boards = 0;
    for (int top = tops.first; top < tops.first + tops.count; top++)
        for (int left = lefts.first; left < lefts.first + lefts.count; left++)
            product.others[product.boards++] = kept_counts(necklaces, top, left);
    const size_t *const ends = necklaces->weights.ends;
    necklaces->solutions[0] += necklaces->loops->multiply_counts(&product, 0, ends[0]);
    necklaces->solutions[1] += necklaces->loops->multiply_counts(&product, ends[0], ends[1]);
}

// Keeps, or multiplies, what the search found in one window.
static void read_window(struct necklaces *necklaces, const struct row_run *run,
                        const struct window *window, uint16_t slot_label) {
    const size_t z_count = necklaces->weights.ends[1];
    for (int start = 0; start < window->starts; start++) {
        const struct labelling labelling = {
            .half = necklaces->half,
            .turn = (window->origin + start) % necklaces->half,
            .shift = start,
            .flip = (uint16_t)(necklaces->colour == DARK ? low_bits(necklaces->half) : 0),
            .mask = run->sets.label_mask,
            .slot_label = slot_label,
        };
        necklaces->loops->label_sets(&labelling, necklaces->weights.z, z_count, necklaces->labels);
        for (int set = 0; set < run->sets.sets; set++) {
            const struct cuts tops = run->tops[set], lefts = window->lefts[start];
            necklaces->loops->read_histogram(&necklaces->search, set, necklaces->labels, z_count,
                                             necklaces->keeping
                                                 ? kept_counts(necklaces, tops.first, lefts.first)
                                                 : necklaces->counts);
            if (!necklaces->keeping)
                multiply(necklaces, tops, lefts);
        }
    }
}

// Searches a run of rows in `count` windows together, and reads the results. A placement takes a
// known number of odd columns, so its label can leave out the window's last.
static void search_windows(struct necklaces *necklaces, const struct row_run *run,
                           const struct window *windows, int count) {
    const struct row_sets *const sets = &run->sets;
    struct search_roots *const roots = &necklaces->roots;
    roots->slots = count;
    roots->label_count = (size_t)count << (necklaces->width - 1);
    for (int slot = 0; slot < count; slot++)
        roots->labels[slot] = (uint16_t)(slot << (necklaces->width - 1));
    for (int r = 0; r < sets->evens + sets->odds + sets->sets - 1; r++) {
        const bool odd = r >= sets->evens;
        const uint64_t open = necklaces->open[sets->row[r] % necklaces->n][odd];
        for (int slot = 0; slot < count; slot++) {
            const struct window *const window = &windows[slot];
            roots->open[slot][r] =
                (uint16_t)(odd ? open >> window->origin & window->odd_columns
                               : open >> (window->origin + sets->even_offset / 2) &
                                     window->even_columns);
        }
    }
    necklaces->loops->fill_histograms(&necklaces->search, roots);
    for (int slot = 0; slot < count; slot++)
        read_window(necklaces, run, &windows[slot], roots->labels[slot]);
}

static void search_colour(struct necklaces *necklaces) {
    struct colour_rings *const rings = &necklaces->rings;
    for (struct row_run *run = rings->runs; run < rings->runs + rings->run_count; run++)
        for (int first = 0; first < rings->window_count; first += necklaces->slots) {
            if (atomic_load(necklaces->search.cancel))
                return;
            // The offset differs only where each window is searched alone.
            if (first == 0 || run->sets.even_offset != rings->windows[first].even_offset) {
                run->sets.even_offset = rings->windows[first].even_offset;
                plan_stages(&necklaces->search, &run->sets);
            }
            const int left = rings->window_count - first;
            search_windows(necklaces, run, rings->windows + first,
                           left < necklaces->slots ? left : necklaces->slots);
        }
}

static void point_cuts_at(size_t *places, int n, struct cuts cuts, size_t place) {
    for (int cut = cuts.first; cut < cuts.first + cuts.count; cut++)
        places[cut % n] = place;
}

// Finds room for the counts of each set of rows with each start. False when memory is short.
static bool lay_out_kept(struct necklaces *necklaces) {
    const struct colour_rings *const rings = &necklaces->rings;
    size_t per_set = 0, total = 0;
    for (int w = 0; w < rings->window_count; w++)
        for (int start = 0; start < rings->windows[w].starts; start++) {
            point_cuts_at(necklaces->kept_by_left, necklaces->n, rings->windows[w].lefts[start],
                          per_set);
            per_set += (necklaces->weights.ends[1] + 15) / 16 * 16;
        }
    for (int r = 0; r < rings->run_count; r++)
        for (int set = 0; set < rings->runs[r].sets.sets; set++, total += per_set)
            point_cuts_at(necklaces->kept_by_top, necklaces->n, rings->runs[r].tops[set], total);
    return buffer_reserve(&necklaces->kept, total * sizeof(uint32_t));
}

// A colour without queens has one placement on every board, and the case has one Z.
static bool keep_empty_colour(struct necklaces *necklaces) {
    const struct cuts all = {0, necklaces->n};
    point_cuts_at(necklaces->kept_by_top, necklaces->n, all, 0);
    point_cuts_at(necklaces->kept_by_left, necklaces->n, all, 0);
    if (!buffer_reserve(&necklaces->kept, sizeof(uint32_t)))
        return false;
    *kept_counts(necklaces, 0, 0) = 1;
    return true;
}

static void take_colour(struct necklaces *necklaces, struct necklace_case pattern, int colour,
                        bool keeping) {
    necklaces->colour = colour;
    necklaces->keeping = keeping;
    cut_rings(&necklaces->rings, necklaces->n, pattern, colour, necklaces->width);
}

static bool keep_colour(struct necklaces *necklaces, struct necklace_case pattern, int colour) {
    if (pattern.y == (colour == LIGHT ? 0 : low_bits(necklaces->half)))
        return keep_empty_colour(necklaces);
    take_colour(necklaces, pattern, colour, true);
    if (!lay_out_kept(necklaces))
        return false;
    search_colour(necklaces);
    return true;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct necklaces *const necklaces = state;
    struct case_weights *const weights = &necklaces->weights;
    struct necklace_case pattern;
    if (!find_case(&necklaces->numbering, index, &pattern) ||
        !weigh_case(&necklaces->families, necklaces->n, pattern, weights))
        return true;
    const int smaller = 2 * bit_count(pattern.y) <= necklaces->half ? LIGHT : DARK;
    if (!keep_colour(necklaces, pattern, smaller))
        return false;
    necklaces->solutions[0] = necklaces->solutions[1] = 0;
    take_colour(necklaces, pattern, !smaller, false);
    search_colour(necklaces);
    for (int kind = 0; kind < 2; kind++)
        *tally += necklaces->solutions[kind] * weights->weight[kind] * weights->images;
    return true;
}

// By measurement. A wider window shares more, but leaves room in the cache for fewer at once.
static void choose_windows(struct necklaces *necklaces) {
    enum { MOST_STARTS = 4 };
    const int half = necklaces->half, starts = half < MOST_STARTS ? half : MOST_STARTS;
    necklaces->width = half + starts - 1 < MAX_HALF ? half + starts - 1 : MAX_HALF;
    const int slots = necklaces->width < LABEL_BITS ? 1 << (LABEL_BITS - necklaces->width) : 1;
    necklaces->slots = slots < MAX_SLOTS ? slots : MAX_SLOTS;
}

static void *create(const struct counter_setup *setup) {
    struct necklaces *const necklaces = allocate_aligned(sizeof *necklaces);
    if (!necklaces)
        return NULL;
    const int n = necklaces->n = setup->problem->n;
    necklaces->half = n / 2;
    necklaces->loops = necklaces_loops_by_kernel[setup->kernel->id];
    necklaces->search.cancel = setup->cancel;
    choose_windows(necklaces);
    number_cases(&necklaces->numbering, n, setup->scheme.variant);
    list_families(&necklaces->families, &necklaces->numbering);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < 4 * n; column++)
            if (!has_bit(setup->problem->blocked[row], column % n))
                necklaces->open[row][column % 2] |= bit_at_64(column / 2);
    return necklaces;
}

static void destroy(void *state) {
    buffer_free(&((struct necklaces *)state)->kept);
    free(state);
}

// The smaller colour has n / 2 sets of rows and 3n / 4 starts at most, and a buffer grows by a
// quarter more than it must.
static uint64_t memory_needed(const struct problem *problem) {
    const uint64_t n = (uint64_t)problem->n,
                   z_count = binomial(problem->n / 2, problem->n / 4) + 16;
    enum { FOR_THE_ALLOCATOR = 4 << 20 }; // a buffer that grows leaves its old blocks behind
    return sizeof(struct necklaces) + FOR_THE_ALLOCATOR +
           n / 2 * (3 * n / 4) * z_count * sizeof(uint32_t) * 5 / 4;
}

const struct counter necklaces_tuned = {create, add_case, destroy, memory_needed};
