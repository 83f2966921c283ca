#include "support.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>

struct random random_stream(int index) {
    const char *const seed = getenv("SQMPI_TEST_SEED");
    return (struct random){
        scramble((seed ? (uint64_t)strtoull(seed, NULL, 10) << 32 : 0) + (uint64_t)index)};
}

uint64_t peak_memory(void) {
    // Meson has malloc fill what it hands out, which would touch room that is never used.
    (void)mallopt(M_PERTURB, 0);
    struct rusage usage;
    ck_assert(getrusage(RUSAGE_SELF, &usage) == 0);
    return (uint64_t)usage.ru_maxrss << 10; // Linux gives it in KiB
}

int main(int argc, char **argv) {
    (void)argc;
    Suite *const suite = suite_create(argv[0]);
    TCase *const tests = tcase_create("all");
    tcase_set_timeout(tests, 600);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *const runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
