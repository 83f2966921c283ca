// Which sets of columns to search for a case, and what they weigh. docs/methods/colours.md states
// the symmetry rules and proves them.
#include "method/colours/case.h"

#include "method/marked.h"

#include <assert.h>

// A light queen stands in an even column if its row is even, and a dark one if its row is odd.
static uint32_t rows_of(const struct colours *colours, uint32_t x, int colour) {
    return (x ^ (colour == LIGHT ? ODD_LINES : EVEN_LINES)) & low_bits(colours->board.n);
}

// Lists a colour's rows in the order of the search. Rows on even columns come first, since Y leaves
// them the fewest choices, and each kind is sorted by remoteness. Settled rows are left out.
static void choose_rows(struct colours *colours, uint32_t x, int colour) {
    struct colour_rows *const rows = &colours->rows[colour];
    int own[COLOURS_MAX_N];
    rows->count = 0;
    for (uint32_t rest = rows_of(colours, x, colour) & ~colours->settled; rest; rest &= rest - 1)
        own[rows->count++] = lowest_index(rest);
    uint32_t sorted[COLOURS_MAX_N]; // the order's key, above the row
    for (int r = 0; r < rows->count; r++) {
        const uint32_t entry =
            has_bit(~x, own[r]) << 16 |
            (uint32_t)(remoteness(own[r], own, rows->count) * COLOURS_MAX_N + own[r]);
        int at = r;
        for (; at > 0 && sorted[at - 1] > entry; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = entry;
    }
    for (int r = 0; r < rows->count; r++) {
        const int row = (int)(sorted[r] % COLOURS_MAX_N), parity = !has_bit(x, row);
        rows->row[r] = row;
        rows->parity[r] = parity;
        rows->open[r] =
            (uint16_t)every_other_bit((uint32_t)open_columns(&colours->board, row) >> parity);
    }
}

// In twelfths. The second plan weighs a solution as the first weighs its reflection in the other
// long diagonal.
static uint32_t weight_on_odd_board(const struct colours *colours, uint32_t even_columns) {
    const uint16_t *const reversed = colours->reversed;
    const uint32_t x = colours->second_plan ? reversed[even_columns] : colours->x_even;
    const uint32_t y = colours->second_plan ? reversed[colours->x_even] : even_columns;
    if (x > reversed[x] || y > reversed[y] || x > y)
        return 0;
    return (uint32_t)TWELFTHS << ((x < reversed[x]) + (y < reversed[y]) + (x < y));
}

// Whether some Z could give this Y a weight.
static bool has_weight(const struct colours *colours, uint32_t y) {
    const uint16_t *const key = colours->key;
    if (colours->marked)
        return true;
    if (colours->board.n % 2)
        return weight_on_odd_board(colours, y) != 0;
    return has_bit(y, colours->evens - 1) == colours->second_plan &&
           key[colours->x_even] <= key[y] && key[colours->x_odd] <= key[y];
}

// These two give each Z its weight. Only on an empty board of even size does it depend on Z.
static void weigh_alike(const struct colours *colours, uint32_t y, uint32_t *restrict weight) {
    const uint32_t of_every_z = colours->marked ? 1 : weight_on_odd_board(colours, y);
    for (size_t i = 0; i < colours->z_count; i++)
        weight[i] = of_every_z;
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
        (colours->marked || colours->board.n % 2 ? weigh_alike : weigh_on_even_board)(
            colours, colours->y[first + slot], colours->weight + 1 + slot * colours->z_count);
        for (int colour = LIGHT; colour <= DARK; colour++) {
            struct colour_batch *const batch = &colours->batches[colour];
            batch->slots = (int)slots;
            batch->even_columns[slot] = even_columns_of(colours, colour, first + slot);
            batch->labels[slot] = (uint16_t)(slot << colours->odds | colours->first_label[colour]);
        }
    }
}

// The even columns that are blocked in all the rows where a colour could take them.
static uint32_t barred_columns(const struct colours *colours, uint32_t x, int colour) {
    uint32_t barred = UINT32_MAX;
    for (uint32_t rows = x & (colour == LIGHT ? EVEN_LINES : ODD_LINES); rows; rows &= rows - 1)
        barred &= (uint32_t)colours->board.blocked[lowest_index(rows)];
    return every_other_bit(barred) & low_bits(colours->evens);
}

static void list_y(struct colours *colours, uint32_t x, uint64_t step) {
    const uint32_t *const ys = colours->even_sets.start + bit_count(colours->x_even);
    const uint32_t not_light = barred_columns(colours, x, LIGHT);
    const uint32_t not_dark = barred_columns(colours, x, DARK);
    colours->y_count = 0;
    for (uint32_t i = ys[0]; i < ys[1]; i++) {
        const uint32_t y = colours->y[colours->y_count] = colours->even_sets.by_size[i];
        colours->y_count += !(y & not_light) && !(~y & not_dark) && has_weight(colours, y) &&
                            (!colours->staggered || step_to_x(y) == step);
    }
}

// The odd columns that a colour's settled queens take.
static uint32_t settled_columns(const struct colours *colours, uint32_t x, int colour) {
    uint32_t columns = 0;
    for (uint32_t rows = rows_of(colours, x, colour) & colours->settled; rows; rows &= rows - 1)
        columns |= (uint32_t)open_columns(&colours->board, lowest_index(rows));
    return every_other_bit(columns >> 1);
}

// Lists every Z that can be the label of either colour's placement. It may leave out no other,
// since `group_of` is only set for these.
static void list_z(struct colours *colours, uint32_t x) {
    const uint32_t *const zs =
        colours->odd_sets.start + (colours->odds - bit_count(colours->x_odd));
    const uint32_t light = settled_columns(colours, x, LIGHT),
                   dark = settled_columns(colours, x, DARK);
    colours->first_label[LIGHT] = (uint16_t)light;
    colours->first_label[DARK] = (uint16_t)(low_bits(colours->odds) ^ dark);
    colours->z_count = 0;
    for (uint32_t i = zs[0]; i < zs[1]; i++) {
        const uint32_t z = colours->z[colours->z_count] = colours->odd_sets.by_size[i];
        colours->z_keys[colours->z_count] = colours->key[z];
        colours->z_count += (z & (light | dark)) == light;
    }
}

// Whether X leaves a square to every row and column.
static bool leaves_squares(const struct problem *board, uint32_t x) {
    const uint32_t lines = low_bits(board->n);
    return lines_have_squares(board, x, lines & EVEN_LINES) &&
           lines_have_squares(board, lines ^ x, lines & ODD_LINES);
}

bool start_colour_case(struct colours *colours, uint64_t index, uint64_t step) {
    const uint32_t x = rows_on_even_columns(colours->board.n, index);
    if (colours->marked && !leaves_squares(&colours->board, x))
        return false;
    colours->x_even = every_other_bit(x);
    colours->x_odd = every_other_bit(x >> 1);
    list_y(colours, x, step);
    if (!colours->y_count)
        return false;
    list_z(colours, x);
    choose_rows(colours, x, LIGHT);
    choose_rows(colours, x, DARK);
    // Labels and groups have 16 bits, and group 0 is for what is not wanted.
    assert((size_t)colours->slots << colours->odds <= PATTERNS &&
           (size_t)colours->slots * colours->z_count < PATTERNS);
    return true;
}

static void list_patterns(struct patterns *patterns, int width) {
    uint32_t next[COLOURS_MAX_N / 2 + 1];
    for (int size = 0; size <= width; size++) {
        next[size] = patterns->start[size];
        patterns->start[size + 1] = patterns->start[size] + (uint32_t)binomial(width, size);
    }
    for (uint32_t set = 0; set < bit_at(width); set++)
        patterns->by_size[next[bit_count(set)]++] = (uint16_t)set;
}

static uint32_t least_of(uint32_t a, uint32_t b) { return a < b ? a : b; }

void prepare_colour_cases(struct colours *colours) {
    const struct problem *const problem = &colours->board;
    assert(problem->n >= 4 && problem->n <= COLOURS_MAX_N);
    colours->evens = (problem->n + 1) / 2;
    colours->odds = problem->n / 2;
    // Small boards need several Y to fill the vectors. More would outgrow the cache.
    const uint32_t slots =
        bit_at(needs_placements(problem) ? 12 : CACHED_LABEL_BITS + 1) >> colours->odds;
    colours->slots = slots ? (int)least_of(slots, MAX_SLOTS) : 1;
    list_patterns(&colours->even_sets, colours->evens);
    list_patterns(&colours->odd_sets, colours->odds);
    const uint32_t all = low_bits(colours->evens);
    for (uint32_t set = 0; set <= all; set++) {
        const uint32_t reversed = reversed_bits(set, colours->evens);
        colours->reversed[set] = (uint16_t)reversed;
        const uint32_t key = least_of(least_of(set, set ^ all), least_of(reversed, reversed ^ all));
        colours->key[set] = (uint16_t)(colours->second_plan ? all - key : key);
    }
}
