// The colours method: which sets of columns to search for a case, and what they weigh.
// docs/methods.md states the symmetry rules and proves them.
#include "method/colours/tuned.h"

#include <math.h>
#include <stdlib.h>

enum { SMALLEST_BOARD = 4 };

static uint32_t every_other_bit(uint32_t bits) {
    uint32_t picked = 0;
    for (int j = 0; j < MAX_N / 2; j++)
        picked |= has_bit(bits, 2 * j) << j;
    return picked;
}

// How far a row is from all of a set of rows.
static int remoteness(int row, uint32_t rows) {
    int sum = 0;
    for (; rows; rows &= rows - 1)
        sum += abs(lowest_index(rows) - row);
    return sum;
}

// Rows on even columns come first, since their columns are known. Rows amid the colour's others
// attack the most, so they come next.
static void choose_rows(struct colours *colours, uint32_t x, int colour) {
    const uint32_t board = low_bits(colours->problem->n);
    const uint32_t own = (x ^ (colour == LIGHT ? 0xAAAAAAAA : 0x55555555)) & board;
    struct colour_rows *const rows = &colours->rows[colour];
    uint32_t sorted[MAX_N]; // the order's key, above the row
    rows->count = 0;
    for (uint32_t rest = own; rest; rest &= rest - 1) {
        const int row = lowest_index(rest);
        const uint32_t entry =
            has_bit(~x, row) << 16 | (uint32_t)(remoteness(row, own) * MAX_N + row);
        int at = rows->count++;
        for (; at > 0 && sorted[at - 1] > entry; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = entry;
    }
    for (int r = 0; r < rows->count; r++) {
        const int row = (int)(sorted[r] % MAX_N), parity = !has_bit(x, row);
        rows->row[r] = row;
        rows->parity[r] = parity;
        rows->open[r] =
            (uint16_t)every_other_bit((board & ~colours->problem->blocked[row]) >> parity);
    }
}

static bool needs_placements(const struct problem *problem) {
    return has_knight_moves(problem) || problem->question == QUESTION_CONFLICTS;
}

static bool has_weight(const struct colours *colours, uint32_t y) {
    const uint32_t x = colours->x_even;
    const uint16_t *const key = colours->key;
    if (colours->problem->n % 2)
        return x <= colours->reversed[x] && y <= colours->reversed[y] && x <= y;
    return !has_bit(y, colours->evens - 1) && key[x] <= key[y] && key[colours->x_odd] <= key[y];
}

// These two give each Z its weight, in twelfths.
static void weigh_on_odd_board(const struct colours *colours, uint32_t y,
                               uint32_t *restrict weight) {
    const uint32_t x = colours->x_even;
    const int doublings = (x < colours->reversed[x]) + (y < colours->reversed[y]) + (x < y);
    for (size_t i = 0; i < colours->z_count; i++)
        weight[i] = (uint32_t)TWELFTHS << doublings;
}

static void weigh_on_even_board(const struct colours *colours, uint32_t y,
                                uint32_t *restrict weight) {
    const uint16_t *const key = colours->key, limit = key[y];
    const uint32_t ties = 1U + (key[colours->x_even] == limit) + (key[colours->x_odd] == limit);
    const uint32_t below = 8 * TWELFTHS / ties, level = 8 * TWELFTHS / (ties + 1);
    const uint16_t *const z_keys = colours->z_keys;
    for (size_t i = 0; i < colours->z_count; i++)
        weight[i] = z_keys[i] < limit ? below : z_keys[i] == limit ? level : 0;
}

void start_colour_batch(struct colours *colours, size_t first, size_t end) {
    const size_t most = (size_t)colours->slots, slots = end - first < most ? end - first : most;
    for (size_t slot = 0; slot < slots; slot++) {
        (colours->problem->n % 2 ? weigh_on_odd_board : weigh_on_even_board)(
            colours, colours->y[first + slot], colours->weight + 1 + slot * colours->z_count);
        for (int colour = LIGHT; colour <= DARK; colour++) {
            struct colour_batch *const batch = &colours->batches[colour];
            batch->slots = (int)slots;
            batch->even_columns[slot] = even_columns_of(colours, colour, first + slot);
            batch->labels[slot] = (uint16_t)(slot << colours->odds | first_label(colours, colour));
        }
    }
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct colours *const colours = state;
    const uint32_t x = rows_on_even_columns(colours->problem->n, index);
    colours->x_even = every_other_bit(x);
    colours->x_odd = every_other_bit(x >> 1);
    const uint32_t *const ys = colours->even_sets.start + bit_count(colours->x_even);
    colours->y_count = 0;
    for (uint32_t i = ys[0]; i < ys[1]; i++) {
        colours->y[colours->y_count] = colours->even_sets.by_size[i];
        colours->y_count += has_weight(colours, colours->even_sets.by_size[i]);
    }
    if (!colours->y_count)
        return true;
    choose_rows(colours, x, LIGHT);
    choose_rows(colours, x, DARK);
    const uint32_t *const zs =
        colours->odd_sets.start + (colours->odds - bit_count(colours->x_odd));
    colours->z = colours->odd_sets.by_size + zs[0];
    colours->z_keys = colours->odd_keys + zs[0];
    colours->z_count = zs[1] - zs[0];
    return needs_placements(colours->problem) ? pair_colour_placements(colours, tally)
                                              : multiply_colour_tallies(colours, tally);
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
    // Small boards need several Y to fill the vectors. More would outgrow the cache.
    const uint32_t slots = bit_at(needs_placements(problem) ? 12 : 13) >> colours->odds;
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
        buffer_free(&colours->planes[colour].tiers);
        buffer_free(&colours->planes[colour].block_starts);
        buffer_free(&colours->planes[colour].lane_of);
        buffer_free(&colours->planes[colour].counts);
        buffer_free(&colours->lists[colour].labels);
        for (int p = 0; p < MAX_PATHS; p++)
            buffer_free(&colours->lists[colour].paths[p]);
    }
    buffer_free(&colours->workspace.group_starts);
    buffer_free(&colours->workspace.by_group);
    free(colours->workspace.levels);
    free(colours->workspace.plane_tables);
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

// Fitted above the peaks measured: for lists at n = 24 and 27, and for planes up to 32.
static uint64_t memory_needed(const struct problem *problem) {
    const double planes = problem->n < 26 ? 4 : 20;
    const double lists = needs_placements(problem) ? 12 * pow(2, problem->n - 24) : planes;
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
