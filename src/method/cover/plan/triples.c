// Lists the linear maps that keep a piece's attacks. Then it goes through the triples that start at
// (0, 0): each that has no class yet becomes the fixed triple of a new one, with all of its images.
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/cover/plan/triples.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { NO_CLASS = UINT16_MAX };

// Whether two pieces this far apart leave each other alone.
static bool is_safe(const struct grid *grid, spot step) {
    return !has_spot(attacked_from(grid, 0), step);
}

// Whether the map is one to one, and takes attacking steps to attacking ones and safe to safe.
static bool keeps_attacks(const struct grid *grid, struct linear_map map) {
    const int n = grid->n;
    for (int i = 1; i < n * n; i++) {
        const spot step = spot_at(i / n, i % n), image = mapped(n, map, step);
        if (!image || is_safe(grid, step) != is_safe(grid, image))
            return false;
    }
    return true;
}

// Up to a factor, eight maps permute the queen's four directions. A rider keeps at least four.
static void list_maps(const struct grid *grid, struct triples *triples) {
    static const int turns[8][4] = {{1, 0, 0, 1},  {1, 0, 0, -1}, {0, 1, 1, 0},  {0, 1, -1, 0},
                                    {1, 1, 1, -1}, {1, 1, -1, 1}, {1, -1, 1, 1}, {1, -1, -1, -1}};
    const int n = grid->n;
    for (int factor = 1; factor < n; factor++)
        for (int turn = 0; turn < 8; turn++) {
            int entry[4];
            for (int i = 0; i < 4; i++)
                entry[i] = (n + factor * turns[turn][i]) % n;
            const struct linear_map map = {spot_at(entry[0], entry[1]),
                                           spot_at(entry[2], entry[3])};
            if (keeps_attacks(grid, map))
                triples->map[triples->map_count++] = map;
        }
    for (int i = 0; i < triples->map_count; i++)
        for (int j = 0; j < triples->map_count; j++)
            if (mapped(n, triples->map[j], triples->map[i].down) == spot_at(1, 0) &&
                mapped(n, triples->map[j], triples->map[i].right) == spot_at(0, 1))
                triples->inverse[i] = triples->map[j];
}

// Labels every image of the triple, with each corner first in turn, as a new class.
static void add_class(struct triples *triples, spot second, spot third) {
    const int n = triples->n, number = triples->class_count++;
    assert(number < most_classes(n));
    int size = 0;
    for (int i = 0; i < triples->map_count; i++) {
        const spot image[] = {0, mapped(n, triples->map[i], second),
                              mapped(n, triples->map[i], third)};
        for (int first = 0; first < 3; first++) {
            const spot a = spot_difference(n, image[(first + 1) % 3], image[first]);
            const spot b = spot_difference(n, image[(first + 2) % 3], image[first]);
            size += triples->class_at[triple_number(n, a, b)] == NO_CLASS ? 2 : 0;
            triples->class_at[triple_number(n, a, b)] = (uint16_t)number;
            triples->class_at[triple_number(n, b, a)] = (uint16_t)number;
        }
    }
    // A small class is one whose triple has symmetries. It costs that much less to search, and lets
    // the later searches stop sooner. But a search cannot use more than 12, so such classes go
    // last.
    const int rank = 2 * size < triples->map_count ? INT_MAX : size;
    triples->classes[number] = (struct triple_class){second, third, size, rank, number};
}

static int by_rank(const void *left, const void *right) {
    const struct triple_class *const a = left, *const b = right;
    return a->rank != b->rank ? a->rank - b->rank : a->found_at - b->found_at;
}

static void sort_classes(struct triples *triples, size_t entries) {
    uint16_t place[MOST_CLASSES];
    qsort(triples->classes, (size_t)triples->class_count, sizeof *triples->classes, by_rank);
    for (int i = 0; i < triples->class_count; i++)
        place[triples->classes[i].found_at] = (uint16_t)i;
    for (size_t i = 0; i < entries; i++)
        if (triples->class_at[i] != NO_CLASS)
            triples->class_at[i] = place[triples->class_at[i]];
}

struct triples *classify_triples(const struct grid *grid, enum variant variant) {
    const int n = grid->n;
    assert(n % 2 && n % 3 && !grid->leaps);
    const size_t entries = triple_number(n, spot_at(n - 1, n - 1), spot_at(n - 1, n - 1)) + 1;
    struct triples *const triples = calloc(1, sizeof *triples + entries * sizeof(uint16_t));
    if (!triples)
        return NULL;
    triples->n = n;
    memset(triples->class_at, 0xFF, entries * sizeof(uint16_t));
    list_maps(grid, triples);
    // The second plan lists the squares by a stride that is prime to n * n. So it finds other fixed
    // triples, and finds the classes of one size in another order.
    spot steps[MAX_N * MAX_N];
    int safe = 0;
    for (int i = 0; i < n * n; i++) {
        const int square = variant == VARIANT_FIRST ? i : i * (n * n / 2 - n) % (n * n);
        steps[safe] = spot_at(square / n, square % n);
        safe += is_safe(grid, steps[safe]);
    }
    for (int i = 0; i < safe; i++)
        for (int j = i + 1; j < safe; j++)
            if (triples->class_at[triple_number(n, steps[i], steps[j])] == NO_CLASS &&
                is_safe(grid, spot_difference(n, steps[i], steps[j])))
                add_class(triples, steps[i], steps[j]);
    sort_classes(triples, entries);
    return triples;
}
