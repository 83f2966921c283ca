// The necklaces method: the problems that it is good for. docs/methods/necklaces.md has the rest.
#include "method/colour_search/rows.h"
#include "method/necklaces/families.h"
#include "method/scatter.h"

static const struct ability abilities[] = {
    {ASKS_COUNT | ON_USUAL_BOARD | OF_QUEENS | EVEN_N, NECKLACES_MAX_N},
    {0},
};

static int merit(const struct problem *problem) {
    enum { SMALLEST_WORTH_SHARING = 16 }; // below it either method takes some milliseconds
    return problem->n >= SMALLEST_WORTH_SHARING ? MERIT_FASTEST : MERIT_SLOW;
}

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    const int n = problem->n;
    struct case_numbering numbering;
    number_cases(&numbering, n, scheme.variant);
    return (struct plan_size){case_count(&numbering), bounded_unit_bits(3 * n / 2 - 22),
                              (unsigned)(WHOLE_WEIGHT / 4 * n * n)};
}

static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    (void)problem;
    return thorough ? (struct known_answers){14, 20} : (struct known_answers){10, 16};
}

// Whether the colours are as equal as they can be, and Y's key is greater than those of the rows.
static bool is_typical(struct necklace_case pattern, int half, enum variant variant) {
    const uint32_t limit = pattern_key(pattern.y, half, variant);
    return bit_count(pattern.y) == half / 2 &&
           pattern_key(every_other_bit(pattern.x), half, variant) < limit &&
           pattern_key(every_other_bit(pattern.x >> 1), half, variant) < limit;
}

static uint64_t rehearsal(struct problem *problem, struct scheme scheme) {
    const int n = problem->n;
    struct case_numbering numbering;
    number_cases(&numbering, n, scheme.variant);
    // The plain counter searches n^2 boards, so more is blocked than in the rehearsal of colours.
    scatter_blocks(problem, n < 22 ? 100 : 90 - 7 * (n - 22) / 2);
    for (uint64_t draw = 1;; draw++) {
        const uint64_t index = scramble(draw) % case_count(&numbering);
        struct necklace_case pattern;
        if (find_case(&numbering, index, &pattern) && is_typical(pattern, n / 2, scheme.variant))
            return index;
    }
}

const struct method necklaces_method = {
    .name = "necklaces",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 4,
    .uses_kernel = true,
    .abilities = abilities,
    .merit = merit,
    .size = size,
    .known_answers = known_answers,
    .rehearsal = rehearsal,
    .tuned = &necklaces_tuned,
    .plain = &necklaces_plain,
};
