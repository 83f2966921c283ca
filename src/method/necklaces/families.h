// The patterns that a family of lines can have, in the order of their keys.
#pragma once

#include "method/necklaces/necklaces.h"

enum { PATTERNS = 1 << MAX_HALF, PATTERN_PAD = 32 };

struct families {
    uint32_t key[PATTERNS];
    uint16_t by_size[PATTERNS + PATTERN_PAD]; // and then by key
    uint32_t start[MAX_HALF + 2];
};

// What a case's solutions weigh.
struct case_weights {
    unsigned images;    // the pairs of an X and a Y that it stands for
    const uint16_t *z;  // those with any weight
    size_t ends[2];     // of those whose key is less than Y's, and of those that tie with it
    unsigned weight[2]; // of both kinds
};

uint32_t pattern_key(uint32_t set, int half, enum variant variant);

void list_families(struct families *families, const struct case_numbering *numbering);

// False if nothing in the case has any weight.
bool weigh_case(const struct families *families, int n, struct necklace_case pattern,
                struct case_weights *weights);
