// The affine maps of the torus that keep a piece's lines, and the classes into which they sort the
// triples of squares that do not attack each other.
#pragma once

#include "method/cover/grid.h"
#include "method/method.h"

enum { MOST_MAPS = 8 * (MAX_N - 1) };

// (row, column) goes to row * down + column * right.
struct linear_map {
    spot down, right;
};

static inline spot mapped(int n, struct linear_map map, spot at) {
    const int row = row_of_spot(at), column = column_of_spot(at);
    return spot_at((row * row_of_spot(map.down) + column * row_of_spot(map.right)) % n,
                   (row * column_of_spot(map.down) + column * column_of_spot(map.right)) % n);
}

// A class is searched from one triple: (0, 0), `second` and `third`.
struct triple_class {
    spot second, third;
    int size;           // its ordered triples that start at (0, 0)
    int rank, found_at; // these put the classes in order
};

static inline int most_classes(int n) { return 2 * n * n; }

struct triples {
    int n, maps, classes;
    struct linear_map map[MOST_MAPS], inverse[MOST_MAPS];
    struct triple_class class[2 * MAX_N * MAX_N]; // in the order of the search
    uint16_t class_at[];                          // see class_of
};

// For a grid of queens or riders on a torus whose size is prime to 6. NULL when memory is short;
// otherwise the caller frees it.
struct triples *classify_triples(const struct grid *grid, enum variant variant);

static inline size_t triple_number(int n, spot second, spot third) {
    const int rows = row_of_spot(second) * n + row_of_spot(third);
    const int number = (rows * n + column_of_spot(second)) * n + column_of_spot(third);
    return (size_t)number;
}

// The class of three squares that do not attack each other.
static inline int class_of(const struct triples *triples, spot a, spot b, spot c) {
    const int n = triples->n;
    return triples->class_at[triple_number(n, spot_difference(n, b, a), spot_difference(n, c, a))];
}
