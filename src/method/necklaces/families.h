// The keys of the patterns that a family of lines can have, and from them the weights of a case.
//
// Patterns of one size are sorted by key. So the Z that have any weight in a case are a prefix:
//
//     z:  | key less than Y's | key equal to Y's | greater: no weight |
//         0                ends[0]            ends[1]
#pragma once

#include "method/necklaces/necklaces.h"

enum { PATTERNS = 1 << MAX_HALF, PATTERN_PAD = 32 };

struct families {
    uint32_t key[PATTERNS];                   // by pattern
    uint16_t by_size[PATTERNS + PATTERN_PAD]; // and then by key
    uint32_t start[MAX_HALF + 2];             // of each size in by_size
};

// What a case's solutions weigh.
struct case_weights {
    unsigned images;    // the pairs of an X and a Y that it stands for
    const uint16_t *z;  // the sets of odd columns, as drawn above
    size_t ends[2];     // of those whose key is less than Y's, and of those that tie with it
    unsigned weight[2]; // the share of a cut solution, for a Z of each kind
};

uint32_t pattern_key(uint32_t set, int half, enum variant variant);

void list_families(struct families *families, const struct case_numbering *numbering);

// False if nothing in the case has any weight.
bool weigh_case(const struct families *families, int n, struct necklace_case pattern,
                struct case_weights *weights);
