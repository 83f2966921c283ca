// What the two counters of the colours method share: the numbering of its cases, and their scale.
#pragma once

#include "base/subsets.h"
#include "method/method.h"

enum {
    COLOURS_MAX_N = 32, // a row's even columns are a 16-bit mask
    TWELFTHS = 12,      // a solution's weight may be a third
    GREATEST_WEIGHT = 8 * TWELFTHS,
};

// As sets of rows or of columns.
#define EVEN_LINES UINT32_C(0x55555555)
#define ODD_LINES UINT32_C(0xAAAAAAAA)

static inline uint64_t colours_case_count(int n) { return binomial(n, (n + 1) / 2); }

// A case's X: the rows whose queen stands in an even column. Released plans depend on this order.
static inline uint32_t rows_on_even_columns(int n, uint64_t index) {
    return nth_subset(n, (n + 1) / 2, index);
}

// Whether the plan is a marked board's second, whose case i has the solutions with
// X number i + step_to_x(Y); X number 0 follows the last.
static inline bool is_staggered(struct scheme scheme) {
    return scheme.marked && scheme.variant == VARIANT_SECOND;
}

// 0 or 1. Plans depend on it.
static inline uint64_t step_to_x(uint32_t y) { return scramble(y) & 1; }

// The image of the problem whose solutions the cases share out. It is the problem itself unless the
// scheme is for a marked board.
struct problem colours_board(const struct problem *problem, struct scheme scheme);

// The `rehearsal` of method.h.
uint64_t colours_rehearsal(struct problem *problem, struct scheme scheme);

extern const struct method colours_method;
extern const struct counter colours_tuned, colours_plain;
