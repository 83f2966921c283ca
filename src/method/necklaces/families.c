// The tuned counter's keys and weights. docs/methods/necklaces.md states them and proves them.
#include "method/necklaces/families.h"

#include "base/subsets.h"
#include "method/colour_search/rows.h"

#include <stdlib.h>
#include <string.h>

// A key is a pattern's number of images, above its least image or, in the second plan, that image's
// complement. So symmetric patterns are seldom Y, where they would repeat work.
enum { IMAGES_SHIFT = MAX_HALF };

// Bit 0 of `image` reflects the pattern, bit 1 complements it, and the rest says how far to turn
// it.
static uint32_t image_of_pattern(uint32_t set, int image, int half) {
    const uint32_t beads = image & 1 ? reflected(set, half) : set;
    return turned(image & 2 ? beads ^ low_bits(half) : beads, image / 4, half);
}

uint32_t pattern_key(uint32_t set, int half, enum variant variant) {
    uint32_t least = set, same = 1;
    for (int image = 1; image < 4 * half; image++) {
        const uint32_t other = image_of_pattern(set, image, half);
        least = other < least ? other : least;
        same += other == set;
    }
    return 4 * (uint32_t)half / same << IMAGES_SHIFT |
           (variant == VARIANT_SECOND ? least ^ low_bits(half) : least);
}

static int by_value(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void list_families(struct families *families, const struct case_numbering *numbering) {
    const int half = numbering->n / 2;
    const uint32_t classes = numbering->even_columns.start[half + 1];
    uint32_t keys[MAX_BRACELETS], next[MAX_HALF + 1];
    for (uint32_t i = 0; i < classes; i++)
        keys[i] = pattern_key(numbering->even_columns.sets[i], half, numbering->variant);
    qsort(keys, classes, sizeof *keys, by_value);
    families->start[0] = 0;
    for (int size = 0; size <= half; size++) {
        next[size] = families->start[size];
        families->start[size + 1] = next[size] + (uint32_t)binomial(half, size);
    }
    memset(families->key, 0, sizeof *families->key << half);
    for (uint32_t i = 0; i < classes; i++)
        for (int image = 0; image < 4 * half; image++) {
            const uint32_t set = image_of_pattern(keys[i] & low_bits(half), image, half);
            if (!families->key[set])
                families->by_size[next[bit_count(set)]++] = (uint16_t)set;
            families->key[set] = keys[i];
        }
}

// How many different X come of turning this one by two rows at a time, and reflecting it.
static unsigned count_row_images(uint32_t x, int n) {
    const uint32_t mirror = reflected(x, n);
    unsigned same = 1 + (mirror == x);
    for (int by = 2; by < n; by += 2)
        same += (unsigned)(turned(x, by, n) == x) + (turned(mirror, by, n) == x);
    return (unsigned)n / same;
}

bool weigh_case(const struct families *families, int n, struct necklace_case pattern,
                struct case_weights *weights) {
    const uint32_t *const key = families->key, limit = key[pattern.y];
    const uint32_t even_rows = key[every_other_bit(pattern.x)];
    const uint32_t odd_rows = key[every_other_bit(pattern.x >> 1)];
    if (even_rows > limit || odd_rows > limit)
        return false;
    const unsigned ties = 1U + (even_rows == limit) + (odd_rows == limit);
    const uint32_t *const start = families->start + bit_count(pattern.y);
    *weights = (struct case_weights){
        .images = count_row_images(pattern.x, n) * (limit >> IMAGES_SHIFT),
        .z = families->by_size + start[0],
        .weight = {WHOLE_WEIGHT / ties, WHOLE_WEIGHT / (ties + 1)},
    };
    for (uint32_t i = 0; i < start[1] - start[0] && key[weights->z[i]] <= limit; i++) {
        weights->ends[0] += key[weights->z[i]] < limit;
        weights->ends[1]++;
    }
    return true;
}
