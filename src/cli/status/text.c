// The report of `status` for people: the problem, a paragraph for each plan, and a verdict on them.
#include "cli/status/report.h"

#include "cli/names.h"
#include "cli/result.h"
#include "plan/hosts.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_HOSTS_NAMED = 6 };

// A failure stays with the stream, which is checked when it is closed.
PRINTF_LIKE(2) static void add(FILE *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(text, format, arguments);
    va_end(arguments);
}

static void list_squares(FILE *text, const char *label, const uint64_t rows[MAX_N]) {
    bool any = false;
    for (int row = 0; row < MAX_N; row++)
        for (uint64_t left = rows[row]; left; left &= left - 1, any = true)
            add(text, "%s(%d,%d)", any ? " " : label, row + 1, lowest_index(left) + 1);
    if (any)
        add(text, "\n");
}

static void name_problem(FILE *text, const struct problem *problem) {
    add(text, "problem     %s\n", describe_problem(problem).text);
    list_squares(text, "given       ", problem->given);
    list_squares(text, "blocked     ", problem->blocked);
    const char *const sequence = published_count(problem).sequence;
    if (wants_conflicts(problem) && same_piece(problem->piece, QUEEN))
        add(text, "sequence    OEIS A181499 to A181502, row %d\n", problem->n);
    else if (sequence && !wants_conflicts(problem))
        add(text, "sequence    OEIS %s\n", sequence);
}

static void describe_progress(FILE *text, const struct plan_status *status) {
    const struct ledger *const ledger = &status->contents.ledger;
    const bool share_done = status->share_done == status->share_units;
    const uint32_t shards = status->contents.last_shard.count;
    add(text, "state       %s",
        status->result.complete ? "complete"
        : share_done            ? "finished"
        : status->contents.live ? "running"
                                : "not running");
    if (status->share.count > 1)
        add(text, ", shard %" PRIu32 "/%" PRIu32, status->share.index, status->share.count);
    add(text, "\nprogress    %.1f%%, %" PRIu32 " of %s%" PRIu32 " units\n",
        share_done ? 100 : floor(1000.0 * status->share_done / status->share_units) / 10,
        status->share_done, status->share.count > 1 ? "the shard's " : "", status->share_units);
    for (int done = 1; done >= 0 && shards && status->share.count == 1; done--) {
        struct phrase names;
        const uint32_t count = name_shards(ledger, shards, done, &names);
        if (count)
            add(text, "shards      %" PRIu32 " of %" PRIu32 " %s: %s\n", count, shards,
                done ? "done" : "not done", names.text);
    }
}

static void list_values(FILE *text, const char *label, struct bytes values) {
    const size_t count = ITEM_COUNT(values, struct short_text);
    for (size_t i = 0; i < count; i++)
        add(text, "%s%s%s", i ? ", " : label,
            excerpt(ITEMS(values, struct short_text)[i].text).text, i + 1 == count ? "\n" : "");
}

// Names the slowest hosts first, since those are the ones to look into.
static void list_speeds(FILE *text, const struct host_share *shares, size_t hosts) {
    double slowest = 0, fastest = 0;
    size_t timed = 0, named = 0;
    for (size_t i = 0; i < hosts; i++)
        if (isfinite(speed_of(&shares[i]))) {
            timed++;
            fastest = fmax(fastest, speed_of(&shares[i]));
        }
    for (const struct host_share *last = NULL; named < timed && named < MOST_HOSTS_NAMED; named++) {
        const struct host_share *next = NULL;
        for (const struct host_share *at = shares; at < shares + hosts; at++) {
            const double speed = speed_of(at);
            const bool unnamed = !last || speed > slowest || (speed == slowest && at > last);
            if (isfinite(speed) && unnamed && (!next || speed < speed_of(next)))
                next = at;
        }
        assert(next);
        last = next;
        slowest = speed_of(next);
        add(text, "%s%s %.4g", named ? ", " : "speeds      ", next->witness->host.text,
            3600 * slowest);
    }
    if (timed > named)
        add(text, " and %zu more, up to %.4g", timed - named, 3600 * fastest);
    if (timed)
        add(text, " units a core-hour\n");
}

static void describe_origins(FILE *text, const struct plan_status *status) {
    const struct contents *const contents = &status->contents;
    if (number_of_runs(contents))
        add(text, "runs        %zu, the last from %s at commit %s on %s\n",
            number_of_runs(contents), excerpt(field_of(contents->last_run, "date").text).text,
            excerpt(field_of(contents->last_run, "commit").text).text,
            excerpt(status->result.isa.text).text);
    if (contents->first_date.text[0])
        add(text, "dates       runs began from %s to %s\n", excerpt(contents->first_date.text).text,
            excerpt(contents->last_date.text).text);
    list_values(text, "commits     ", status->commits);
    list_values(text, "kernels     ", status->kernels);
    const struct host_share *const shares = ITEMS(status->hosts, struct host_share);
    const size_t hosts = ITEM_COUNT(status->hosts, struct host_share);
    for (size_t i = 0; i < hosts && i < MOST_HOSTS_NAMED; i++)
        add(text, "%s%s (%" PRIu32 ")", i ? ", " : "hosts       ", shares[i].witness->host.text,
            shares[i].units);
    if (hosts > MOST_HOSTS_NAMED)
        add(text, " and %zu more", hosts - MOST_HOSTS_NAMED);
    if (hosts)
        add(text, "\n");
    list_speeds(text, shares, hosts);
}

// The share is rounded up, so that the line never claims more than is so.
static void describe_spot_check(FILE *text, const char *label, struct spot_check check,
                                uint32_t units_done, const char *fault) {
    add(text, "%s%" PRIu32 " unit%s", label, check.units, check.units == 1 ? "" : "s");
    if (check.corrected)
        add(text, ", of which %" PRIu32 " had to be corrected", check.corrected);
    if (check.units == units_done && units_done)
        add(text, ": all of them, so none is %s", fault);
    else if (check.units)
        add(text, ": if drawn at random, at most %.3f%% of the units are %s, at 95%% confidence",
            ceil(1e5 * check.most_wrong / units_done) / 1e3, fault);
    add(text, "\n");
}

static void describe_evidence(FILE *text, const struct plan_status *status) {
    const struct totals *const totals = &status->result.totals;
    add(text,
        "confirmed   %" PRIu32 " units were counted twice alike, %" PRIu32
        " of them by the plain counter\n",
        totals->units_confirmed, totals->units_verified);
    if (totals->units_disputed) {
        add(text, "disputed    %" PRIu32 " units have two tallies\n", totals->units_disputed);
    } else {
        describe_spot_check(text, "audited     ", status->evidence.audited, totals->units_done,
                            "spoilt by a chance fault");
        describe_spot_check(text, "verified    ", status->evidence.verified, totals->units_done,
                            "wrong");
    }
    add(text, "digest      %016" PRIx64 "\n", totals->digest);
}

static void describe_result(FILE *text, const struct plan_status *status) {
    const struct result *const result = &status->result;
    if (result->impossible) {
        add(text, "check       FAILED: %s\n", status->fault.message);
        return;
    }
    // A script that looks for the line "count" must not find a number that is in doubt.
    add(text, "%s%s\n", has_answer(result) ? "count       " : "in doubt    ",
        decimal(result->count).digits);
    for (int entry = 0; entry < result->plan.problem.range_length; entry++)
        add(text, "pieces      %d %s\n", result->plan.problem.pieces + entry,
            decimal(result->answer[entry]).digits);
    for (enum statistic statistic = 0;
         wants_conflicts(&result->plan.problem) && statistic < STATISTICS; statistic++) {
        add(text, "%-11s", statistic_name(statistic));
        for (int k = 0; k <= result->plan.problem.n; k++)
            add(text, " %s", decimal(row_of(result, statistic)[k]).digits);
        add(text, "\n");
    }
    add(text, "check       %s\n", status->verdict.text);
}

static void describe_plan(FILE *text, const struct plan_status *status) {
    const struct result *const result = &status->result;
    const struct scheme scheme = result->plan.scheme;
    add(text, "method      %s, plan version %d%s\n", scheme.method->name, scheme.version,
        scheme.variant == VARIANT_SECOND ? ", the second plan" : "");
    if (plan_caveat(&result->plan))
        add(text, "caution     %s\n", plan_caveat(&result->plan));
    describe_progress(text, status);
    add(text, "core-hours  %.4f (%s)\n", result->totals.core_seconds / 3600,
        describe_seconds(result->totals.core_seconds).text);
    describe_origins(text, status);
    describe_evidence(text, status);
    if (has_forecast(status) && status->share_done < status->share_units)
        add(text, "time left   about %s on %.0f worker%s (%.4f core-hours)\n",
            describe_seconds(status->core_seconds_left / status->workers).text, status->workers,
            status->workers > 1 ? "s" : "", status->core_seconds_left / 3600);
    if (has_forecast(status))
        add(text, "projected   %s\n", describe_projection(status->count).text);
    if (result->complete)
        describe_result(text, status);
}

static void describe_comparison(FILE *text, const struct comparison *comparison) {
    const char *const first = comparison->first.name.text, *const other =
                                                               comparison->other.name.text;
    if (comparison->agreement == PLANS_DIFFER)
        add(text, "plans       DIFFER: %s and %s. Neither result is the answer\n", first, other);
    else if (comparison->agreement == PLANS_NOT_COMPARED)
        add(text, "plans       %s is finished, so nothing confirms a count yet\n",
            comparison->plans ? "only one" : "none");
    else if (agreement_caveat(comparison))
        add(text, "plans       %s and %s agree, but %s\n", first, other,
            agreement_caveat(comparison));
    else
        add(text, "plans       agree: %s and %s%s\n", first, other,
            comparison->plans > 2 ? ", and all the others that are finished" : "");
}

// The lines of another sequence that has the count, or some k of its range.
static void give_lines_for(FILE *text, const struct sequence *sequence,
                           const struct result *result) {
    const struct problem *const problem = &result->plan.problem;
    for (int entry = 0; entry < counts_of(problem); entry++) {
        const struct problem single = problem_of_entry(problem, entry);
        const struct published place = published_in(sequence, &single, counted_figure(problem));
        if (place.sequence)
            add(text, "b-file for  %s: %d %s\n", sequence->name, place.index,
                decimal(result->answer[entry]).digits);
    }
}

// The first line is for the sequence that the report names. The lines are given only if nothing in
// the report speaks against them.
static void give_b_file_lines(FILE *text, const struct status_report *report) {
    const struct result *result = NULL;
    for (size_t i = 0; i < report->plan_count; i++) {
        if (report->plans[i].fault.code != EXIT_DONE)
            return;
        result = has_answer(&report->plans[i].result) ? &report->plans[i].result : result;
    }
    if (!result)
        return;
    const struct problem *const problem = &result->plan.problem;
    const int n = problem->n;
    if (wants_conflicts(problem)) {
        add(text, "b-file      each row above has the indices %d to %d\n", first_index_of_row(n),
            first_index_of_row(n) + n);
        return;
    }
    const struct published first = published_count(problem);
    if (first.sequence || !has_range_of_k(problem))
        add(text, "b-file      %d %s\n", first.sequence ? first.index : n,
            decimal(result->count).digits);
    for (int i = 0; sequence_at(i); i++)
        if (sequence_at(i)->name != first.sequence)
            give_lines_for(text, sequence_at(i), result);
}

bool print_report(struct cli *cli, const struct status_report *report, struct error *error) {
    char *written = NULL;
    size_t length;
    FILE *const text = open_memstream(&written, &length);
    if (!text)
        return FAIL_MEMORY(error);
    const bool several = report->plan_count > 1;
    name_problem(text, &report->plans->result.plan.problem);
    for (size_t i = 0; i < report->plan_count; i++) {
        const struct plan_status *const status = &report->plans[i];
        if (several && status->files > 1)
            add(text, "\nfile        %s and %zu more\n", status->name.text, status->files - 1);
        else if (several)
            add(text, "\nfile        %s\n", status->name.text);
        describe_plan(text, status);
    }
    if (several)
        add(text, "\n");
    if (several || report->comparison.plans)
        describe_comparison(text, &report->comparison);
    give_b_file_lines(text, report);
    const bool whole = !ferror(text);
    const bool ok =
        fclose(text) == 0 && whole ? emit(cli, error, "%s", written) : FAIL_MEMORY(error);
    free(written);
    return ok;
}
