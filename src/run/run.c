#include "run/run.h"

#include "base/clock.h"
#include "base/version.h"
#include "run/resume.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static const double WORTH_SAVING = 5; // seconds
enum { USUAL_PATIENCE = 15 * 60 };

struct run {
    const struct run_request *request;
    const struct link *link;
    const struct kernel *kernel;
    struct run_outcome *outcome;
    struct contents contents;
    struct checkpoint checkpoint;
    uint64_t id;
    double started, next_save;
    size_t pending;
    bool working, warned;
    bool last_save_failed;
    struct error save_error;
};

// Whether the run may go on after the checkpoint failed.
static bool tolerate(struct run *run, const struct error *error) {
    if (!run->request->checkpoint_optional || error->code == EXIT_USAGE)
        return false;
    if (!run->warned)
        report(run->link->reporter, WARNING, "%s; going on without saving", error->message);
    run->warned = true;
    return true;
}

static bool save(struct run *run, enum save how, struct error *error) {
    run->outcome->saved = checkpoint_save(&run->checkpoint, how, error);
    run->next_save = wall_seconds() + run->request->save_every;
    return run->outcome->saved || tolerate(run, error);
}

static bool note_run(struct run *run, int own_threads, struct error *error) {
    char note[256] = "";
    APPEND(note, "date=%s commit=%s isa=%s kernel=%s ranks=%d workers=%d", utc_now().text,
           as_value(program_commit()).text, isa_name(run->kernel->isa),
           run->request->plain ? "plain" : run->kernel->name, run->link->ranks,
           run->link->ranks * own_threads);
    APPEND(note, " shard=%" PRIu32 "/%" PRIu32 " id=%08" PRIx32, run->request->shard.index,
           run->request->shard.count, (uint32_t)run->id);
    return checkpoint_add(&run->checkpoint, &(struct file_entry){ENTRY_NOTE, .text = note}, NULL,
                          error);
}

static bool on_tick(void *context, size_t pending, struct error *error) {
    struct run *const run = context;
    const size_t total = run->outcome->share_units;
    run->pending = pending;
    report_progress(run->link->reporter, pending < total ? total - pending : 0, total);
    return !run->request->checkpoint || wall_seconds() < run->next_save ||
           save(run, SAVE_ANYWHERE, error);
}

static void open_log(const struct run *run, int own_threads) {
    const struct run_request *const request = run->request;
    const struct plan *const plan = &run->outcome->plan;
    const int ranks = run->link->ranks;
    char shard[48] = "";
    if (request->shard.count > 1)
        APPEND(shard, ", shard %" PRIu32 "/%" PRIu32, request->shard.index, request->shard.count);
    report(run->link->reporter, FOR_A_LOG,
           "%s %s %s by %s%s, on %d rank%s of %d thread%s; commit %s; %s%s", utc_now().text,
           request->plain ? "verifying" : "counting", describe_problem(&plan->problem).text,
           describe_scheme(plan->scheme).text, shard, ranks, ranks == 1 ? "" : "s", own_threads,
           own_threads == 1 ? "" : "s", program_commit(),
           request->checkpoint ? "checkpoint " : "no checkpoint",
           request->checkpoint ? request->checkpoint : "");
}

static bool on_start(void *context, int own_threads, struct error *error) {
    struct run *const run = context;
    const struct run_request *const request = run->request;
    const struct run_outcome *const outcome = run->outcome;
    if (request->checkpoint) {
        run->next_save = run->started + fmin(WORTH_SAVING, request->save_every);
        const bool at_once = !request->checkpoint_optional || run->checkpoint.store.fd >= 0;
        if (!note_run(run, own_threads, error) || (at_once && !save(run, SAVE_OR_YIELD, error)))
            return false;
    }
    run->working = true;
    open_log(run, own_threads);
    if (outcome->totals.units_done)
        report(run->link->reporter, REMARK,
               "resuming %s: %" PRIu32 " of %" PRIu32 " units are done", request->checkpoint,
               outcome->totals.units_done, outcome->plan.units);
    report_progress(run->link->reporter, outcome->share_done, outcome->share_units);
    return true;
}

// A launcher may allow under a second between TERM and KILL, so this comes before all else.
static void on_end(void *context) {
    struct run *const run = context;
    const bool brief =
        !run->pending && run->checkpoint.store.fd < 0 && wall_seconds() < run->next_save;
    if (run->request->checkpoint && run->working && !brief)
        run->last_save_failed = !save(run, SAVE_LAST, &run->save_error);
    report_progress(run->link->reporter, 0, 0);
}

// Brings the outcome up to date, and lists the share's missing units if `missing` is given.
static bool take_stock(struct run *run, struct bytes *missing) {
    const struct run_request *const request = run->request;
    const struct ledger *const ledger = &run->contents.ledger;
    struct run_outcome *const outcome = run->outcome;
    outcome->totals = ledger_totals(ledger);
    outcome->share_units = outcome->share_done = 0;
    for (uint64_t i = 0; !request->plain || i < request->unit_count; i++) {
        const uint64_t unit =
            request->plain ? request->units[i] : request->shard.index + i * request->shard.count;
        if (unit >= ledger->plan.units)
            break;
        const struct standing standing = standing_of(ledger, (uint32_t)unit);
        const bool done = standing.done && (standing.by_plain || !request->plain);
        outcome->share_units++;
        outcome->share_done += done;
        if (!done && missing &&
            !bytes_append(missing, &(uint32_t){(uint32_t)unit}, sizeof(uint32_t)))
            return false;
    }
    return true;
}

static int master_patience(void) {
    const char *text = getenv("SQMPI_MASTER_TIMEOUT");
    u128 seconds;
    return text && scan_decimal(&text, &seconds) && !*text && seconds <= INT_MAX ? (int)seconds
                                                                                 : USUAL_PATIENCE;
}

static bool count_units(struct run *run, struct link *link, const struct bytes *units,
                        struct error *error) {
    const struct run_request *const request = run->request;
    struct audit audit = {.ledger = &run->contents.ledger,
                          .checkpoint = request->checkpoint ? &run->checkpoint : NULL,
                          .reporter = link->reporter,
                          .share = request->audit,
                          .seed = run->id,
                          .ranks = link->ranks,
                          .one_host = link->ranks_on_node == link->ranks};
    const struct assignment assignment = {.job = {run->outcome->plan, request->plain, request->isa,
                                                  request->threads, master_patience()},
                                          .units = ITEMS(*units, uint32_t),
                                          .unit_count = ITEM_COUNT(*units, uint32_t),
                                          .shard = request->shard,
                                          .audit = &audit,
                                          .deadline = request->deadline,
                                          .cancel = request->cancel,
                                          .statistics = run->outcome->statistics,
                                          .context = run,
                                          .on_start = on_start,
                                          .on_tick = on_tick,
                                          .on_end = on_end};
    run->pending = assignment.unit_count;
    const bool ok =
        audit_start(&audit, error) && run_master(link, &assignment, &run->outcome->ending, error);
    audit_destroy(&audit);
    take_stock(run, NULL);
    if (ok && run->last_save_failed)
        *error = run->save_error;
    return ok && !run->last_save_failed;
}

// There is nothing to count. A sound file stays as it is, in whatever format, but a shard with no
// units still leaves one.
static bool tidy_up(struct run *run, struct error *error) {
    const struct store *const store = &run->checkpoint.store;
    const bool is_new = store->seen.st_size == 0, has_news = is_new || run->contents.copied;
    run->outcome->saved = !has_news;
    if (store->read_only || (!has_news && !run->contents.damaged))
        return true;
    return (!is_new || note_run(run, 0, error)) && save(run, SAVE_OR_YIELD, error);
}

bool run_count(struct link *link, const struct run_request *request, struct run_outcome *outcome,
               struct error *error) {
    *outcome = (struct run_outcome){0};
    struct run run = {.request = request,
                      .link = link,
                      .kernel = choose_kernel(request->isa, error),
                      .outcome = outcome,
                      .contents.reporter = link->reporter,
                      .checkpoint.store.fd = -1,
                      .started = wall_seconds()};
    run.id = scramble((uint64_t)(run.started * 1e9) + ((uint64_t)getpid() << 40));
    struct bytes missing = {0};
    bool ok = run.kernel && resume(request, &run.contents, &run.checkpoint, error);
    if (ok) {
        outcome->plan = run.contents.ledger.plan;
        outcome->isa = run.kernel->isa;
        ok = take_stock(&run, &missing) || FAIL_MEMORY(error);
    }
    if (ok && request->wants_statistics) {
        outcome->statistics = calloc((size_t)link->ranks, sizeof *outcome->statistics);
        ok = outcome->statistics || FAIL_MEMORY(error);
    }
    if (ok && !request->dry_run)
        ok = missing.size ? count_units(&run, link, &missing, error)
                          : !request->checkpoint || tidy_up(&run, error);
    outcome->seconds = wall_seconds() - run.started;
    outcome->checkpoint = run.checkpoint.store.name;
    buffer_free(&missing.buffer);
    if (request->keep) {
        *request->keep = run.contents.ledger;
        run.contents.ledger = (struct ledger){0};
    }
    contents_destroy(&run.contents);
    if (checkpoint_close(&run.checkpoint, ok ? error : NULL))
        return ok;
    outcome->saved = false;
    return ok && tolerate(&run, error);
}
