// What the two counters of the colours method share: the numbering of its cases, and their scale.
#pragma once

#include "base/subsets.h"
#include "method/method.h"

enum {
    COLOURS_MAX_N = 32, // a row's even columns are a 16-bit mask
    TWELFTHS = 12,      // a solution's weight may be a third
    GREATEST_WEIGHT = 8 * TWELFTHS,
};

// A case's X: the rows whose queen stands in an even column. Released plans depend on this order.
static inline uint32_t rows_on_even_columns(int n, uint64_t index) {
    return nth_subset(n, (n + 1) / 2, index);
}

// The `rehearsal` of method.h.
uint64_t colours_rehearsal(struct problem *problem, struct scheme scheme);

extern const struct method colours_method;
extern const struct counter colours_tuned, colours_plain;
