// Reads the checkpoints that `status` was given, and works out all that its report shows.
#include "cli/status/report.h"

#include "checkpoint/groups.h"
#include "cli/names.h"
#include "cli/neighbours.h"
#include "cli/result.h"
#include "plan/forecast.h"
#include "plan/hosts.h"

#include <stdlib.h>
#include <string.h>

static void look_ahead(struct plan_status *status) {
    const struct contents *const contents = &status->contents;
    const struct ledger *const ledger = &contents->ledger;
    status->share = contents->last_shard.count && !contents->beyond_one_shard ? contents->last_shard
                                                                              : EVERY_UNIT;
    for (uint64_t unit = status->share.index; unit < ledger->plan.units;
         unit += status->share.count) {
        status->share_units++;
        status->share_done += ledger_has(ledger, (uint32_t)unit);
    }
    if (!has_forecast(status))
        return;
    const struct forecast forecast =
        forecast_run(ledger, shard_of_note(contents->last_run).count, last_workers(contents));
    status->workers = contents->live ? contents->live_workers : last_workers(contents);
    status->core_seconds_left =
        forecast.core_seconds * (status->share_units - status->share_done) / ledger->plan.units;
    status->count = forecast.count;
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

// Lists each value that a field has in the notes of runs or in the witnesses. Format 1 has no
// witnesses, and a note speaks only for rank 0.
static bool list_values(const struct contents *contents, const char *key, struct bytes *values) {
    const size_t notes = number_of_runs(contents);
    for (size_t i = 0; i < notes || witness_at(&contents->ledger, i - notes); i++) {
        const struct short_text value =
            field_of(i < notes ? ITEMS(contents->notes, const char *)[i]
                               : witness_at(&contents->ledger, i - notes)->text,
                     key);
        if (value.text[0] && !bytes_append(values, &value, sizeof value))
            return false;
    }
    struct short_text *const all = ITEMS(*values, struct short_text);
    const size_t count = ITEM_COUNT(*values, struct short_text);
    size_t kept = 0;
    if (count)
        qsort(all, count, sizeof *all, by_text);
    for (size_t i = 0; i < count; i++)
        if (!kept || by_text(&all[kept - 1], &all[i]) != 0)
            all[kept++] = all[i];
    values->size = kept * sizeof *all;
    return true;
}

static bool assess_plan(struct plan_status *status, struct error *error) {
    const struct contents *const contents = &status->contents;
    const struct ledger *const ledger = &contents->ledger;
    const struct totals totals = ledger_totals(ledger);
    const bool possible =
        make_result(&ledger->plan, &totals, field_of(contents->last_run, "isa").text,
                    &status->result, &status->fault);
    if (!status->result.complete)
        refuse_disputes(&totals, status->files > 1 ? NULL : contents->plan_source.text,
                        &status->fault);
    else if (possible)
        judge_result(&status->result, &status->verdict, &status->fault);
    status->evidence = weigh_evidence(ledger);
    look_ahead(status);
    return (count_by_host(ledger, &status->hosts) &&
            list_values(contents, "commit", &status->commits) &&
            list_values(contents, "kernel", &status->kernels)) ||
           FAIL_MEMORY(error);
}

// A file whose header is damaged belongs to whichever plan its later members name.
static bool add_to_any_plan(struct status_report *report, const char *path, struct error *error) {
    for (size_t i = 0; i < report->plan_count; i++)
        if (add_file(&report->plans[i].contents, path, NULL, error))
            return true;
    return false;
}

// A folder has no order of its own, so its first plans are shown before its second ones.
static void put_first_plans_first(struct plan_group *groups, size_t count) {
    for (size_t i = 1; i < count; i++)
        for (size_t at = i;
             at > 0 && groups[at].plan.scheme.variant < groups[at - 1].plan.scheme.variant; at--) {
            const struct plan_group later = groups[at];
            groups[at] = groups[at - 1];
            groups[at - 1] = later;
        }
}

static bool read_several_plans(const struct plan_groups *sorted, struct status_report *report,
                               struct error *error) {
    const struct plan_group *const groups = ITEMS(sorted->groups, struct plan_group);
    for (size_t i = 0; i < report->plan_count; i++) {
        struct plan_status *const status = &report->plans[i];
        // A verify's file is in order of name before the count's own, which has the shorter name.
        const char *name = file_at(&groups[i].files, 0);
        for (size_t file = 1; file < file_count(&groups[i].files); file++)
            if (strlen(file_at(&groups[i].files, file)) < strlen(name))
                name = file_at(&groups[i].files, file);
        APPEND(status->name.text, "%s", name);
        status->files = file_count(&groups[i].files);
        if (!check_same_problem(&groups[i].plan.problem, name, &groups[0].plan.problem,
                                report->plans[0].name.text, error))
            return false;
    }
    for (size_t i = 0; i < report->plan_count; i++)
        if (!add_files(&report->plans[i].contents, &groups[i].files, NULL, NULL, error))
            return false;
    for (size_t i = 0; i < file_count(&sorted->unknown); i++)
        if (!is_empty_file(file_at(&sorted->unknown, i)) &&
            !add_to_any_plan(report, file_at(&sorted->unknown, i), error))
            return false;
    return true;
}

static bool read_plans(const struct cli *cli, const struct file_list *files,
                       struct status_report *report, struct error *error) {
    struct plan_groups sorted = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < file_count(files); i++)
        ok = add_to_group(&sorted, file_at(files, i), error);
    const size_t groups = ITEM_COUNT(sorted.groups, struct plan_group), plans = groups + !groups;
    ok = ok && ((report->plans = calloc(plans, sizeof *report->plans)) || FAIL_MEMORY(error));
    for (; ok && report->plan_count < plans; report->plan_count++)
        report->plans[report->plan_count].contents.reporter = cli->link->reporter;
    if (ok && plans == 1) {
        APPEND(report->plans->name.text, "%s", cli->options.operands[0]);
        report->plans->files = file_count(files);
        ok = add_files(&report->plans->contents, files, NULL, NULL, error);
    } else if (ok) {
        if (cli->options.operand_count == 1)
            put_first_plans_first(ITEMS(sorted.groups, struct plan_group), groups);
        ok = read_several_plans(&sorted, report, error);
    }
    free_plan_groups(&sorted);
    return ok;
}

static bool compare_plans(const struct cli *cli, const struct file_list *files,
                          struct status_report *report, struct error *error) {
    struct plan *const known = calloc(report->plan_count, sizeof *known);
    if (!known)
        return FAIL_MEMORY(error);
    size_t finished = 0;
    for (size_t i = 0; i < report->plan_count; i++) {
        const struct result *const result = &report->plans[i].result;
        if (result->complete)
            known[finished++] = result->plan;
        compare_plan(&report->comparison, &result->plan, &result->totals,
                     report->plans[i].name.text);
    }
    const bool ok =
        !finished || compare_beside(cli, &report->comparison,
                                    &(struct own_files){files, known, finished, false}, error);
    for (size_t i = 0; i < report->plan_count; i++)
        report->plans[i].result.agreement = report->comparison.agreement;
    free(known);
    return ok;
}

bool gather_report(const struct cli *cli, struct status_report *report, struct error *error) {
    struct file_list files = {0};
    bool ok = list_checkpoints(cli->options.operands, &files, error) &&
              read_plans(cli, &files, report, error);
    for (size_t i = 0; ok && i < report->plan_count; i++)
        ok = assess_plan(&report->plans[i], error);
    ok = ok && compare_plans(cli, &files, report, error);
    free_file_list(&files);
    return ok;
}

void destroy_report(struct status_report *report) {
    for (size_t i = 0; i < report->plan_count; i++) {
        contents_destroy(&report->plans[i].contents);
        buffer_free(&report->plans[i].hosts.buffer);
        buffer_free(&report->plans[i].commits.buffer);
        buffer_free(&report->plans[i].kernels.buffer);
    }
    free(report->plans);
}
