// The conflict statistics of many whole solutions on an odd board at once, one to a lane. Walking
// each path of conflicts would branch differently in every lane, so all paths advance together, as
// bitsets of wrapped diagonals.
#pragma once

#include "formation/conflicts.h"
#include "method/colours/loops/placement_lanes.h"

// Each queen's wrapped diagonal and antidiagonal, as one bit each.
struct wrapped_queens {
    uint32_t by_column[COLOUR_MAX_ROWS][2][16];     // by queen, direction, and her j
    uint32_t lines[COLOUR_MAX_ROWS][2][CHUNK_ROOM]; // by queen, direction, and solution
};

struct conflict_lanes {
    uint32_t engaged[CHUNK_ROOM], components[CHUNK_ROOM], largest[CHUNK_ROOM];
};

ALWAYS_INLINE vec is_nonzero(vec v) { return vec_equal(v, vec_splat(0)) + 1; }

ALWAYS_INLINE vec count_bits(const vec lines[2]) {
    vec sum = vec_byte_popcounts(lines[0]) + vec_byte_popcounts(lines[1]);
    sum += sum >> 8;
    return (sum + (sum >> 16)) & 0xFF;
}

// For an odd board. The first `split` queens are of one colour. Every conflict joins two colours,
// so each path has a direction: it enters the first colour's queens by their diagonal, and the
// other's by their antidiagonal. Each round moves every conflict one queen along, and keeps those
// that are conflicts still.
ALWAYS_INLINE void measure_odd_vector(const struct wrapped_queens *queens, int split, int count,
                                      size_t at, struct conflict_lanes *out) {
    const int bounds[] = {0, split, count};
    vec used[2][2] = {{(vec){0}}};
    for (int colour = 0; colour < 2; colour++)
        for (int q = bounds[colour]; q < bounds[colour + 1]; q++)
            for (int way = 0; way < 2; way++)
                used[colour][way] |= vec_load(queens->lines[q][way] + at);
    const vec shared[] = {used[0][0] & used[1][0], used[0][1] & used[1][1]};
    const vec conflicts = count_bits(shared);
    vec ends[] = {shared[0], shared[1]}, largest = vec_splat(1), components = conflicts;
    for (int round = 0; round < count && vec_meeting(ends[0] | ends[1], vec_splat(UINT32_MAX));
         round++) {
        largest += is_nonzero(ends[0] | ends[1]);
        vec next[2] = {(vec){0}};
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++)
#pragma GCC unroll 4
            for (int q = bounds[way]; q < bounds[way + 1]; q++)
                next[!way] = vec_or_if_meeting(next[!way], vec_load(queens->lines[q][!way] + at),
                                               ends[way], vec_load(queens->lines[q][way] + at));
        ends[0] = next[0] & shared[0];
        ends[1] = next[1] & shared[1];
        if (round == 0)
            components -= count_bits(ends);
    }
    vec_store(out->engaged + at, conflicts + components);
    vec_store(out->components + at, components);
    vec_store(out->largest + at, largest);
}

// The smaller colour's queens are numbered first.
static inline void describe_lines(const struct colour_pairing *pairing,
                                  struct wrapped_queens *out) {
    const int n = pairing->n;
    for (int colour = SMALL, q = 0; colour <= LARGE; colour++)
        for (int r = 0; r < pairing->rows[colour]->count; r++, q++)
            for (int way = 0; way < 2; way++) {
                const int row = pairing->rows[colour]->row[r];
                const int first = pairing->rows[colour]->parity[r] + (way ? row : n - 1 - row);
                for (int j = 0; j < 16; j++) {
                    const int line = first + 2 * j;
                    out->by_column[q][way][j] = bit_at((line < n ? line : line - n) & 31);
                }
            }
}

// Fills in the lines of a colour's queens, from place `first` on.
static inline void wrap_queens(const struct colour_pairing *pairing, int colour,
                               const word_array *restrict packed, size_t lanes,
                               struct wrapped_queens *restrict out, int first) {
    const int known_as = colour == SMALL ? 0 : pairing->rows[SMALL]->count;
    const int count = pairing->rows[colour]->count;
    for (size_t at = 0; at < lanes; at += LANES)
#pragma GCC unroll 8
        for (int r = 0; r < count; r++)
            for (int way = 0; way < 2; way++)
                vec_store(out->lines[first + r][way] + at,
                          pick_by_queen(out->by_column[known_as + r][way], packed, r, at));
}
