// What the turns method and its hot loop hand each other.
//
// A solution that a map keeps is a union of the map's orbits. Every orbit has a square in the first
// few rows, the *lead rows*, so only those are searched: the top half for a turn, and for a shift
// by d rows the first gcd(d, n).
#pragma once

#include "problem/problem.h"

#include <stdatomic.h>

enum { MOST_LEAD_ROWS = (MAX_N + 1) / 2 };

// What placing a square's whole orbit does to the lead rows.
struct orbit {
    uint32_t rows;                     // a bit for each that it has a piece in
    uint8_t column[MOST_LEAD_ROWS];    // of that piece; 0 in the other rows
    uint64_t attacked[MOST_LEAD_ROWS]; // a bit for each column that it attacks or takes
};

struct orbit_table {
    int lead_rows;
    uint64_t usable[MOST_LEAD_ROWS]; // the squares whose orbit does not attack itself
    struct orbit of[MOST_LEAD_ROWS][MAX_N];
};

// The lead rows that have no piece yet, in any order, and their open squares.
struct rows_left {
    int count;
    uint8_t row[MOST_LEAD_ROWS];
    uint64_t open[MOST_LEAD_ROWS];
};

// The number of ways to fill those rows with orbits. A step adds MAX_N at most, so it would take
// decades to pass 64 bits. Once `cancel` is set it returns soon, with a meaningless number.
typedef uint64_t search_orbits_fn(const struct orbit_table *table, const struct rows_left *left,
                                  const atomic_bool *cancel);

struct turns_loops {
    search_orbits_fn *search_orbits;
};
