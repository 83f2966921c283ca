// The necklaces method in plain scalar C, to check the kernels against. It shares only the
// numbering of cases with them. It cuts the rings in every way, and searches each board afresh.
#include "method/necklaces/necklaces.h"

#include <stdlib.h>

enum { LIGHT, DARK, PATTERNS = 1 << MAX_HALF };

struct plain_necklaces {
    struct case_numbering numbering;
    const struct problem *problem;
    const atomic_bool *cancel;
    int n;
    uint64_t key[PATTERNS]; // 0 until it is needed

    // The case. Light's odd columns, Z, are numbered round the ring.
    struct necklace_case pattern;
    uint32_t zs[PATTERNS], z_count; // those with any weight
    unsigned weight[PATTERNS];      // by Z
    uint64_t lights[PATTERNS];      // by Z, on the board in hand
    u128 total;

    // One colour of the board in hand. Its rows and columns are numbered from the cuts.
    int colour, row_count, rows[NECKLACES_MAX_N];
    uint32_t open[NECKLACES_MAX_N];     // in the order of `rows`
    uint32_t z_bit_of[NECKLACES_MAX_N]; // by column; 0 for an even column of the ring
};

// The ring read from bead `first` on, in steps of `step`.
static uint32_t read_ring(uint32_t beads, int width, int first, int step, int count) {
    uint32_t read = 0;
    for (int i = 0; i < count; i++)
        read |= has_bit(beads, (first + (width + step) * i) % width) << i;
    return read;
}

// Of a family's pattern under turning, reflecting and complementing.
static unsigned count_images(uint32_t set, int width, uint32_t *least) {
    unsigned same = 0;
    *least = set;
    for (int image = 0; image < 4 * width; image++) {
        const uint32_t beads = image & 2 ? ~set : set;
        const uint32_t other = read_ring(beads, width, image / 4, image & 1 ? -1 : 1, width);
        *least = other < *least ? other : *least;
        same += other == set;
    }
    return same ? 4 * (unsigned)width / same : 0;
}

static uint64_t key_of(struct plain_necklaces *plain, uint32_t set) {
    if (!plain->key[set]) {
        uint32_t least;
        const uint64_t images = count_images(set, plain->n / 2, &least);
        const uint64_t key =
            images << 32 | (plain->numbering.variant == VARIANT_FIRST ? least : ~least);
        for (int by = 0; by < plain->n / 2; by++)
            plain->key[turned(set, by, plain->n / 2)] = key;
    }
    return plain->key[set];
}

static unsigned weight_of(struct plain_necklaces *plain, uint32_t z) {
    const int n = plain->n;
    const uint32_t x = plain->pattern.x;
    const uint32_t others[] = {read_ring(x, n, 0, 2, n / 2), read_ring(x, n, 1, 2, n / 2), z};
    const uint64_t limit = key_of(plain, plain->pattern.y);
    unsigned equal = 1;
    for (int i = 0; i < 3; i++) {
        if (key_of(plain, others[i]) > limit)
            return 0;
        equal += key_of(plain, others[i]) == limit;
    }
    return WHOLE_WEIGHT / equal;
}

// How many pairs of an X and a Y the case stands for.
static unsigned count_case_images(const struct plain_necklaces *plain) {
    const int n = plain->n;
    const uint32_t x = plain->pattern.x;
    unsigned same = 0;
    for (int image = 0; image < n; image++)
        same += read_ring(x, n, image / 2 * 2, image % 2 ? -1 : 1, n) == x;
    uint32_t least;
    return same ? (unsigned)n / same * count_images(plain->pattern.y, n / 2, &least) : 0;
}

// `falling` and `rising` are the diagonals in use, numbered over the whole board.
static void search(struct plain_necklaces *plain, int depth, uint32_t free, uint32_t odd_taken,
                   uint64_t falling, uint64_t rising) {
    if (depth == plain->row_count) {
        const uint32_t rest = odd_taken ^ low_bits(plain->n / 2);
        if (plain->colour == LIGHT)
            plain->lights[odd_taken]++;
        else
            plain->total += (u128)plain->weight[rest] * plain->lights[rest];
        return;
    }
    if (atomic_load_explicit(plain->cancel, memory_order_relaxed))
        return;
    const int row = plain->rows[depth], up = plain->n - 1 - row;
    for (uint32_t open = free & plain->open[depth] & ~(uint32_t)(falling >> up | rising >> row);
         open; open &= open - 1) {
        const int column = lowest_index(open);
        const uint64_t queen = bit_at(column);
        search(plain, depth + 1, free ^ bit_at(column), odd_taken | plain->z_bit_of[column],
               falling | queen << up, rising | queen << row);
    }
}

// Rows on even columns go first, and each kind from the middle of the board outward.
static void choose_rows(struct plain_necklaces *plain, int top, int left,
                        const uint32_t columns[2]) {
    const int n = plain->n;
    plain->row_count = 0;
    for (int parity = 0; parity < 2; parity++)
        for (int i = 0; i < n; i++) {
            const int row = i % 2 ? n / 2 - 1 - i / 2 : n / 2 + i / 2, on_ring = (top + row) % n;
            if ((int)has_bit(plain->pattern.x, on_ring) == plain->colour ||
                (on_ring + parity) % 2 != plain->colour)
                continue;
            plain->open[plain->row_count] =
                columns[parity] &
                ~turned((uint32_t)plain->problem->blocked[on_ring] & low_bits(n), left, n);
            plain->rows[plain->row_count++] = row;
        }
}

// The board whose first row and column are those of the rings.
static void count_board(struct plain_necklaces *plain, int top, int left) {
    for (uint32_t i = 0; i < plain->z_count; i++)
        plain->lights[plain->zs[i]] = 0;
    for (plain->colour = LIGHT; plain->colour <= DARK; plain->colour++) {
        uint32_t columns[2] = {0, 0}; // the colour's even ones, and all odd ones
        for (int column = 0; column < plain->n; column++) {
            const int on_ring = (left + column) % plain->n;
            plain->z_bit_of[column] = on_ring % 2 ? bit_at(on_ring / 2) : 0;
            if (on_ring % 2 || (int)has_bit(plain->pattern.y, on_ring / 2) != plain->colour)
                columns[on_ring % 2] |= bit_at(column);
        }
        choose_rows(plain, top, left, columns);
        search(plain, 0, UINT32_MAX, 0, 0, 0);
    }
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct plain_necklaces *const plain = state;
    if (!find_case(&plain->numbering, index, &plain->pattern) ||
        !weight_of(plain, plain->pattern.y))
        return true;
    plain->z_count = 0;
    for (uint32_t z = 0; z < bit_at(plain->n / 2); z++) {
        plain->weight[z] = bit_count(z) == bit_count(plain->pattern.y) ? weight_of(plain, z) : 0;
        if (plain->weight[z])
            plain->zs[plain->z_count++] = z;
    }
    plain->total = 0;
    for (int top = 0; top < plain->n; top++)
        for (int left = 0; left < plain->n; left++)
            count_board(plain, top, left);
    *tally += plain->total * count_case_images(plain);
    return true;
}

static void *create(const struct counter_setup *setup) {
    struct plain_necklaces *const plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->problem = setup->problem;
    plain->cancel = setup->cancel;
    plain->n = setup->problem->n;
    number_cases(&plain->numbering, plain->n, setup->scheme.variant);
    return plain;
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return sizeof(struct plain_necklaces);
}

const struct counter necklaces_plain = {create, add_case, free, memory_needed};
