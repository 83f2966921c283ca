// Numbers the cases: by the size of Y, then Y, then X's even rows, then its odd rows. Released
// plans depend on all of this file.
//
// A list of one X from each set of images would be too long to hold. So only Y and X's even rows
// come from lists of bracelets, and the odd rows run through every subset of the same size. Where
// the even rows are symmetric, that numbers several images of one X, and find_case accepts only the
// least.
#include "base/subsets.h"
#include "method/necklaces/necklaces.h"

#include <assert.h>

static const uint32_t EVEN_ROWS = 0x55555555;

// Whether `set` is no greater than any turn or reflection of `set ^ flip`.
static bool is_least(uint32_t set, uint32_t flip, int width) {
    for (int by = 0; by < width; by++)
        if (turned(set ^ flip, by, width) < set)
            return false;
    const uint32_t mirror = reflected(set ^ flip, width);
    for (int by = 0; by < width; by++)
        if (turned(mirror, by, width) < set)
            return false;
    return true;
}

static void list_bracelets(struct bracelets *bracelets, int width, bool up_to_complement) {
    uint16_t found[MAX_BRACELETS];
    uint32_t count = 0, listed = 0;
    for (uint32_t set = 0; set < bit_at(width); set++)
        if (is_least(set, 0, width) &&
            (!up_to_complement || is_least(set, low_bits(width), width))) {
            assert(count < MAX_BRACELETS);
            found[count++] = (uint16_t)set;
        }
    bracelets->start[0] = 0;
    for (int size = 0; size <= width; size++) {
        for (uint32_t i = 0; i < count; i++)
            if (bit_count(found[i]) == size)
                bracelets->sets[listed++] = found[i];
        bracelets->start[size + 1] = listed;
    }
}

static uint32_t count_of_size(const struct bracelets *bracelets, int size) {
    return bracelets->start[size + 1] - bracelets->start[size];
}

void number_cases(struct case_numbering *numbering, int n, enum variant variant) {
    assert(n >= 4 && n <= NECKLACES_MAX_N && n % 2 == 0);
    const int half = n / 2;
    numbering->n = n;
    numbering->variant = variant;
    list_bracelets(&numbering->even_rows, half, false);
    list_bracelets(&numbering->even_columns, half, true);
    numbering->start[0] = 0;
    for (int size = 0; size <= half; size++)
        numbering->start[size + 1] =
            numbering->start[size] + binomial(half, size) *
                                         count_of_size(&numbering->even_rows, size) *
                                         count_of_size(&numbering->even_columns, size);
}

// Moves bit j to bit 2j.
static uint32_t on_even_rows(uint32_t set) {
    uint32_t rows = 0;
    for (; set; set &= set - 1)
        rows |= bit_at(2 * lowest_index(set));
    return rows;
}

// X's even rows are the least of their images already. If they are symmetric, the odd rows decide.
static bool stands_for_its_images(uint32_t x, uint32_t mirror, int n) {
    for (int by = 0; by < n; by += 2)
        for (int side = 0; side < 2; side++) {
            const uint32_t image = turned(side ? mirror : x, by, n);
            if (image < x && (image & EVEN_ROWS) == (x & EVEN_ROWS))
                return false;
        }
    return true;
}

// The least turn of X or of its complement. It is the same wherever the ring is cut, so comparing
// it with the mirror image's gives the ring a direction.
static uint32_t least_turn(uint32_t x, int n) {
    uint32_t least = x;
    for (int by = 0; by < n; by++)
        for (int side = 0; side < 2; side++) {
            const uint32_t image = turned(side ? x ^ low_bits(n) : x, by, n);
            least = image < least ? image : least;
        }
    return least;
}

bool find_case(const struct case_numbering *numbering, uint64_t index,
               struct necklace_case *found) {
    assert(index < case_count(numbering));
    const struct bracelets *const rows = &numbering->even_rows;
    const struct bracelets *const ys = &numbering->even_columns;
    const int n = numbering->n;
    int size = 0;
    while (index >= numbering->start[size + 1])
        size++;
    const uint64_t odd_sets = binomial(n / 2, size), place = index - numbering->start[size];
    const uint64_t pair = place / odd_sets;
    const uint32_t x =
        on_even_rows(rows->sets[rows->start[size] + pair % count_of_size(rows, size)]) |
        on_even_rows(nth_subset(n / 2, size, place % odd_sets)) << 1;
    const uint32_t mirror = reflected(x, n);
    if (!stands_for_its_images(x, mirror, n))
        return false;
    // The two plans go round each ring of rows in opposite directions.
    const bool forward = least_turn(x, n) <= least_turn(mirror, n);
    found->x = forward == (numbering->variant == VARIANT_FIRST) ? x : mirror;
    found->y = ys->sets[ys->start[size] + pair / count_of_size(rows, size)];
    return true;
}
