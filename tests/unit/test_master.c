// The master, with made-up ranks at the other end of its link. Its own thread never finishes a
// unit, so everything that is counted has come through the link.
#include "base/clock.h"
#include "run/master.h"
#include "support.h"

#include <math.h>
#include <signal.h>

enum { UNITS = 64, MOST_RANKS = 4, TOTAL = UNITS * (UNITS + 1) / 2 }; // unit u has the tally u + 1

static void *create_stalled(const struct counter_setup *setup) { return (void *)setup->cancel; }

static bool stall(void *cancel, uint64_t index, u128 *tally) {
    while (!atomic_load((atomic_bool *)cancel))
        sleep_seconds(0.001);
    *tally = index;
    return true;
}

static void destroy_stalled(void *state) { (void)state; }

static uint64_t no_memory(const struct problem *problem) { return (uint64_t)problem->n; }

static const struct counter stalled = {create_stalled, stall, destroy_stalled, no_memory};
static const struct method made_up = {.name = "made-up", .plain = &stalled};

// What a made-up rank does with the units that it is sent.
enum conduct { COUNTS, STAYS_SILENT, DIES, RUNS_OUT, LIES, ANSWERS_AN_OLD_JOB, SIGNALS, GARBLES };

struct cluster {
    struct plan plan;
    enum conduct conduct[MOST_RANKS];
    struct bytes inbox; // of struct message, for the master
    size_t delivered;
    int halts[MOST_RANKS], ends;
    int units_after_halt;
    double last_dealt;
    int long_waits; // of over a second between two messages of units
    // What the master's run came to:
    struct ending ending;
    struct totals totals;
    struct error error;
};

static void post(struct cluster *cluster, const struct message *message) {
    ck_assert(bytes_append(&cluster->inbox, message, sizeof *message));
}

static void answer_unit(struct cluster *cluster, int rank, uint64_t job, uint32_t unit) {
    const enum conduct conduct = cluster->conduct[rank];
    struct message reply = {TAG_RECORDS, rank, job, record_words(&cluster->plan), {0}};
    const bool wrong = conduct == LIES || conduct == ANSWERS_AN_OLD_JOB;
    const struct record record = {conduct == GARBLES ? UNITS : unit, 100000, {unit + 1 + wrong}};
    pack_record(&cluster->plan, &record, reply.words);
    reply.job -= conduct == ANSWERS_AN_OLD_JOB;
    if (conduct == DIES)
        reply.tag = TAG_DEAD;
    if (conduct == RUNS_OUT)
        pack_error(&(struct error){EXIT_SYSTEM, "out of memory"}, &reply);
    if (conduct == SIGNALS)
        reply = (struct message){TAG_SIGNAL, rank, 0, 1, {SIGTERM}};
    if (conduct != STAYS_SILENT)
        post(cluster, &reply);
}

static bool send_to_rank(void *channel, const struct message *message, struct error *error) {
    struct cluster *const cluster = channel;
    const int rank = message->peer;
    (void)error;
    cluster->halts[rank] += message->tag == TAG_HALT;
    cluster->units_after_halt += message->tag == TAG_UNITS && cluster->halts[rank];
    if (message->tag == TAG_UNITS) {
        cluster->long_waits += cluster->last_dealt > 0 && wall_seconds() > cluster->last_dealt + 1;
        cluster->last_dealt = wall_seconds();
    }
    if (message->tag == TAG_JOB) {
        struct message ready = {.peer = rank, .job = message->job};
        struct phrase identity = {0};
        APPEND(identity.text, "host=node%d kernel=avx2 commit=0", rank);
        pack_ready(1, &identity, &ready);
        post(cluster, &ready);
    }
    for (size_t i = 0; message->tag == TAG_UNITS && i < message->length; i++)
        answer_unit(cluster, rank, message->job, (uint32_t)message->words[i]);
    return true;
}

static bool receive_from_ranks(void *channel, struct message *message, struct error *error) {
    struct cluster *const cluster = channel;
    (void)error;
    message->tag = TAG_NONE;
    if (cluster->delivered < ITEM_COUNT(cluster->inbox, struct message))
        *message = ITEMS(cluster->inbox, struct message)[cluster->delivered++];
    return true;
}

static bool on_start(void *cluster, int own_threads, struct error *error) {
    (void)cluster, (void)error;
    return own_threads == 1;
}

static bool on_tick(void *cluster, size_t pending, struct error *error) {
    (void)cluster, (void)error;
    return pending <= UNITS;
}

static void on_end(void *cluster) { ((struct cluster *)cluster)->ends++; }

// Runs a job in which the last rank behaves as it is told, and the others count.
static bool run(struct cluster *cluster, int ranks, enum conduct conduct, double audited) {
    *cluster = (struct cluster){.plan = {.problem = usual_problem(8, QUEEN),
                                         .scheme = {&made_up, 1, VARIANT_FIRST, false},
                                         .cases = UNITS,
                                         .places = UNITS,
                                         .units = UNITS,
                                         .width = 1,
                                         .divisor = 1}};
    cluster->conduct[ranks - 1] = conduct;
    struct link link = {.ranks = ranks,
                        .ranks_on_node = 1,
                        .channel = cluster,
                        .send = send_to_rank,
                        .receive = receive_from_ranks};
    uint32_t units[UNITS];
    for (uint32_t unit = 0; unit < UNITS; unit++)
        units[unit] = unit;
    struct ledger ledger;
    struct audit audit = {.ledger = &ledger, .share = audited, .ranks = ranks};
    ck_assert(ledger_create(&ledger, &cluster->plan, &cluster->error) &&
              audit_start(&audit, &cluster->error));
    const struct assignment assignment = {.job = {cluster->plan, .plain = true, .threads = 1},
                                          .units = units,
                                          .unit_count = UNITS,
                                          .shard = EVERY_UNIT,
                                          .audit = &audit,
                                          .deadline = INFINITY,
                                          .context = cluster,
                                          .on_start = on_start,
                                          .on_tick = on_tick,
                                          .on_end = on_end};
    const bool ok = run_master(&link, &assignment, &cluster->ending, &cluster->error);
    cluster->totals = ledger_totals(&ledger);
    audit_destroy(&audit);
    ledger_destroy(&ledger);
    buffer_free(&cluster->inbox.buffer);
    ck_assert(cluster->ends == 1 && cluster->halts[1] == 1 && !cluster->units_after_halt);
    return ok;
}

START_TEST(every_unit_is_counted_whatever_one_rank_does) {
    const enum conduct conduct = (enum conduct)_i;
    struct cluster cluster;
    ck_assert(run(&cluster, MOST_RANKS, conduct, conduct == LIES));
    ck_assert(cluster.totals.units_done == UNITS && !cluster.ending.stopped_by);
    ASSERT_COUNT(cluster.totals.sum[0], TOTAL);
    const bool retired = conduct == DIES || conduct == RUNS_OUT || conduct == LIES;
    ck_assert_int_eq(cluster.halts[MOST_RANKS - 1], 1 + retired);
}
END_TEST

START_TEST(a_full_audit_confirms_every_unit) {
    struct cluster cluster;
    ck_assert(run(&cluster, MOST_RANKS, COUNTS, 1));
    ck_assert_uint_eq(cluster.totals.units_confirmed, UNITS);
}
END_TEST

// Rank 1 holds two units at a time, so waiting for rank 0 before each batch would make 32 waits.
START_TEST(audits_wait_only_once_for_a_site_that_has_stalled) {
    struct cluster cluster;
    ck_assert(run(&cluster, 2, COUNTS, 1));
    ck_assert_uint_eq(cluster.totals.units_confirmed, UNITS);
    ck_assert(cluster.long_waits >= 1 && cluster.long_waits < 16);
}
END_TEST

START_TEST(a_signal_that_a_worker_caught_stops_the_run) {
    struct cluster cluster;
    ck_assert(run(&cluster, MOST_RANKS, SIGNALS, 0));
    ck_assert_str_eq(cluster.ending.stopped_by, "SIGTERM");
}
END_TEST

START_TEST(a_unit_that_the_plan_lacks_ends_the_run) {
    struct cluster cluster;
    ck_assert(!run(&cluster, MOST_RANKS, GARBLES, 0));
    ck_assert_str_eq(cluster.error.message, "rank 3 sent a garbled message");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_unit_is_counted_whatever_one_rank_does, COUNTS, SIGNALS);
    tcase_add_test(tests, a_full_audit_confirms_every_unit);
    tcase_add_test(tests, audits_wait_only_once_for_a_site_that_has_stalled);
    tcase_add_test(tests, a_signal_that_a_worker_caught_stops_the_run);
    tcase_add_test(tests, a_unit_that_the_plan_lacks_ends_the_run);
}
