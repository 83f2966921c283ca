// The colours method in plain scalar C, to check the kernels against. It shares only the numbering
// of cases, and the choice of a marked board's image, with them. It searches recursively, and puts
// whole solutions together on a board.
#include "base/buffer.h"
#include "formation/conflicts.h"
#include "method/colours/colours.h"

#include <math.h>
#include <stdlib.h>

enum { LIGHT, DARK };

// A light placement, chained to the previous one that takes the same odd columns.
struct light {
    size_t previous; // counting from 1
    uint8_t column[COLOURS_MAX_N];
};

struct plain_colours {
    const struct problem *problem;
    const atomic_bool *cancel;
    int n;
    bool second_plan, marked, staggered;
    uint32_t allowed[COLOURS_MAX_N]; // by row: the squares that the marks leave
    uint32_t x, x_even, x_odd, odd_columns;
    uint32_t key[1 << COLOURS_MAX_N / 2];
    int rows[2][COLOURS_MAX_N], row_count[2];
    uint32_t unblocked[2]; // by colour: the even columns that any of its rows may take
    struct placement placement;
    u128 *tally;
    struct bytes links;
    bool out_of_memory;
    // By Z:
    size_t last_link[1 << COLOURS_MAX_N / 2];
    uint64_t light_count[1 << COLOURS_MAX_N / 2];
    unsigned weight[1 << COLOURS_MAX_N / 2];
};

// The bits of `bits` at first, first + 2, ...
static uint32_t pattern(uint32_t bits, int first, int n) {
    uint32_t picked = 0;
    for (int i = first; i < n; i += 2)
        picked |= has_bit(bits, i) << i / 2;
    return picked;
}

static uint32_t key_of(uint32_t set, int width) {
    const uint32_t backward = reversed_bits(set, width);
    const uint32_t images[] = {set ^ low_bits(width), backward, backward ^ low_bits(width)};
    for (int i = 0; i < 3; i++)
        set = images[i] < set ? images[i] : set;
    return set;
}

static unsigned order_weight(uint32_t a, uint32_t b) { return a < b ? 2 : a == b; }

// In twelfths on an empty board. With z equal to y it is nonzero whenever it is for any z.
static unsigned weight(const struct plain_colours *plain, uint32_t y, uint32_t z) {
    const int width = (plain->n + 1) / 2;
    const uint32_t *const key = plain->key, x_even = plain->x_even;
    if (plain->marked)
        return 1;
    if (plain->n % 2) {
        const uint32_t x_back = reversed_bits(x_even, width), y_back = reversed_bits(y, width);
        if (plain->second_plan)
            return TWELFTHS * order_weight(x_back, x_even) * order_weight(y_back, y) *
                   order_weight(y_back, x_back);
        return TWELFTHS * order_weight(x_even, x_back) * order_weight(y, y_back) *
               order_weight(x_even, y);
    }
    const uint32_t others[] = {key[x_even], key[plain->x_odd], key[z]};
    unsigned equal = 1;
    for (int i = 0; i < 3; i++) {
        if (plain->second_plan ? others[i] < key[y] : others[i] > key[y])
            return 0;
        equal += others[i] == key[y];
    }
    return has_bit(y, width - 1) == plain->second_plan ? 8 * TWELFTHS / equal : 0;
}

static bool has_knights_move(const struct placement *solution) {
    for (int row = 1; row < solution->n; row++)
        if (abs(solution->column[row] - solution->column[row - 1]) == 2 ||
            (row > 1 && abs(solution->column[row] - solution->column[row - 2]) == 1))
            return true;
    return false;
}

static bool only_counts_queens(const struct problem *problem) {
    return !has_leap(problem->piece) && is_count(problem);
}

static void keep_light(struct plain_colours *plain, uint32_t z) {
    plain->light_count[z]++;
    if (only_counts_queens(plain->problem) || !plain->weight[z])
        return;
    struct light link = {.previous = plain->last_link[z]};
    for (int i = 0; i < plain->row_count[LIGHT]; i++)
        link.column[i] = (uint8_t)plain->placement.column[plain->rows[LIGHT][i]];
    plain->out_of_memory |= !bytes_append(&plain->links, &link, sizeof link);
    plain->last_link[z] = ITEM_COUNT(plain->links, struct light);
}

// Adds the solutions that the dark placement in hand makes with the light ones that take Z.
static void meet_lights(struct plain_colours *plain, uint32_t z) {
    if (only_counts_queens(plain->problem))
        *plain->tally += (u128)plain->weight[z] * plain->light_count[z];
    const struct light *const links = ITEMS(plain->links, const struct light);
    for (size_t at = plain->last_link[z]; at; at = links[at - 1].previous) {
        for (int i = 0; i < plain->row_count[LIGHT]; i++)
            plain->placement.column[plain->rows[LIGHT][i]] = links[at - 1].column[i];
        if (has_leap(plain->problem->piece) && has_knights_move(&plain->placement))
            continue;
        if (wants_conflicts(plain->problem))
            tally_conflicts(&plain->placement, plain->weight[z], plain->tally);
        else
            *plain->tally += plain->weight[z];
    }
}

// `falling` and `rising` are the diagonals in use, numbered over the whole board.
static void search(struct plain_colours *plain, int colour, int depth, uint32_t free,
                   uint32_t odd_taken, uint64_t falling, uint64_t rising) {
    if (depth == plain->row_count[colour]) {
        if (colour == LIGHT)
            keep_light(plain, odd_taken);
        else
            meet_lights(plain, odd_taken ^ low_bits(plain->n / 2));
        return;
    }
    if (plain->out_of_memory || atomic_load_explicit(plain->cancel, memory_order_relaxed))
        return;
    const int row = plain->rows[colour][depth], up = plain->n - 1 - row;
    const uint32_t parity = has_bit(plain->x, row) ? ~plain->odd_columns : plain->odd_columns;
    uint32_t open =
        free & parity & plain->allowed[row] & ~(uint32_t)(falling >> up | rising >> row);
    for (; open; open &= open - 1) {
        const int column = lowest_index(open);
        const uint64_t queen = bit_at(column);
        plain->placement.column[row] = column;
        search(plain, colour, depth + 1, free ^ bit_at(column),
               odd_taken | (uint32_t)(column % 2) << column / 2, falling | queen << up,
               rising | queen << row);
    }
}

// The next greater bitset with as many bits, by Gosper's hack. The empty set has no successor.
static uint32_t next_of_same_size(uint32_t set) {
    const uint32_t carried = set + (set & -set);
    return set ? carried | (set ^ carried) >> (lowest_index(set) + 2) : UINT32_MAX;
}

static void count_with(struct plain_colours *plain, uint32_t y) {
    uint32_t light_columns = 0;
    for (int column = 0; column < plain->n; column += 2)
        light_columns |= has_bit(y, column / 2) << column;
    const uint32_t dark_columns = low_bits(plain->n) ^ plain->odd_columns ^ light_columns;
    if (light_columns & ~plain->unblocked[LIGHT] || dark_columns & ~plain->unblocked[DARK])
        return;
    const int odds = plain->n / 2, z_size = odds - bit_count(plain->x_odd);
    for (uint32_t z = low_bits(z_size); z < bit_at(odds); z = next_of_same_size(z)) {
        plain->last_link[z] = plain->light_count[z] = 0;
        plain->weight[z] = weight(plain, y, z);
    }
    plain->links.size = 0;
    search(plain, LIGHT, 0, light_columns | plain->odd_columns, 0, 0, 0);
    search(plain, DARK, 0, dark_columns | plain->odd_columns, 0, 0, 0);
}

// Counts X number `index`, and if the plan is staggered only with the Y of that step.
static void count_x(struct plain_colours *plain, uint64_t index, uint64_t step) {
    const int n = plain->n;
    plain->x = rows_on_even_columns(n, index);
    plain->x_even = pattern(plain->x, 0, n);
    plain->x_odd = pattern(plain->x, 1, n);
    plain->row_count[LIGHT] = plain->row_count[DARK] = 0;
    plain->unblocked[LIGHT] = plain->unblocked[DARK] = 0;
    for (int parity = 0; parity < 2; parity++)
        for (int row = 0; row < n; row++)
            if ((int)has_bit(plain->x, row) != parity) {
                const int colour = (row + parity) % 2;
                plain->rows[colour][plain->row_count[colour]++] = row;
                plain->unblocked[colour] |= parity ? 0 : plain->allowed[row];
            }
    const int y_size = bit_count(plain->x_even);
    for (uint32_t y = 0; y < bit_at((n + 1) / 2); y++)
        if (bit_count(y) == y_size && !atomic_load(plain->cancel) && weight(plain, y, y) &&
            (!plain->staggered || step_to_x(y) == step))
            count_with(plain, y);
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct plain_colours *const plain = state;
    plain->tally = tally;
    plain->out_of_memory = false;
    count_x(plain, index, 0);
    if (plain->staggered)
        count_x(plain, index + 1 < colours_case_count(plain->n) ? index + 1 : 0, 1);
    return !plain->out_of_memory;
}

// Whether a square is not blocked, and is on no line of a given piece but its own. Knight's moves
// are left to meet_lights.
static bool is_allowed(const struct problem *problem, int row, int column) {
    for (int other = 0; other < problem->n; other++) {
        if (!problem->given[other])
            continue;
        const int rows = abs(other - row),
                  columns = abs(lowest_index(problem->given[other]) - column);
        if (rows + columns > 0 && (rows == 0 || columns == 0 || rows == columns))
            return false;
    }
    return !has_bit(problem->blocked[row], column);
}

static void *create(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    struct plain_colours *const plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->problem = problem;
    plain->cancel = setup->cancel;
    plain->second_plan = setup->scheme.variant == VARIANT_SECOND;
    plain->n = plain->placement.n = problem->n;
    plain->marked = setup->scheme.marked;
    plain->staggered = is_staggered(setup->scheme);
    const struct problem board = colours_board(problem, setup->scheme);
    for (int row = 0; row < board.n; row++)
        for (int column = 0; column < board.n; column++)
            plain->allowed[row] |= (uint32_t)is_allowed(&board, row, column) << column;
    plain->odd_columns = ODD_LINES & low_bits(problem->n);
    for (uint32_t set = 0; set < bit_at(problem->n / 2); set++)
        plain->key[set] = key_of(set, problem->n / 2);
    return plain;
}

static void destroy(void *state) {
    buffer_free(&((struct plain_colours *)state)->links.buffer);
    free(state);
}

// It keeps the light placements of one Y, unless it only has to count them.
static uint64_t memory_needed(const struct problem *problem) {
    const double lists = only_counts_queens(problem) ? 0 : 32 * pow(2, problem->n - 24);
    return (uint64_t)((8 + lists) * 1024 * 1024);
}

const struct counter colours_plain = {create, add_case, destroy, memory_needed};
