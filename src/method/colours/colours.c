// The colours method: which sets of columns to search for a case, and what they weigh.
// docs/methods.md states the symmetry rules and proves them.
//
// A case is X, the rows whose queen stands in an even column. Within it, Y is the even columns and
// Z the odd columns that the light queens take.
#include "method/colours/colours.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIGHT, DARK, SMALLEST_BOARD = 4, PATTERNS = 1 << 16, BATCH_LABELS = 1 << 14 };

// The sets of so many columns out of the even, or the odd, ones.
struct patterns {
    uint16_t by_size[PATTERNS];
    uint32_t start[MAX_N / 2 + 2];
};

struct colours {
    struct colours_workspace workspace;
    const struct problem *problem;
    const struct kernel *kernel;
    int evens, odds, slots;
    struct patterns even_sets, odd_sets;
    uint16_t key[PATTERNS], reversed[PATTERNS]; // of sets of `evens` columns or rows
    uint16_t odd_keys[PATTERNS];                // in the order of odd_sets
    struct placement_list lists[2];

    // The case, and the batch of its Y that is being gathered.
    uint32_t x_even, x_odd; // X's even rows and odd rows
    struct colour_rows rows[2];
    const uint16_t *z, *z_keys;
    size_t z_count;
    struct colour_batch batches[2];
    uint32_t weight[PATTERNS];   // by group: from 1, by slot, then by place in `z`
    uint32_t by_label[PATTERNS]; // all zero between batches
    uint16_t group_of[PATTERNS];
    bool seen[PATTERNS]; // by group
};

static uint32_t every_other_bit(uint32_t bits) {
    uint32_t picked = 0;
    for (int j = 0; j < MAX_N / 2; j++)
        picked |= has_bit(bits, 2 * j) << j;
    return picked;
}

// Rows on even columns come first, since their columns are known. Middle rows attack the most.
static void choose_rows(struct colours *colours, uint32_t x) {
    const int n = colours->problem->n;
    colours->rows[LIGHT].count = colours->rows[DARK].count = 0;
    for (int parity = 0; parity < 2; parity++)
        for (int i = 0; i < n; i++) {
            const int row = i % 2 ? n / 2 - (i + 1) / 2 : n / 2 + i / 2;
            if ((int)has_bit(x, row) == parity)
                continue;
            const uint32_t open = low_bits(n) & ~colours->problem->blocked[row];
            struct colour_rows *const rows = &colours->rows[(row + parity) % 2];
            rows->row[rows->count] = row;
            rows->parity[rows->count] = parity;
            rows->open[rows->count++] = (uint16_t)every_other_bit(open >> parity);
        }
}

static bool search(struct colours *colours, int colour, struct colour_sink *sink) {
    return colours->kernel->search_colour(&colours->workspace, &colours->rows[colour],
                                          &colours->batches[colour], sink);
}

// Queens: the colours meet in nothing but their labels, so the count is a dot product.
static bool multiply_tallies(struct colours *colours, u128 *tally) {
    const int slots = colours->batches[LIGHT].slots;
    // The colour with more rows has fewer placements, and adding to a tally costs more than
    // reading it.
    const int first = colours->rows[DARK].count > colours->rows[LIGHT].count;
    struct colour_sink counted = {.tally = colours->by_label},
                       summed = {.worth = colours->by_label};
    bool ok = search(colours, first, &counted);
    for (int slot = 0; slot < slots; slot++) {
        uint32_t *const by_z = colours->by_label + (slot << colours->odds);
        const uint32_t *const weight = colours->weight + 1 + (size_t)slot * colours->z_count;
        for (size_t i = 0; i < colours->z_count; i++)
            by_z[colours->z[i]] *= weight[i];
    }
    ok = ok && search(colours, !first, &summed);
    memset(colours->by_label, 0, ((size_t)slots << colours->odds) * sizeof *colours->by_label);
    *tally += summed.sum;
    return ok;
}

static bool list_placements(struct colours *colours, int colour) {
    colours->lists[colour].size = 0;
    return search(
        colours, colour,
        &(struct colour_sink){.list = &colours->lists[colour], .group_of = colours->group_of});
}

// Numbers the labels from 1, as groups. Those with no weight, or not `seen` if that is given, get
// 0.
static size_t number_groups(struct colours *colours, const bool *seen) {
    size_t groups = 0;
    for (int slot = 0; slot < colours->batches[LIGHT].slots; slot++)
        for (size_t i = 0; i < colours->z_count; i++, groups++) {
            const bool wanted = seen ? seen[groups + 1] : colours->weight[groups + 1] != 0;
            colours->group_of[slot << colours->odds | colours->z[i]] =
                (uint16_t)(wanted * (groups + 1));
        }
    return groups + 1;
}

// The colour with more rows has fewer placements, so it goes first and rules out the most groups.
static bool pair_placements(struct colours *colours, u128 *tally) {
    const int small = colours->rows[DARK].count < colours->rows[LIGHT].count;
    const size_t groups = number_groups(colours, NULL);
    if (!list_placements(colours, !small))
        return false;
    if (!colours->lists[!small].size)
        return true;
    memset(colours->seen, 0, groups * sizeof *colours->seen);
    const uint16_t *const group_of = colours->lists[!small].labels.data;
    for (size_t i = 0, size = colours->lists[!small].size; i < size; i++)
        colours->seen[group_of[i]] = true;
    number_groups(colours, colours->seen);
    if (!list_placements(colours, small))
        return false;
    const struct colour_pairing pairing = {
        .n = colours->problem->n,
        .knights = has_knight_moves(colours->problem),
        .conflicts = colours->problem->question == QUESTION_CONFLICTS,
        .rows = {&colours->rows[small], &colours->rows[!small]},
        .lists = {&colours->lists[small], &colours->lists[!small]},
        .group_count = groups,
        .weight = colours->weight,
    };
    return colours->kernel->pair_colours(&colours->workspace, &pairing, tally);
}

static bool needs_placements(const struct problem *problem) {
    return has_knight_moves(problem) || problem->question == QUESTION_CONFLICTS;
}

static bool finish_batch(struct colours *colours, u128 *tally) {
    const bool ok =
        !colours->batches[LIGHT].slots ||
        (needs_placements(colours->problem) ? pair_placements : multiply_tallies)(colours, tally);
    colours->batches[LIGHT].slots = colours->batches[DARK].slots = 0;
    return ok;
}

// These two give each Z its weight in twelfths, or return false if all would be zero.
static bool weigh_on_odd_board(const struct colours *colours, uint32_t y, uint32_t *weight) {
    const uint32_t x = colours->x_even;
    if (x > colours->reversed[x] || y > colours->reversed[y] || x > y)
        return false;
    const int doublings = (x < colours->reversed[x]) + (y < colours->reversed[y]) + (x < y);
    for (size_t i = 0; i < colours->z_count; i++)
        weight[i] = (uint32_t)TWELFTHS << doublings;
    return true;
}

static bool weigh_on_even_board(const struct colours *colours, uint32_t y, uint32_t *weight) {
    const uint16_t *const key = colours->key, limit = key[y];
    if (has_bit(y, colours->evens - 1) || key[colours->x_even] > limit ||
        key[colours->x_odd] > limit)
        return false;
    const uint32_t ties = 1U + (key[colours->x_even] == limit) + (key[colours->x_odd] == limit);
    const uint32_t below = 8 * TWELFTHS / ties, level = 8 * TWELFTHS / (ties + 1);
    const uint16_t *const z_keys = colours->z_keys;
    for (size_t i = 0; i < colours->z_count; i++)
        weight[i] = z_keys[i] < limit ? below : z_keys[i] == limit ? level : 0;
    return true;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct colours *const colours = state;
    const int n = colours->problem->n;
    const uint32_t x = rows_on_even_columns(n, index);
    colours->x_even = every_other_bit(x);
    colours->x_odd = every_other_bit(x >> 1);
    if (n % 2 && colours->x_even > colours->reversed[colours->x_even])
        return true;
    choose_rows(colours, x);
    const uint32_t *const ys = colours->even_sets.start + bit_count(colours->x_even);
    const uint32_t *const zs =
        colours->odd_sets.start + (colours->odds - bit_count(colours->x_odd));
    colours->z = colours->odd_sets.by_size + zs[0];
    colours->z_keys = colours->odd_keys + zs[0];
    colours->z_count = zs[1] - zs[0];
    struct colour_batch *const light = &colours->batches[LIGHT], *const dark =
                                                                     &colours->batches[DARK];
    for (uint32_t i = ys[0]; i < ys[1] && !atomic_load(colours->workspace.cancel); i++) {
        const uint16_t y = colours->even_sets.by_size[i];
        const int slot = light->slots;
        uint32_t *const weight = colours->weight + 1 + (size_t)slot * colours->z_count;
        if (!(n % 2 ? weigh_on_odd_board : weigh_on_even_board)(colours, y, weight))
            continue;
        light->even_columns[slot] = y;
        dark->even_columns[slot] = (uint16_t)(y ^ low_bits(colours->evens));
        light->labels[slot] = (uint16_t)(slot << colours->odds);
        dark->labels[slot] = (uint16_t)(light->labels[slot] | low_bits(colours->odds));
        light->slots = dark->slots = slot + 1;
        if (light->slots == colours->slots && !finish_batch(colours, tally))
            return false;
    }
    return finish_batch(colours, tally);
}

static void list_patterns(struct patterns *patterns, int width) {
    uint32_t next[MAX_N / 2 + 1];
    for (int size = 0; size <= width; size++) {
        next[size] = patterns->start[size];
        patterns->start[size + 1] = patterns->start[size] + (uint32_t)binomial(width, size);
    }
    for (uint32_t set = 0; set < bit_at(width); set++)
        patterns->by_size[next[bit_count(set)]++] = (uint16_t)set;
}

static uint32_t least_of(uint32_t a, uint32_t b) { return a < b ? a : b; }

static void *create(const struct problem *problem, const struct kernel *kernel,
                    const atomic_bool *cancel) {
    struct colours *const colours = calloc(1, sizeof *colours);
    if (!colours)
        return NULL;
    colours->problem = problem;
    colours->kernel = kernel;
    colours->workspace.cancel = cancel;
    colours->evens = (problem->n + 1) / 2;
    colours->odds = problem->n / 2;
    // Small boards need several Y to fill the vectors. More would push the tally out of the cache.
    const uint32_t slots = BATCH_LABELS >> colours->odds;
    colours->slots = slots ? (int)least_of(slots, MAX_SLOTS) : 1;
    list_patterns(&colours->even_sets, colours->evens);
    list_patterns(&colours->odd_sets, colours->odds);
    const uint32_t all = low_bits(colours->evens);
    for (uint32_t set = 0; set <= all; set++) {
        const uint32_t reversed = reversed_bits(set, colours->evens);
        colours->reversed[set] = (uint16_t)reversed;
        colours->key[set] =
            (uint16_t)least_of(least_of(set, set ^ all), least_of(reversed, reversed ^ all));
    }
    for (uint32_t i = 0; i < bit_at(colours->odds); i++)
        colours->odd_keys[i] = colours->key[colours->odd_sets.by_size[i]];
    return colours;
}

static void destroy(void *state) {
    struct colours *const colours = state;
    for (int colour = LIGHT; colour <= DARK; colour++) {
        buffer_free(&colours->lists[colour].labels);
        for (int p = 0; p < MAX_PATHS; p++)
            buffer_free(&colours->lists[colour].paths[p]);
    }
    buffer_free(&colours->workspace.group_starts);
    buffer_free(&colours->workspace.by_group);
    free(colours->workspace.levels);
    free(colours->workspace.pairer);
    free(colours->workspace.multiplier);
    free(colours);
}

static const char *objection(const struct problem *problem) {
    if (problem->question == QUESTION_SYMMETRIC)
        return "it does not search for symmetric placements";
    if (problem->board != BOARD_PLAIN || problem->pieces != problem->n)
        return "it needs N pieces on the plain board";
    return problem->n < SMALLEST_BOARD ? "it needs a board of at least 4x4" : NULL;
}

static uint64_t case_count(const struct problem *problem) {
    return binomial(problem->n, (problem->n + 1) / 2);
}

// Fitted above the peaks measured for n = 20 to 28, and extrapolated beyond.
static uint64_t memory_needed(const struct problem *problem) {
    const double lists = needs_placements(problem) ? 24 * pow(2.2, problem->n - 24) : 0;
    return (uint64_t)((12 + lists) * 1024 * 1024);
}

static const struct counter tuned = {create, add_case, destroy};

const struct method colours_method = {
    .name = "colours",
    .version = 1,
    .divisor = TWELFTHS,
    .objection = objection,
    .case_count = case_count,
    .memory_needed = memory_needed,
    .tuned = &tuned,
    .plain = &colours_plain,
};
