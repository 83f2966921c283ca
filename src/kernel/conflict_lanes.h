// The conflict statistics of many placements at once, one to a lane.
//
// A wrapped diagonal is two ordinary ones, so it holds two queens at most. A queen thus has at most
// one conflict in each direction, and the conflicts form paths. The longest is found by peeling:
// each round removes the ends of every path, so a path of s queens has a queen left in
// ceil(s / 2) rounds, and a conflict left in floor(s / 2).
#pragma once

#include "kernel/colours.h"
#include "kernel/vector.h"

enum { CHUNK = 256, CHUNK_ROOM = CHUNK + 16 };

// Each queen's wrapped diagonal and antidiagonal, as one bit each.
struct wrapped_queens {
    uint32_t lines[COLOUR_MAX_ROWS][2][CHUNK_ROOM];
};

struct conflict_lanes {
    uint32_t engaged[CHUNK_ROOM], components[CHUNK_ROOM], largest[CHUNK_ROOM];
};

struct line_use {
    vec once[2], twice[2];
};

ALWAYS_INLINE void use_lines(struct line_use *use, vec diagonal, vec antidiagonal) {
    use->twice[0] |= use->once[0] & diagonal;
    use->twice[1] |= use->once[1] & antidiagonal;
    use->once[0] |= diagonal;
    use->once[1] |= antidiagonal;
}

ALWAYS_INLINE vec is_nonzero(vec v) { return vec_equal(v, vec_splat(0)) + 1; }

ALWAYS_INLINE void measure_vector(const struct wrapped_queens *queens, int count, size_t at,
                                  struct conflict_lanes *out) {
    vec inner[COLOUR_MAX_ROWS][2]; // the lines of the queens not yet peeled; else zero
    struct line_use use = {0}, next = {0};
    for (int q = 0; q < count; q++)
        use_lines(&use, vec_load(queens->lines[q][0] + at), vec_load(queens->lines[q][1] + at));
    vec engaged = vec_splat((uint32_t)count), ends = {0};
    for (int q = 0; q < count; q++) {
        const vec diagonal = vec_load(queens->lines[q][0] + at) & use.twice[0];
        const vec antidiagonal = vec_load(queens->lines[q][1] + at) & use.twice[1];
        const vec free[] = {vec_equal(diagonal, vec_splat(0)),
                            vec_equal(antidiagonal, vec_splat(0))};
        engaged += free[0] & free[1];
        ends -= free[0] ^ free[1];
        inner[q][0] = diagonal & ~free[1];
        inner[q][1] = antidiagonal & ~free[0];
        use_lines(&next, inner[q][0], inner[q][1]);
    }
    vec largest = is_nonzero(use.once[0]) + is_nonzero(use.twice[0] | use.twice[1]);
    for (int round = 0; round < count / 2; round++) {
        use = next;
        next = (struct line_use){0};
        largest += is_nonzero(use.once[0]) + is_nonzero(use.twice[0] | use.twice[1]);
        if (!vec_meeting(vec_splat(UINT32_MAX),
                         is_nonzero(use.twice[0]) & is_nonzero(use.twice[1])))
            break; // no queen has two conflicts left
        for (int q = 0; q < count; q++) {
            const vec diagonal = inner[q][0] & use.twice[0],
                      antidiagonal = inner[q][1] & use.twice[1];
            inner[q][0] = diagonal & ~vec_equal(antidiagonal, vec_splat(0));
            inner[q][1] = antidiagonal & ~vec_equal(diagonal, vec_splat(0));
            use_lines(&next, inner[q][0], inner[q][1]);
        }
    }
    vec_store(out->engaged + at, engaged);
    vec_store(out->components + at, ends >> 1);
    vec_store(out->largest + at, largest);
}

static inline void measure_conflicts(const struct wrapped_queens *queens, int count, size_t lanes,
                                     struct conflict_lanes *out) {
    for (size_t at = 0; at < lanes; at += LANES)
        measure_vector(queens, count, at, out);
}

ALWAYS_INLINE uint32_t path_entry(const struct placement_list *list, int row, size_t at) {
    const uint16_t *const path = list->paths[row / ROWS_PER_PATH].data;
    return (uint32_t)path[at] >> row % ROWS_PER_PATH * 4 & 15;
}

// Written for the compiler to vectorise.
static inline void wrap_queens(int n, const struct colour_rows *rows,
                               const struct placement_list *list, size_t from, size_t count,
                               struct wrapped_queens *restrict out) {
    const uint32_t size = (uint32_t)n;
    for (int r = 0; r < rows->count; r++) {
        const uint32_t row = (uint32_t)rows->row[r], parity = (uint32_t)rows->parity[r];
        for (size_t i = 0; i < count; i++) {
            const uint32_t column = 2 * path_entry(list, r, from + i) + parity;
            const uint32_t difference = column + size - row, sum = column + row;
            out->lines[r][0][i] = 1U << (difference < size ? difference : difference - size);
            out->lines[r][1][i] = 1U << (sum < size ? sum : sum - size);
        }
    }
}
