// Finds the runs and windows of rings.h. Searching every board afresh would repeat most of the
// work, since moving a cut by one line changes little or nothing for a colour.
//
// Rows. Say n = 10, and light has rows 0 and 6 on even columns (E), and 1 and 3 on odd ones (o).
//
//     unrolled row   0  1  3  6 10 11 13 16
//                    E  o  o  E  E  o  o  E
//     top 1             o  o  E  E              These three sets have the same E rows, so
//     tops 2 to 3          o  E  E  o           they can share a search (colour_search/search.h).
//     tops 4 to 6             E  E  o  o
//     tops 7 to 10               E  o  o  E     This one needs another.
//
// A run has no more sets than a set has rows on odd columns, so the three make runs of two and one.
//
// Columns. Tops and lefts count lines. An index, a start and an origin count pairs of columns:
// columns 2j and 2j + 1 have index j.
//
// Say light has the even columns 0 and 4. The boards with lefts 1 to 4 all have 4 and 10.
//
//     unrolled column   1  3  4  5  7  9 10 11 13
//     left 1            o  o  E  o  o  o  E            start 0
//     lefts 2 and 3        o  E  o  o  o  E  o         start 1
//     left 4                  E  o  o  o  E  o  o      start 2
//
// So one search of the window of all seven odd columns serves them. Its histogram is by the odd
// columns taken, and each start reads the entries that lie within its own five.
#include "method/necklaces/rings.h"

#include <assert.h>

// Cuts `left` items into as few parts as possible, of nearly equal length and none over `most`.
// Returns the next part's length.
static int next_length(int left, int most) {
    const int parts = (left + most - 1) / most;
    return (left + parts - 1) / parts;
}

// Light queens in even rows stand in even columns, and so do dark queens in odd rows.
static uint32_t rows_for_even_columns(int colour) {
    return colour == LIGHT ? 0x55555555 : 0xAAAAAAAA;
}

static bool is_on_even_column(int row, int colour) {
    return has_bit(rows_for_even_columns(colour), row % 2);
}

static struct cuts cuts_from_to(int first, int last) {
    return (struct cuts){.first = first, .count = last + 1 - first};
}

// Fills in a run of `sets` sets. `rows` are the colour's unrolled rows, from the first of the first
// set on, and rows[-1] is the one before. A label leaves out the last of a window's `width` odd
// columns, which halves the histogram: the number of queens tells whether that one is taken.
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
        run->tops[set] = cuts_from_to(rows[set - 1] + 1, rows[set]);
}

// Lists the runs for the colour's rows, `own`. Moving the top past one of them gives a new set of
// rows, which can share the last one's search unless the row passed is on even columns.
static void cut_rows(struct colour_rings *rings, int n, uint32_t own, int colour, int width) {
    const int count = bit_count(own), most = count / 2 < MAX_SETS ? count / 2 : MAX_SETS;
    int rows[2 * NECKLACES_MAX_N + MAX_SETS] = {0}, listed = 0;
    // Unrolling from a row on even columns makes the last run end where the ring does.
    for (int row = lowest_index(own & rows_for_even_columns(colour)); listed <= 2 * count; row++)
        if (has_bit(own, row % n))
            rows[listed++] = row;
    rings->run_count = 0;
    for (int first = 1; first <= count;) {
        int sharing = 1;
        while (!is_on_even_column(rows[first + sharing - 1], colour))
            sharing++;
        const int sets = next_length(sharing, most);
        describe_run(&rings->runs[rings->run_count++], rows + first, count, sets, colour, n, width);
        first += sets;
    }
}

// Fills in a window whose origin and starts are set. `before` and `first` are the indices of two
// consecutive even columns of the colour. The window's boards begin after the one and no later than
// the other, so their starts are among `before` to `first`.
static void describe_window(struct window *window, int half, uint32_t own, int before, int first) {
    // Bit j of `even_columns` is index origin + j. The colour's last even column is `before` again,
    // one ring later, at index before + half. At n = 32 that would be bit 16 when the origin is
    // `before`. Index `before` is on none of these boards, so the bits then begin one index later.
    const int shift = half == MAX_HALF && window->origin == before;
    window->even_offset = 2 * shift;
    // Turning the ring brings index `first` down to bit 0, and the shift then puts it in its place.
    window->even_columns =
        (uint16_t)(turned(own, first % half, half) << (first - window->origin - shift));
    window->odd_columns = (uint16_t)low_bits(half + window->starts - 1);
    for (int i = 0, start = window->origin; i < window->starts; i++, start++) {
        // A board with this start begins at one of two columns. It must not have the even column of
        // index `before`, and must have that of index `first`.
        const int even = 2 * start, odd = even + 1;
        window->lefts[i] = cuts_from_to(start == before ? odd : even, start == first ? even : odd);
    }
}

// Lists the windows for the colour's even columns, `own`: one or more for each gap between two.
static void cut_columns(struct colour_rings *rings, int half, uint32_t own, int width) {
    rings->window_count = 0;
    for (uint32_t rest = own; rest; rest &= rest - 1) {
        const int before = lowest_index(rest);
        const int first = before + 1 + lowest_index(turned(own, before + 1, half));
        for (int origin = before; origin <= first;) {
            assert(rings->window_count < NECKLACES_MAX_N);
            struct window *const window = &rings->windows[rings->window_count++];
            window->origin = origin;
            window->starts = next_length(first + 1 - origin, width + 1 - half);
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
