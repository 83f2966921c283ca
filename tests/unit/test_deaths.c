// The master and a worker, on a link that tells of deaths as Open MPI 5's ULFM does.
#include "support.h"

#include "run/run.h"
#include "run/worker.h"

#include <math.h>
#include <string.h>

// Rank 1 joins or not, counts nothing, and dies.
struct doomed {
    bool joins;
    uint64_t job;
    bool joined, dead;
    size_t units_taken, units_after_death;
    int warnings;
};

static bool send_to_doomed(void *channel, const struct message *message, struct error *error) {
    (void)error;
    struct doomed *const rank = channel;
    if (message->tag == TAG_JOB)
        rank->job = message->job;
    if (message->tag == TAG_UNITS)
        *(rank->dead ? &rank->units_after_death : &rank->units_taken) += message->length;
    return true;
}

static bool hear_doomed(void *channel, struct message *message, struct error *error) {
    (void)error;
    struct doomed *const rank = channel;
    *message = (struct message){.tag = rank->dead ? TAG_NONE : TAG_DEAD, .peer = 1};
    if (rank->joins && !rank->joined) {
        pack_ready(4, &(struct phrase){"host=far kernel=portable commit=0"}, message);
        message->peer = 1;
        message->job = rank->job;
        rank->joined = true;
    } else {
        rank->dead = true;
    }
    return true;
}

static void note_warning(void *context, enum urgency urgency, const char *text) {
    ((struct doomed *)context)->warnings += urgency == WARNING && strstr(text, "rank 1 has died");
}

static void ignore_progress(void *context, size_t done, size_t total) {
    (void)context, (void)done, (void)total;
}

START_TEST(a_dead_workers_units_go_to_others) {
    struct doomed rank = {.joins = _i & 1};
    const struct reporter reporter = {&rank, note_warning, ignore_progress};
    struct link link = {.ranks = 2,
                        .ranks_on_node = 1,
                        .reporter = &reporter,
                        .channel = &rank,
                        .send = send_to_doomed,
                        .receive = hear_doomed};
    // An audit wants a second host, and must do without.
    const struct run_request request = {.problem = usual_problem(13, SUPERQUEEN),
                                        .threads = 1,
                                        .shard = EVERY_UNIT,
                                        .audit = _i & 2 ? 1 : 0,
                                        .deadline = INFINITY};
    struct run_outcome outcome;
    struct error error = {0};
    u128 answer[MAX_TALLY];
    ck_assert_msg(run_count(&link, &request, &outcome, &error) &&
                      final_tally(&outcome.plan, &outcome.totals, answer, &error),
                  "%s", error.message);
    ASSERT_COUNT(answer[0], 1876);
    ck_assert_int_eq(rank.warnings, 1);
    ck_assert_int_eq(rank.units_taken > 0, rank.joins);
    ck_assert_uint_eq(rank.units_after_death, 0);
}
END_TEST

static bool hear_of_masters_death(void *channel, struct message *message, struct error *error) {
    (void)channel, (void)error;
    *message = (struct message){.tag = TAG_DEAD, .peer = 0};
    return true;
}

START_TEST(a_worker_quits_when_the_master_has_died) {
    const struct link link = {.rank = 1, .ranks = 2, .receive = hear_of_masters_death};
    struct error error;
    ck_assert(!serve_master(&link, &error));
    ck_assert_int_eq(error.code, EXIT_SYSTEM);
    ck_assert_str_eq(error.message, "rank 0 has died");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_dead_workers_units_go_to_others, 0, 4);
    tcase_add_test(tests, a_worker_quits_when_the_master_has_died);
}
