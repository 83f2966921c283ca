#include "method/necklaces/rings.h"

#include <assert.h>

// Sizes that differ by one at most, for the next of the fewest pieces that are `most` or less.
static int next_piece(int left, int most) {
    const int pieces = (left + most - 1) / most;
    return (left + pieces - 1) / pieces;
}

// Light queens in even rows stand in even columns, and so do dark queens in odd rows.
static bool is_on_even_column(int row, int colour) { return row % 2 == colour; }

// `rows` are the colour's, unrolled from the first of the first set. The one before is there too.
static void describe_run(struct row_run *run, const int *rows, int row_count, int sets, int colour,
                         int n, int width) {
    run->sets = (struct row_sets){.evens = row_count / 2,
                                  .odds = row_count / 2,
                                  .sets = sets,
                                  .span = n / 2,
                                  .label_mask = (uint16_t)low_bits(width - 1)};
    int evens = 0, odds = run->sets.evens;
    for (int i = 0; i < row_count + sets - 1; i++)
        run->sets.row[is_on_even_column(rows[i], colour) ? evens++ : odds++] = rows[i];
    assert(evens == run->sets.evens);
    for (int set = 0; set < sets; set++)
        run->tops[set] = (struct cuts){rows[set - 1] + 1, rows[set] - rows[set - 1]};
}

// Moving the cut past one of the colour's rows gives a new set of rows. It keeps the rows on even
// columns, and so the search, unless it was one of them.
static void cut_rows(struct colour_rings *rings, int n, uint32_t own, int colour, int width) {
    const int count = bit_count(own), most = count / 2 < MAX_SETS ? count / 2 : MAX_SETS;
    int rows[2 * NECKLACES_MAX_N + MAX_SETS] = {0}, listed = 0;
    for (int row = lowest_index(own & 0x55555555U << colour); listed <= 2 * count; row++)
        if (has_bit(own, row % n))
            rows[listed++] = row;
    rings->run_count = 0;
    for (int first = 1; first <= count;) {
        int sharing = 1;
        while (!is_on_even_column(rows[first + sharing - 1], colour))
            sharing++;
        const int sets = next_piece(sharing, most);
        describe_run(&rings->runs[rings->run_count++], rows + first, count, sets, colour, n, width);
        first += sets;
    }
}

// For the boards that begin after the colour's even column `before`, and no later than its next
// one, `first`. Their odd columns start at any index from the one to the other.
static void describe_window(struct window *window, int half, uint32_t own, int before, int first) {
    // The even columns would need 17 bits if the first board begins with an odd column.
    const int shift = half == MAX_HALF && window->origin == before;
    window->even_offset = 2 * shift;
    window->even_columns =
        (uint16_t)(turned(own, first % half, half) << (first - window->origin - shift));
    window->odd_columns = (uint16_t)low_bits(half + window->starts - 1);
    for (int i = 0, start = window->origin; i < window->starts; i++, start++)
        window->lefts[i] =
            (struct cuts){2 * start + (start == before), 1 + (start != before && start != first)};
}

static void cut_columns(struct colour_rings *rings, int half, uint32_t own, int width) {
    rings->window_count = 0;
    for (uint32_t rest = own; rest; rest &= rest - 1) {
        const int before = lowest_index(rest);
        const int first = before + 1 + lowest_index(turned(own, before + 1, half));
        for (int origin = before; origin <= first;) {
            assert(rings->window_count < NECKLACES_MAX_N);
            struct window *const window = &rings->windows[rings->window_count++];
            window->origin = origin;
            window->starts = next_piece(first + 1 - origin, width + 1 - half);
            describe_window(window, half, own, before, first);
            origin += window->starts;
        }
    }
}

void cut_rings(struct colour_rings *rings, int n, struct necklace_case pattern, int colour,
               int width) {
    const uint32_t rows = pattern.x ^ (colour == DARK ? low_bits(n) : 0);
    const uint32_t columns = pattern.y ^ (colour == DARK ? low_bits(n / 2) : 0);
    assert(columns != 0 && bit_count(rows) == 2 * bit_count(columns));
    assert(width >= n / 2 && width < n && width <= MAX_HALF);
    cut_rows(rings, n, rows, colour, width);
    cut_columns(rings, n / 2, columns, width);
}
