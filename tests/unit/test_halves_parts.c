// A list of halves that is too long for a worker's memory is made in parts.
#include "method/halves/halves.h"
#include "method/halves/loops/loops.h"
#include "oracle.h"

#include <stdlib.h>
#include <string.h>

LOOP_TABLES(halves_loops);

// What does not depend on the order of the halves, or on how they are cut into parts.
struct summary {
    uint64_t halves, tied, checksum;
};

static struct summary list_in_parts(const struct kernel *kernel, size_t part_size, int *parts) {
    enum { N = 22, MOST_OF_A_BATCH = 128 * 720 };
    const atomic_bool never = false;
    struct halves_workspace workspace = {.format = {.shift = 8, .width = N - 1}, .cancel = &never};
    ck_assert(order_tables_build(&workspace.tables, SUPERQUEEN));
    struct half_request request = {.rows = N / 2,
                                   .piece = SUPERQUEEN,
                                   .columns = 0x333266,
                                   .keyed = true,
                                   .key_limit = 0x2CC,
                                   .part_size = part_size};
    memset(request.allowed, 0xFF, sizeof request.allowed);
    struct half_list all = {0}, tied = {0};
    struct summary summary = {0};
    *parts = 0;
    do {
        ck_assert(
            halves_loops_by_kernel[kernel->id]->list_halves(&workspace, &request, &all, &tied));
        ck_assert(all.size <= part_size + MOST_OF_A_BATCH);
        summary.halves += all.size;
        summary.tied += tied.size;
        for (size_t i = 0; i < all.size; i++)
            summary.checksum += scramble(((const uint64_t *)all.words.data)[i]);
        ck_assert(++*parts < 1000);
    } while ((request.first_batch = all.next_batch));
    buffer_free(&all.words);
    buffer_free(&tied.words);
    free(workspace.tables.legal);
    free(workspace.lister);
    return summary;
}

START_TEST(the_parts_of_a_list_make_up_the_whole) {
    for (int k = 0, parts; available_kernel(k); k++) {
        const struct summary whole = list_in_parts(available_kernel(k), INT32_MAX, &parts);
        ck_assert(parts == 1 && whole.tied > 0);
        const struct summary cut = list_in_parts(available_kernel(k), _i ? 5000 : 0, &parts);
        ck_assert(parts > 3 && memcmp(&whole, &cut, sizeof cut) == 0);
    }
}
END_TEST

START_TEST(up_to_29_superqueens_need_under_a_gibibyte) {
    struct problem problem = usual_problem(_i / 2, SUPERQUEEN);
    problem.blocked[0] = (uint64_t)_i % 2;
    ck_assert_uint_lt(halves_tuned.memory_needed(&problem), 800 << 20);
}
END_TEST

#ifndef __SANITIZE_ADDRESS__
// Cases with the longest lists that a search found: 102 million top halves at n = 28, and 172
// million bottom halves at 29. The other half is thinned, so that the join is quick. The released
// tuned counter, which made each list whole, gave the tallies.
static const struct long_case {
    int n;
    uint64_t index;
    bool thin_bottom;
    uint64_t percent_blocked, tally;
} longest[] = {{28, 7454377, true, 65, 5312}, {29, 32662222, false, 52, 54376}};

START_TEST(the_longest_lists_keep_to_their_share_of_the_estimate) {
    const struct long_case pin = longest[_i];
    const int n = pin.n, h = n / 2, first_row = pin.thin_bottom ? n - h : 0;
    struct problem problem = usual_problem(n, SUPERQUEEN);
    const uint64_t estimate = halves_tuned.memory_needed(&problem), before = peak_memory();
    for (int square = first_row * n; square < (first_row + h) * n; square++)
        if (scramble((uint64_t)square) % 100 < pin.percent_blocked)
            problem.blocked[square / n] |= bit_at_64(square % n);
    if (n % 2)
        problem.blocked[h] = low_bits(n) ^ bit_at(8);
    const atomic_bool never = false;
    struct error error;
    void *const state = halves_tuned.create(
        &(struct counter_setup){.problem = &problem,
                                .cancel = &never,
                                .scheme = {&halves_method, 1, VARIANT_FIRST, false},
                                .kernel = choose_kernel(ISA_AUTO, &error)});
    ck_assert_ptr_nonnull(state);
    u128 tally = 0;
    ck_assert(halves_tuned.add_case(state, pin.index, &tally));
    halves_tuned.destroy(state);
    ASSERT_COUNT(tally, pin.tally);
    // At 28, one of two lists is full. At 29, two of three may be.
    ck_assert_uint_le(peak_memory() - before, estimate / 100 * (n % 2 ? 68 : 52));
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, up_to_29_superqueens_need_under_a_gibibyte, 2 * 26, 2 * 30);
    tcase_add_loop_test(tests, the_parts_of_a_list_make_up_the_whole, 0, 2);
#ifndef __SANITIZE_ADDRESS__
    tcase_add_loop_test(tests, the_longest_lists_keep_to_their_share_of_the_estimate, 0, 2);
#endif
}
