// The conflict statistics of one colour on an even board, where wrapping keeps a square's colour.
// A colour has 16 wrapped diagonals at most, so its placements take 16-bit lanes.
//
// A wrapped diagonal is two ordinary ones, so it holds two queens at most. A queen thus has at most
// one conflict in each direction, and the conflicts form paths. The longest is found by peeling:
// each round removes the ends of every path, so a path of s queens has a queen left in
// ceil(s / 2) rounds, and a conflict left in floor(s / 2).
#pragma once

#include "formation/conflicts.h"
#include "method/colours/loops/placement_lanes.h"

// Rotates the bit of a row's queen to its wrapped diagonal: the low half of one product and the
// high half of the other.
struct rotation {
    shorts up, around;
};

struct colour_lines {
    int rows;
    shorts all;
    struct rotation rotations[COLOUR_MAX_ROWS][2]; // for the diagonal, and the antidiagonal
};

typedef uint16_t short_array[CHUNK + 32];

static inline void describe_colour(const struct colour_rows *rows, int n,
                                   struct colour_lines *out) {
    out->rows = rows->count;
    out->all = shorts_splat((uint16_t)low_bits(n / 2));
    for (int r = 0; r < rows->count; r++)
        for (int way = 0; way < 2; way++) {
            const int first = rows->parity[r] + (way ? rows->row[r] : n - 1 - rows->row[r]);
            const int by = first % n / 2;
            out->rotations[r][way] =
                (struct rotation){shorts_splat((uint16_t)bit_at(by)),
                                  shorts_splat((uint16_t)bit_at(16 - n / 2 + by))};
        }
}

// Bitsets of the wrapped diagonals [0] and antidiagonals [1] that hold a queen, and that hold two.
struct line_use {
    shorts once[2], twice[2];
};

ALWAYS_INLINE void use_lines(struct line_use *use, const shorts lines[2]) {
    for (int way = 0; way < 2; way++) {
        use->twice[way] |= use->once[way] & lines[way];
        use->once[way] |= lines[way];
    }
}

ALWAYS_INLINE shorts one_if_any(shorts v) { return shorts_min(v, shorts_splat(1)); }

// What a round adds to the size of the longest path: 1 if a queen is left, and 1 if a conflict is.
ALWAYS_INLINE shorts worth_of_round(const struct line_use *use) {
    return (shorts)(one_if_any(use->once[0]) + one_if_any(use->twice[0] | use->twice[1]));
}

// Clears the lines of the queens that lack a conflict in either direction, and returns what the
// others use. Counts the queens that have no conflict, and those that have one.
ALWAYS_INLINE struct line_use peel(shorts (*lines)[2], int rows, struct line_use use, shorts *lone,
                                   shorts *ends) {
    struct line_use next = {0};
    for (int r = 0; r < rows; r++) {
        const shorts free[] = {shorts_is_zero(lines[r][0] & use.twice[0]),
                               shorts_is_zero(lines[r][1] & use.twice[1])};
        *lone = (shorts)(*lone - (free[0] & free[1]));
        *ends = (shorts)(*ends - (free[0] ^ free[1]));
        for (int way = 0; way < 2; way++)
            lines[r][way] &= (shorts) ~(free[0] | free[1]);
        use_lines(&next, lines[r]);
    }
    return next;
}

// Measures the placements from `at` of `packed`, into place `to` of each statistic's array.
ALWAYS_INLINE void measure_colour(const struct colour_lines *colour, const uint16_t *const *packed,
                                  size_t at, short_array *out, size_t to) {
    const int rows = colour->rows;
    shorts lines[COLOUR_MAX_ROWS][2], field_bits = {0};
    struct line_use use = {0};
    for (int r = 0; r < rows; r++, field_bits >>= 4) {
        if (r % ROWS_PER_FIELD == 0)
            field_bits = shorts_load(packed[r / ROWS_PER_FIELD] + at);
        const shorts queen = shorts_bit_at(field_bits & 15);
        for (int way = 0; way < 2; way++)
            lines[r][way] =
                (shorts_low_product(queen, colour->rotations[r][way].up) & colour->all) |
                shorts_high_product(queen, colour->rotations[r][way].around);
        use_lines(&use, lines[r]);
    }
    shorts lone = {0}, ends = {0}, ignored = {0}, largest = worth_of_round(&use);
    use = peel(lines, rows, use, &lone, &ends);
    for (int round = 0; round < rows / 2; round++) {
        largest = (shorts)(largest + worth_of_round(&use));
        if (!shorts_nonzero(shorts_min(use.twice[0], use.twice[1])).count)
            break; // no queen has two conflicts left
        use = peel(lines, rows, use, &ignored, &ignored);
    }
    const shorts engaged = (shorts)(shorts_splat((uint16_t)rows) - lone), components = ends >> 1;
    shorts_store(out[STATISTIC_CONFLICTS] + to, (shorts)(engaged - components));
    shorts_store(out[STATISTIC_ENGAGED] + to, engaged);
    shorts_store(out[STATISTIC_COMPONENTS] + to, components);
    shorts_store(out[STATISTIC_LARGEST] + to, largest);
}
