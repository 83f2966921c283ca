// Shared by the two counters of the necklaces method: the numbering of its cases.
//
// Rows are bent into a ring, and so are columns. Blocked squares are squares of those rings.
#pragma once

#include "method/method.h"

enum {
    NECKLACES_MAX_N = 32, // a row's even columns are a 16-bit mask
    MAX_HALF = NECKLACES_MAX_N / 2,
    MAX_BRACELETS = 2250, // sets of 16 beads on a ring, up to turning and reflecting it
    WHOLE_WEIGHT = 48,    // four families, in twelfths, since three of them may tie
};

// A bracelet is a pattern of beads up to turning and reflecting. This has the least image of each.
// Those with k beads set begin at sets[start[k]].
struct bracelets {
    uint16_t sets[MAX_BRACELETS];
    uint32_t start[MAX_HALF + 2];
};

struct case_numbering {
    int n;
    enum variant variant;
    struct bracelets even_rows, even_columns; // the latter up to a complement too
    uint64_t start[MAX_HALF + 2];             // the first case in which Y has each size
};

// The rows, and the even columns, whose queens are light.
struct necklace_case {
    uint32_t x, y;
};

void number_cases(struct case_numbering *numbering, int n, enum variant variant);

static inline uint64_t case_count(const struct case_numbering *numbering) {
    return numbering->start[numbering->n / 2 + 1];
}

// False if the case is an image of another, which stands for it.
bool find_case(const struct case_numbering *numbering, uint64_t index, struct necklace_case *found);

// Turns a ring towards its low bits, so that bead `by` becomes bead 0, for 0 <= by <= width <= 32.
static inline uint32_t turned(uint32_t beads, int by, int width) {
    return (uint32_t)(((uint64_t)beads << width | beads) >> by) & low_bits(width);
}

// Bead i changes places with bead -i.
static inline uint32_t reflected(uint32_t beads, int width) {
    return turned(reversed_bits(beads, width), width - 1, width);
}

extern const struct method necklaces_method;
extern const struct counter necklaces_tuned, necklaces_plain;
