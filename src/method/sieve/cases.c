// The cases of each k follow those of the k before. Among them, the level of the cut is the high
// digit, and the low digit numbers the top's columns as nth_subset does:
//
//   n = 6, k = 4, case 22 = 1 * 15 + 7      the second cut, level 3; the eighth of the 15 pairs
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/sieve/cases.h"

#include "base/subsets.h"
#include "formation/search.h"

#include <assert.h>

// The second plan swaps the rows in pairs, outward from the two on either side of the middle:
// 0 2 1 4 3 6 5 7 on eight rows, and 1 0 4 3 2 6 5 on seven. So a cut in a swapped pair starts the
// bottom in another row than in the first plan. Yet rows stay near their neighbours, so the tops
// and bottoms are hardly more, and turning the board over still reverses the levels.
static int row_of_level(int n, enum variant variant, int level) {
    if (variant == VARIANT_FIRST || 2 * level == n - 1)
        return level;
    if (2 * level > n - 1)
        return n - 1 - row_of_level(n, variant, n - 1 - level);
    const int outward = n / 2 - 1 - level;
    return outward == 0 ? n - 1 - level : outward % 2 == 0 ? level + 1 : level - (level > 0);
}

// Only rows with an open square change places. If each of them must hold a piece, the cut then
// still falls between two that are swapped.
static void order_rows(const struct problem *problem, struct sieve_plan *plan) {
    struct rules rules;
    work_out_rules(problem, &rules);
    int open_rows[SIEVE_MAX_N], count = 0;
    for (int row = 0; row < plan->n; row++) {
        plan->row[row] = row;
        if (!problem->given[row] && rules.usable[row])
            open_rows[count++] = row;
    }
    for (int i = 0; i < count; i++)
        plan->row[open_rows[i]] = open_rows[row_of_level(count, plan->variant, i)];
}

// One piece has no other rows to be parted from. The first plan groups it by column, as a top. The
// second takes it as a bottom, all in one case.
static bool is_lone_bottom(const struct sieve_plan *plan, int pieces) {
    return pieces == 1 && plan->variant == VARIANT_SECOND;
}

static int top_pieces(const struct sieve_plan *plan, int pieces) {
    return is_lone_bottom(plan, pieces) ? 0 : (pieces + 1) / 2;
}

static uint64_t column_sets(const struct sieve_plan *plan, int pieces) {
    return binomial(bit_count(plan->columns), top_pieces(plan, pieces));
}

void make_sieve_plan(const struct problem *problem, struct scheme scheme, struct sieve_plan *plan) {
    const int n = problem->n;
    assert(n <= SIEVE_MAX_N && entries_of(problem) <= SIEVE_MAX_N + 1);
    *plan = (struct sieve_plan){.n = n,
                                .variant = scheme.variant,
                                .symmetric = !scheme.marked,
                                .torus = problem->board == BOARD_TORUS,
                                .columns = low_bits(n),
                                .entries = entries_of(problem)};
    order_rows(problem, plan);
    int given = 0;
    for (int row = 0; row < n; row++) {
        plan->columns &= ~(uint32_t)problem->given[row];
        given += problem->given[row] != 0;
    }
    for (int entry = 0; entry < plan->entries; entry++) {
        const struct problem single = problem_of_entry(problem, entry);
        const int pieces = plan->pieces[entry] = single.pieces - given;
        const bool possible = pieces >= 0 && single.pieces <= n && !ruled_out_by_polya(&single);
        const uint64_t cuts = pieces < 2 ? 1 : (uint64_t)(n - pieces + 1);
        plan->first_case[entry + 1] =
            plan->first_case[entry] + (possible ? cuts * column_sets(plan, pieces) : 0);
    }
}

struct plan_size sieve_plan_size(const struct problem *problem, struct scheme scheme) {
    // A unit has 32 to 63 cases; or n times as many on the empty torus, where shifts leave 1 in n.
    enum { CASE_BITS = 5 };
    struct sieve_plan plan;
    make_sieve_plan(problem, scheme, &plan);
    const uint64_t cases = plan.first_case[plan.entries];
    const uint64_t unshifted = plan.symmetric && plan.torus ? cases / (uint64_t)plan.n : cases;
    int bits = 0;
    while (unshifted >> (CASE_BITS + 1 + bits))
        bits++;
    return (struct plan_size){cases ? cases : 1, bounded_unit_bits(bits), 1};
}

// The members of `columns` that `places` chooses, by their places among them.
static uint32_t choose_columns(uint32_t columns, uint32_t places) {
    uint32_t chosen = 0;
    for (; places; places >>= 1, columns &= columns - 1)
        chosen |= places & 1 ? columns & -columns : 0;
    return chosen;
}

// Of a set's images under the mirror, and on the torus the shifts, the first plan keeps the least
// and the second the greatest. It weighs as many as there are different images.
static unsigned column_weight(const struct sieve_plan *plan, uint32_t columns) {
    const int n = plan->n, shifts = plan->torus ? n : 1;
    unsigned unchanged = 0;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        uint32_t image = mirrored ? reversed_bits(columns, n) : columns;
        for (int shift = 0; shift < shifts; shift++) {
            if (plan->variant == VARIANT_FIRST ? image < columns : image > columns)
                return 0;
            unchanged += image == columns;
            image = image >> 1 | (image & 1) << (n - 1);
        }
    }
    assert(unchanged >= 1);
    return 2 * (unsigned)shifts / unchanged;
}

// Turning the board over takes the middle of a placement as far before the middle level as it was
// after it. That middle is the top's last piece if k is odd, and half way from there to the
// bottom's first if k is even. The later image is kept, since it has few bottoms and many tops.
unsigned level_weight(const struct sieve_plan *plan, const struct sieve_case *which, int top_end) {
    if (!plan->symmetric || !which->top_pieces)
        return 1;
    const int twice_middle =
        top_end + (which->top_pieces == which->bottom_pieces ? which->cut : top_end);
    return twice_middle > plan->n - 1 ? 2 : twice_middle == plan->n - 1;
}

bool open_sieve_case(const struct sieve_plan *plan, uint64_t index, struct sieve_case *found) {
    int entry = 0;
    while (entry < plan->entries && index >= plan->first_case[entry + 1])
        entry++;
    if (entry == plan->entries)
        return false; // the one case of a problem that has nothing to count
    const int pieces = plan->pieces[entry], top = top_pieces(plan, pieces);
    const uint64_t number = index - plan->first_case[entry], sets = column_sets(plan, pieces);
    const int cut = top == pieces ? plan->n : top + (int)(number / sets);
    *found = (struct sieve_case){.entry = entry,
                                 .top_pieces = top,
                                 .bottom_pieces = pieces - top,
                                 .cut = cut,
                                 .last_cut = is_lone_bottom(plan, pieces) ? plan->n - 1 : cut};
    if (!level_weight(plan, found, cut - 1))
        return false;
    found->top_columns =
        choose_columns(plan->columns, nth_subset(bit_count(plan->columns), top, number % sets));
    found->weight = plan->symmetric ? column_weight(plan, found->top_columns) : 1;
    return found->weight > 0;
}
