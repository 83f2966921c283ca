// The symmetries of the empty torus. An affine map is a linear map and then a shift, mod n. Those
// that keep a piece's attacks sort the triples of non-attacking squares into classes, and each
// class is searched from one *fixed* triple. That search counts a solution, for all of its images,
// only if
//
//   rule 1: it has no triple of an earlier class, and
//   rule 2: it is the least of its images that hold the fixed triple, comparing columns row by row.
//
// The first row that the fixed triple leaves empty, the *pivot* row, nearly always decides rule 2.
//
// Frozen: released plans depend on exactly what this file computes.
#pragma once

#include "method/cover/plan/grid.h"
#include "method/method.h"

enum {
    MOST_MAPS = 8 * (MAX_N - 1), // linear ones
    MOST_CLASSES = 2 * MAX_N * MAX_N,
    PIVOT_PIECE = 3, // pieces 0 to 2 are the fixed triple, and this one goes in the pivot row
};

// (row, column) goes to row * down + column * right.
struct linear_map {
    spot down, right;
};

static inline spot mapped(int n, struct linear_map map, spot at) {
    const int row = row_of_spot(at), column = column_of_spot(at);
    return spot_at((row * row_of_spot(map.down) + column * row_of_spot(map.right)) % n,
                   (row * column_of_spot(map.down) + column * column_of_spot(map.right)) % n);
}

// A class's fixed triple is (0, 0), `second` and `third`.
struct triple_class {
    spot second, third;
    int size;           // the number of its ordered triples that start at (0, 0)
    int rank, found_at; // classes are sorted by these two keys
};

static inline int pivot_row(struct triple_class fixed) {
    return lowest_index(
        ~(1 | bit_at_64(row_of_spot(fixed.second)) | bit_at_64(row_of_spot(fixed.third))));
}

static inline int most_classes(int n) { return 2 * n * n; }

struct triples {
    int n, map_count, class_count;
    struct linear_map map[MOST_MAPS], inverse[MOST_MAPS];
    struct triple_class classes[MOST_CLASSES]; // in the order of the search
    uint16_t class_at[];                       // by triple_number; UINT16_MAX if two squares attack
};

// For a grid of queens or riders on a torus whose size is prime to 6. NULL when memory is short;
// otherwise the caller frees it.
struct triples *classify_triples(const struct grid *grid, enum variant variant);

// Numbers the triple of (0, 0), `second` and `third`. The third's column is the last digit.
static inline size_t triple_number(int n, spot second, spot third) {
    const int rows = row_of_spot(second) * n + row_of_spot(third);
    const int number = (rows * n + column_of_spot(second)) * n + column_of_spot(third);
    return (size_t)number;
}

// The place in `classes` of three squares that do not attack each other.
static inline int class_of(const struct triples *triples, spot a, spot b, spot c) {
    const int n = triples->n;
    return triples->class_at[triple_number(n, spot_difference(n, b, a), spot_difference(n, c, a))];
}
