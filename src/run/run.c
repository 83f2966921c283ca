#include "run/run.h"

#include "base/clock.h"
#include "base/version.h"
#include "checkpoint/writer.h"
#include "method/registry.h"
#include "run/crew.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const double WORTH_SAVING = 5; // seconds

struct run {
    const struct run_request *request;
    const struct link *link;
    const struct kernel *kernel;
    struct run_outcome *outcome;
    struct ledger ledger;
    struct checkpoint checkpoint;
    struct damage damage;

    double started, next_save;
    bool working, warned;
    bool last_save_failed;
    struct error save_error;
};

static bool refuse_other_problem(const struct run *run, struct error *error) {
    const struct run_request *const request = run->request;
    const struct plan *const found = &run->ledger.plan;
    if (!same_problem(&found->problem, &request->problem))
        return FAIL(error, EXIT_USAGE, "%s belongs to another problem: it counts %s, not %s",
                    request->checkpoint, describe_problem(&found->problem).text,
                    describe_problem(&request->problem).text);
    return !request->method || request->method == found->scheme.method ||
           FAIL(error, EXIT_USAGE,
                "%s was started by the %s method, not %s; leave out --method, or use another file",
                request->checkpoint, found->scheme.method->name, request->method->name);
}

static bool open_ledger(struct run *run, struct error *error) {
    const struct run_request *const request = run->request;
    if (request->checkpoint &&
        !checkpoint_open(&run->checkpoint, request->checkpoint, run->link->reporter, error))
        return false;
    if (run->checkpoint.size == 0) {
        const struct plan plan = make_plan(
            &request->problem,
            newest_scheme(request->method ? request->method : fastest_method(&request->problem),
                          request->variant));
        return ledger_create(&run->ledger, &plan, error);
    }
    struct contents contents;
    if (!load_checkpoint(run->checkpoint.fd, request->checkpoint, &contents, error))
        return false;
    run->ledger = contents.ledger;
    run->damage = contents.damage;
    if (!refuse_other_problem(run, error))
        return false;
    warn_of_damage(run->link->reporter, request->checkpoint, &run->damage);
    return true;
}

// Whether the run may go on after the checkpoint failed.
static bool tolerate(struct run *run, const struct error *error) {
    if (!run->request->checkpoint_optional)
        return false;
    if (!run->warned)
        report(run->link->reporter, WARNING, "%s; going on without saving", error->message);
    run->warned = true;
    return true;
}

static bool save(struct run *run, struct error *error) {
    run->next_save = wall_seconds() + run->request->save_every;
    return checkpoint_save(&run->checkpoint, error) || tolerate(run, error);
}

static bool note_run(struct run *run, int own_threads, struct error *error) {
    const time_t now = time(NULL);
    struct tm utc;
    char date[32] = "unknown", note[256] = "";
    if (gmtime_r(&now, &utc))
        (void)strftime(date, sizeof date, "%FT%TZ", &utc);
    APPEND(note,
           "run date=%s commit=%s isa=%s kernel=%s ranks=%d workers=%d shard=%" PRIu32 "/%" PRIu32,
           date, program_commit(), isa_name(run->kernel->isa), run->kernel->name, run->link->ranks,
           run->link->ranks * own_threads, run->request->shard.index, run->request->shard.count);
    return checkpoint_add_note(&run->checkpoint, note, error);
}

static bool on_start(void *context, int own_threads, struct error *error) {
    struct run *const run = context;
    const struct run_request *const request = run->request;
    if (request->checkpoint) {
        if (!checkpoint_repair(&run->checkpoint, &run->damage, error) && !tolerate(run, error))
            return false;
        run->next_save = run->started + fmin(WORTH_SAVING, request->save_every);
        const bool at_once = !request->checkpoint_optional || run->checkpoint.fd >= 0;
        if (!note_run(run, own_threads, error) || (at_once && !save(run, error)))
            return false;
    }
    run->working = true;
    report_progress(run->link->reporter, run->outcome->share_done, run->outcome->share_units);
    if (run->ledger.totals.units_done)
        report(run->link->reporter, REMARK,
               "resuming %s: %" PRIu32 " of %" PRIu32 " units are done", request->checkpoint,
               run->ledger.totals.units_done, run->ledger.plan.units);
    return true;
}

static bool on_record(void *context, const struct record *record, struct error *error) {
    struct run *const run = context;
    const enum entry entry = ledger_enter(&run->ledger, record);
    // A conflicting tally is saved too, or a resumed run would trust the first.
    if (entry != ENTRY_CONFIRMED && run->request->checkpoint &&
        !checkpoint_add_record(&run->checkpoint, record, error))
        return false;
    run->outcome->share_done += entry == ENTRY_NEW;
    if (entry != ENTRY_CONFLICTING)
        return true;
    run->outcome->disputed = true;
    return FAIL(error, EXIT_DISAGREEMENT,
                "two ranks found different tallies for unit %" PRIu32 ": a machine miscounts",
                record->unit);
}

static bool on_tick(void *context, const struct muster *muster, struct error *error) {
    struct run *const run = context;
    (void)muster;
    report_progress(run->link->reporter, run->outcome->share_done, run->outcome->share_units);
    return !run->request->checkpoint || wall_seconds() < run->next_save || save(run, error);
}

// A launcher may allow under a second between TERM and KILL, so this comes before all else.
static void on_end(void *context) {
    struct run *const run = context;
    const bool brief = run->outcome->share_done == run->outcome->share_units &&
                       run->checkpoint.fd < 0 && wall_seconds() < run->next_save;
    if (run->request->checkpoint && run->working && !brief)
        run->last_save_failed = !save(run, &run->save_error);
    report_progress(run->link->reporter, 0, 0);
}

static bool count_missing(struct run *run, struct link *link, struct error *error) {
    const struct run_request *const request = run->request;
    const struct plan *const plan = &run->ledger.plan;
    struct run_outcome *const outcome = run->outcome;
    uint32_t *const missing = calloc(plan->units, sizeof *missing);
    if (!missing)
        return FAIL_MEMORY(error);
    size_t count = 0;
    for (uint64_t unit = request->shard.index; unit < plan->units; unit += request->shard.count) {
        outcome->share_units++;
        if (ledger_has(&run->ledger, (uint32_t)unit))
            outcome->share_done++;
        else
            missing[count++] = (uint32_t)unit;
    }

    const struct assignment assignment = {
        .job = {.plan = *plan, .isa = request->isa, .threads = request->threads},
        .units = missing,
        .unit_count = count,
        .deadline = request->deadline,
        .cancel = request->cancel,
        .context = run,
        .on_start = on_start,
        .on_record = on_record,
        .on_tick = on_tick,
        .on_end = on_end};
    bool ok = true;
    if (count)
        ok = run_master(link, &assignment, &outcome->ending, error);
    else if (request->checkpoint && !run->checkpoint.read_only) // a shard may have no units
        ok = checkpoint_repair(&run->checkpoint, &run->damage, error) && save(run, error);
    free(missing);
    if (ok && run->last_save_failed)
        *error = run->save_error;
    return ok && !run->last_save_failed;
}

bool run_count(struct link *link, const struct run_request *request, struct run_outcome *outcome,
               struct error *error) {
    *outcome = (struct run_outcome){0};
    struct run run = {.request = request,
                      .link = link,
                      .kernel = choose_kernel(request->isa, error),
                      .outcome = outcome,
                      .checkpoint = {.fd = -1},
                      .started = wall_seconds()};
    bool ok = run.kernel && open_ledger(&run, error);
    if (ok) {
        run.checkpoint.plan = run.ledger.plan;
        ok = count_missing(&run, link, error);
        outcome->plan = run.ledger.plan;
        outcome->totals = run.ledger.totals;
        outcome->isa = run.kernel->isa;
        outcome->seconds = wall_seconds() - run.started;
        outcome->saved = run.checkpoint.size > 0 && run.checkpoint.unsaved.size == 0;
    }
    ledger_destroy(&run.ledger);
    if (checkpoint_close(&run.checkpoint, ok ? error : NULL))
        return ok;
    outcome->saved = false;
    return ok && tolerate(&run, error);
}
