// The table of --stats, for jobs larger than a test could start; and the advice on launchers.
#include "cli/statistics.h"
#include "cluster/flavour.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { RANKS = 4096, UNITS = 100, SECONDS = 10 };

// Every rank is busy for 9 of the 10 seconds. The caller frees both the ranks and the table.
static struct run_statistics even_run(int ranks, int on_host, struct rank_statistics **all) {
    *all = calloc((size_t)ranks, sizeof **all);
    ck_assert_ptr_nonnull(*all);
    for (int rank = 0; rank < ranks; rank++) {
        (*all)[rank] = (struct rank_statistics){{""}, {"avx2"}, 1, UNITS, 9};
        APPEND((*all)[rank].host.text, "node%d", rank / on_host);
    }
    return (struct run_statistics){*all, ranks, {ranks, ranks, NULL, SECONDS, 9.0 * ranks}};
}

static char *table_of(const struct run_statistics *run) {
    char *text;
    size_t length;
    FILE *const stream = open_memstream(&text, &length);
    ck_assert(stream && write_statistics(stream, run) && fclose(stream) == 0);
    return text;
}

static int lines_in(const char *text) {
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "%s lacks %s", text, part)

START_TEST(thousands_of_ranks_fit_a_screen_and_the_slow_ones_are_named) {
    struct rank_statistics *ranks;
    const struct run_statistics run = even_run(RANKS, _i ? 1 : 256, &ranks);
    for (int rank = 1000; rank < 1010; rank++)
        ranks[rank].units = (uint64_t)rank - 970;
    char *const table = table_of(&run);
    ck_assert_int_eq(lines_in(table), 1 + (_i ? 32 : 16) + 5 + 1);
    ASSERT_HAS(table, _i ? " 4065  (4065 faster hosts)  avx2" : "  256  node15  avx2 ");
    ASSERT_HAS(table, "did 30% of what others with its kernel did; its CPU was slower");
    ASSERT_HAS(table, "slow: rank 1003 on ");
    ASSERT_HAS(table, "slow: and 6 more ranks\nefficiency 90.0%");
    free(table);
    free(ranks);
}
END_TEST

START_TEST(a_rank_is_slow_only_beside_its_like_and_on_enough_units) {
    struct rank_statistics *ranks;
    const struct run_statistics run = even_run(2, 2, &ranks);
    ranks[1].units = 10;
    ranks[1].core_seconds = 1;
    if (_i == 1)
        ranks[1].kernel = (struct short_text){"portable"};
    if (_i == 2)
        ranks[0].units = 30;
    char *const table = table_of(&run);
    ck_assert_int_eq(strstr(table, "slow: rank 1 on node0 did 10%") != NULL, _i == 0);
    ck_assert_int_eq(strstr(table, "slow: ") && strstr(table, "shared its core"), _i == 0);
    ASSERT_HAS(table, " 1.00           10   10.0%       9.00\n");
    free(table);
    free(ranks);
}
END_TEST

START_TEST(the_advice_is_not_just_the_command_that_failed) {
    const struct flavour mpi = {"Some MPI", "pmi2", _i ? " with X set" : "", "mpirun", false};
    struct error error = {0};
    advise_launcher(&mpi, "srun", &error);
    ASSERT_HAS(error.message, _i ? "`srun --mpi=pmi2` with X set" : "If that is what failed");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, thousands_of_ranks_fit_a_screen_and_the_slow_ones_are_named, 0, 2);
    tcase_add_loop_test(tests, a_rank_is_slow_only_beside_its_like_and_on_enough_units, 0, 3);
    tcase_add_loop_test(tests, the_advice_is_not_just_the_command_that_failed, 0, 2);
}
