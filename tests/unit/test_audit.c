// Who is given work, and how disputes end, on hosts and records that are made up.
#include "method/registry.h"
#include "proof/audit.h"
#include "support.h"

enum { RIGHT = 40, WRONG = 48, UNIT = 7 };

struct scene {
    struct ledger ledger;
    struct audit audit;
    struct error error;
};

// Starts a run on the scene's ledger, with a rank on each host that a letter names.
static void start_run(struct scene *scene, const char *hosts, double share) {
    const int ranks = (int)strlen(hosts);
    struct witness *witness;
    for (size_t i = 0; (witness = witness_at(&scene->ledger, i)); i++)
        witness->in_this_run = false;
    audit_destroy(&scene->audit);
    scene->audit = (struct audit){.ledger = &scene->ledger,
                                  .share = share,
                                  .seed = scene->audit.seed + 1,
                                  .ranks = ranks,
                                  .one_host = hosts[0] == hosts[ranks - 1]};
    ck_assert(audit_start(&scene->audit, &scene->error));
    for (int rank = 0; rank < ranks; rank++) {
        char identity[64] = "";
        APPEND(identity, "host=%c kernel=avx2 commit=0", hosts[rank]);
        ck_assert(audit_seat(&scene->audit, rank, identity, &scene->error));
    }
}

static void begin(struct scene *scene, const char *hosts, double share) {
    const struct problem problem = usual_problem(12, SUPERQUEEN);
    const struct plan plan =
        make_plan(&problem, (struct scheme){method_named("halves"), 1, VARIANT_FIRST, false});
    *scene = (struct scene){0};
    ck_assert(ledger_create(&scene->ledger, &plan, &scene->error));
    start_run(scene, hosts, share);
}

static void end(struct scene *scene) {
    audit_destroy(&scene->audit);
    ledger_destroy(&scene->ledger);
}

static bool hand_in(struct scene *scene, int rank, uint32_t unit, unsigned tally) {
    return audit_record(&scene->audit, rank, &(struct record){unit, 1, {tally}}, &scene->error);
}

static size_t units_wanted(const struct scene *scene) {
    return ITEM_COUNT(scene->audit.wanted, uint32_t);
}

// A letter for each rank: x if it is barred.
static struct short_text barred_ranks(const struct scene *scene) {
    struct short_text marks = {0};
    for (int rank = 0; rank < scene->audit.ranks; rank++)
        marks.text[rank] = scene->audit.seats[rank].barred ? 'x' : '.';
    return marks;
}

// Rank 1 miscounts a unit, and ranks 0 and `third` outvote it.
static void catch_rank_1(struct scene *scene, int third) {
    ck_assert(hand_in(scene, 1, UNIT + 1, RIGHT) && hand_in(scene, 1, UNIT, WRONG));
    ck_assert(hand_in(scene, 0, UNIT, RIGHT) && standing_of(&scene->ledger, UNIT).disputed);
    ck_assert(hand_in(scene, third, UNIT, RIGHT));
}

START_TEST(an_audited_unit_is_wanted_once_more_and_from_another_site) {
    struct scene scene;
    begin(&scene, "aab", _i);
    ck_assert(hand_in(&scene, 0, UNIT, RIGHT));
    ck_assert_uint_eq(units_wanted(&scene), (size_t)_i);
    ck_assert(!audit_prefers(&scene.audit, 1, UNIT) && audit_prefers(&scene.audit, 2, UNIT));
    ck_assert(hand_in(&scene, 2, UNIT, RIGHT));
    ck_assert_uint_eq(units_wanted(&scene), (size_t)_i);
    end(&scene);
}
END_TEST

START_TEST(the_host_that_loses_is_barred_and_its_units_are_wanted_again) {
    struct scene scene;
    begin(&scene, "abbc", 0);
    catch_rank_1(&scene, 3);
    ck_assert_str_eq(barred_ranks(&scene).text, ".xx.");
    ck_assert(ledger_has(&scene.ledger, UNIT) && !ledger_has(&scene.ledger, UNIT + 1));
    ASSERT_COUNT(ledger_totals(&scene.ledger).sum[0], RIGHT);
    ck_assert_uint_eq(ITEMS(scene.audit.wanted, uint32_t)[units_wanted(&scene) - 1], UNIT + 1);
    end(&scene);
}
END_TEST

START_TEST(a_site_that_repeats_itself_wins_nothing) {
    struct scene scene;
    begin(&scene, "aab", 0);
    ck_assert(hand_in(&scene, 2, UNIT, RIGHT));
    int countings = 0;
    while (countings < 100 && hand_in(&scene, countings % 2, UNIT, WRONG))
        countings++;
    ck_assert(countings < 100 && scene.error.code == EXIT_DISAGREEMENT);
    ck_assert(standing_of(&scene.ledger, UNIT).disputed && !scene.audit.any_barred);
    end(&scene);
}
END_TEST

static const struct {
    const char *hosts, *later_hosts, *barred;
    bool all_counted_twice;
} later_runs[] = {
    {"abc", "bbcd", "xx..", false}, {"abc", "cd", "..", false},   {"abc", "bb", "..", true},
    {"abc", "b", ".", true},        {"aaa", "aaa", ".x.", false}, {"aaa", "aab", "xx.", false},
    {"aaa", "a", ".", true},
};

START_TEST(a_later_run_keeps_away_from_what_was_barred) {
    struct scene scene;
    begin(&scene, later_runs[_i].hosts, 0);
    catch_rank_1(&scene, 2);
    start_run(&scene, later_runs[_i].later_hosts, 0);
    ck_assert_str_eq(barred_ranks(&scene).text, later_runs[_i].barred);
    ck_assert(hand_in(&scene, scene.audit.ranks - 1, UNIT + 1, RIGHT));
    ck_assert_uint_eq(units_wanted(&scene), later_runs[_i].all_counted_twice);
    end(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_audited_unit_is_wanted_once_more_and_from_another_site, 0, 2);
    tcase_add_test(tests, the_host_that_loses_is_barred_and_its_units_are_wanted_again);
    tcase_add_test(tests, a_site_that_repeats_itself_wins_nothing);
    tcase_add_loop_test(tests, a_later_run_keeps_away_from_what_was_barred, 0,
                        sizeof later_runs / sizeof *later_runs);
}
