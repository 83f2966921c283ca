// Shared by the unit tests. Each file defines add_tests, and is linked into a program of its own.
#pragma once

#include "base/bits.h"
#include "base/u128.h"

#include <check.h>

void add_tests(TCase *tests);

// The sanitizers make kernels eight times slower, so they take a sample of a long loop, with its
// last and largest step.
#ifdef __SANITIZE_ADDRESS__
enum { LOOP_STRIDE = 7 };
#else
enum { LOOP_STRIDE = 1 };
#endif

#define ADD_LONG_LOOP(tests, test, first, end)                                                     \
    for (int at = (end); at > (first); at -= LOOP_STRIDE)                                          \
    tcase_add_loop_test(tests, test, at - 1, at)

#define ASSERT_COUNT(found, expected)                                                              \
    ck_assert_msg((found) == (expected), "%s is %s, not %s", #found, decimal(found).digits,        \
                  decimal(expected).digits)

// The peak resident size of this process, in bytes. Check forks each test, so it is the test's own.
// Under the sanitizers it is mostly theirs.
uint64_t peak_memory(void);

// The same stream on every run. SQMPI_TEST_SEED picks another.
struct random {
    uint64_t state;
};

struct random random_stream(int index);

static inline uint64_t random_bits(struct random *random) { return scramble(++random->state); }

static inline int random_below(struct random *random, int limit) {
    return (int)(random_bits(random) % (uint64_t)limit);
}

static inline u128 random_u128(struct random *random) {
    const u128 high = random_bits(random);
    return high << 64 | random_bits(random);
}
