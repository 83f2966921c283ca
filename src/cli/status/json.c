// The report of `status` as JSON.
#include "cli/status/report.h"

#include "cli/names.h"
#include "cli/result.h"
#include "plan/hosts.h"

static void describe_shards(const struct plan_status *status, struct json *json) {
    const struct ledger *const ledger = &status->contents.ledger;
    const uint32_t shards = status->contents.last_shard.count;
    if (status->share.count > 1) {
        json_flag(json, "shard_complete", status->share_done == status->share_units);
        json_integer(json, "shard_units_done", status->share_done);
        json_integer(json, "shard_units_total", status->share_units);
    } else if (shards) {
        struct phrase names;
        json_integer(json, "shards_total", shards);
        json_integer(json, "shards_done", shards - name_shards(ledger, shards, false, &names));
        json_text(json, "shards_unfinished", names.text);
    }
}

static void describe_origins(const struct plan_status *status, struct json *json) {
    const struct contents *const contents = &status->contents;
    json_integer(json, "runs", number_of_runs(contents));
    json_text(json, "first_run", contents->first_date.text);
    json_text(json, "last_run", contents->last_date.text);
    json_text(json, "commit", field_of(contents->last_run, "commit").text);
    json_texts(json, "commits", ITEMS(status->commits, struct short_text),
               ITEM_COUNT(status->commits, struct short_text));
    json_texts(json, "kernels", ITEMS(status->kernels, struct short_text),
               ITEM_COUNT(status->kernels, struct short_text));
    struct json hosts = {0}, speeds = {0};
    const struct host_share *const shares = ITEMS(status->hosts, struct host_share);
    for (size_t i = 0; i < ITEM_COUNT(status->hosts, struct host_share); i++) {
        json_integer(&hosts, shares[i].witness->host.text, shares[i].units);
        json_real(&speeds, shares[i].witness->host.text, 3600 * speed_of(&shares[i]));
    }
    json_object(json, "hosts", &hosts);
    json_object(json, "host_speeds", &speeds);
}

// The keys that a plan has besides those of its result.
static void describe_files(const struct plan_status *status, struct json *json) {
    const struct plan *const plan = &status->result.plan;
    json_text(json, "checkpoint", status->name.text);
    json_integer(json, "plan_version", (uint64_t)plan->scheme.version);
    if (plan_caveat(plan))
        json_text(json, "caution", plan_caveat(plan));
    json_flag(json, "running", status->contents.live);
    describe_origins(status, json);
    json_integer(json, "units_audited", status->evidence.audited.units);
    json_integer(json, "most_units_wrong_by_audit", status->evidence.audited.most_wrong);
    json_integer(json, "most_units_wrong", status->evidence.verified.most_wrong);
    describe_shards(status, json);
    if (has_forecast(status)) {
        json_real(json, "core_seconds_left", status->core_seconds_left);
        json_real(json, "seconds_left", status->core_seconds_left / status->workers);
        json_estimate(json, "projected_count", status->count.value);
        json_estimate(json, "projected_count_error", status->count.margin);
    }
}

bool print_report_in_json(struct cli *cli, const struct status_report *report,
                          struct error *error) {
    struct json json = json_for(cli);
    describe_in_json(&report->plans->result, &json);
    describe_files(report->plans, &json);
    json_open_array(&json, "plans");
    for (size_t i = 0; i < report->plan_count; i++) {
        const struct plan_status *const status = &report->plans[i];
        struct json plan = {0};
        describe_in_json(&status->result, &plan);
        // A plan's own result is shown here, even if it is not given as the answer.
        if (status->result.complete && !has_answer(&status->result) && !status->result.impossible)
            describe_answer_in_json(&status->result, &plan);
        describe_files(status, &plan);
        json_element(&json, &plan);
    }
    json_close_array(&json);
    return emit_json(cli, &json, error);
}
