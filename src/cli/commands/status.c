// sqmpi status
#include "checkpoint/contents.h"
#include "cli/names.h"
#include "cli/result.h"
#include "plan/forecast.h"
#include "plan/hosts.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_HOSTS_NAMED = 6, TEXT_ROOM = 4096 };

struct status {
    const char *path; // the first that was named
    struct contents contents;
    struct result result;
    struct bytes hosts;
    struct phrase verdict;
    // What the files are to hold: one shard's units, or all.
    struct shard share;
    uint32_t share_units, share_done;
    // For an unfinished run with some units done:
    double core_seconds_left, workers;
    struct projection count;
};

static bool has_forecast(const struct status *status) {
    return !status->result.complete && status->result.totals.units_done > 0;
}

static void look_ahead(struct status *status) {
    const struct contents *const contents = &status->contents;
    const struct ledger *const ledger = &contents->ledger;
    status->share =
        contents->last_shard.count && !contents->several_shares ? contents->last_shard : EVERY_UNIT;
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

static void describe_shards_in_json(const struct status *status, struct json *json) {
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

static bool print_json(struct cli *cli, const struct status *status, struct error *error) {
    struct json json = {0}, hosts = {0};
    describe_in_json(&status->result, &json);
    json_text(&json, "checkpoint", status->path);
    json_flag(&json, "running", status->contents.live);
    json_integer(&json, "runs", status->contents.runs);
    json_text(&json, "commit", field_of(status->contents.last_run, "commit").text);
    const struct host_share *const shares = status->hosts.buffer.data;
    for (size_t i = 0; i < status->hosts.size / sizeof *shares; i++)
        json_integer(&hosts, shares[i].witness->host.text, shares[i].units);
    json_object(&json, "hosts", &hosts);
    describe_shards_in_json(status, &json);
    if (has_forecast(status)) {
        json_real(&json, "core_seconds_left", status->core_seconds_left);
        json_real(&json, "seconds_left", status->core_seconds_left / status->workers);
        json_estimate(&json, "projected_count", status->count.value);
        json_estimate(&json, "projected_count_error", status->count.margin);
    }
    return emit_json(cli, &json, error);
}

#define ADD(text, ...) append_text(text, TEXT_ROOM, __VA_ARGS__)

static void describe_progress(const struct status *status, char text[TEXT_ROOM]) {
    const struct ledger *const ledger = &status->contents.ledger;
    const bool share_done = status->share_done == status->share_units;
    const uint32_t shards = status->contents.last_shard.count;
    ADD(text, "state       %s",
        status->result.complete ? "complete"
        : share_done            ? "finished"
        : status->contents.live ? "running"
                                : "not running");
    if (status->share.count > 1)
        ADD(text, ", shard %" PRIu32 "/%" PRIu32, status->share.index, status->share.count);
    ADD(text, "\nprogress    %.1f%%, %" PRIu32 " of %s%" PRIu32 " units\n",
        share_done ? 100 : floor(1000.0 * status->share_done / status->share_units) / 10,
        status->share_done, status->share.count > 1 ? "the shard's " : "", status->share_units);
    for (int done = 1; done >= 0 && shards && status->share.count == 1; done--) {
        struct phrase names;
        const uint32_t count = name_shards(ledger, shards, done, &names);
        if (count)
            ADD(text, "shards      %" PRIu32 " of %" PRIu32 " %s: %s\n", count, shards,
                done ? "done" : "not done", names.text);
    }
}

static void describe_evidence(const struct status *status, char text[TEXT_ROOM]) {
    const struct totals *const totals = &status->result.totals;
    const char *const last_run = status->contents.last_run;
    if (status->contents.runs)
        ADD(text, "runs        %u, the last from %s at commit %s on %s\n", status->contents.runs,
            excerpt(field_of(last_run, "date").text).text,
            excerpt(field_of(last_run, "commit").text).text, status->result.isa.text);
    const struct host_share *const shares = status->hosts.buffer.data;
    const size_t hosts = status->hosts.size / sizeof *shares;
    for (size_t i = 0; i < hosts && i < MOST_HOSTS_NAMED; i++)
        ADD(text, "%s%s (%" PRIu32 ")", i ? ", " : "hosts       ", shares[i].witness->host.text,
            shares[i].units);
    if (hosts > MOST_HOSTS_NAMED)
        ADD(text, " and %zu more", hosts - MOST_HOSTS_NAMED);
    ADD(text,
        "%sconfirmed   %" PRIu32 " units were counted twice alike, %" PRIu32
        " of them by the plain counter\n",
        hosts ? "\n" : "", totals->units_confirmed, totals->units_verified);
    if (totals->units_disputed)
        ADD(text, "disputed    %" PRIu32 " units have two tallies\n", totals->units_disputed);
    ADD(text, "digest      %016" PRIx64 "\n", totals->digest);
}

static bool print_text(struct cli *cli, const struct status *status, struct error *error) {
    const struct result *const result = &status->result;
    const struct scheme scheme = result->plan.scheme;
    char text[TEXT_ROOM] = "";
    ADD(text, "problem     %s\n", describe_problem(&result->plan.problem).text);
    ADD(text, "method      %s, plan version %d%s\n", scheme.method->name, scheme.version,
        scheme.variant == VARIANT_SECOND ? ", the second plan" : "");
    describe_progress(status, text);
    ADD(text, "core-hours  %.4f (%s)\n", result->totals.core_seconds / 3600,
        describe_seconds(result->totals.core_seconds).text);
    describe_evidence(status, text);
    if (has_forecast(status) && status->share_done < status->share_units)
        ADD(text, "time left   about %s on %.0f worker%s (%.4f core-hours)\n",
            describe_seconds(status->core_seconds_left / status->workers).text, status->workers,
            status->workers > 1 ? "s" : "", status->core_seconds_left / 3600);
    if (has_forecast(status))
        ADD(text, "projected   %s\n", describe_projection(status->count).text);
    if (result->complete)
        ADD(text, "count       %s\ncheck       %s\n", decimal(result->count).digits,
            status->verdict.text);
    return emit(cli, error, "%s", text);
}

static bool tell_status(struct cli *cli, struct status *status, struct error *error) {
    const struct ledger *const ledger = &status->contents.ledger;
    const struct totals totals = ledger_totals(ledger);
    const struct short_text isa = field_of(status->contents.last_run, "isa");
    if (!make_result(&ledger->plan, &totals, isa.text, &status->result, error))
        return false;
    if (!count_by_host(ledger, &status->hosts))
        return FAIL_MEMORY(error);
    look_ahead(status);
    const bool sound = status->result.complete
                           ? judge_result(&status->result, &status->verdict, error)
                           : refuse_disputes(&totals, status->path, error);
    return (cli->options.json ? print_json : print_text)(cli, status, error) && sound;
}

bool status_command(struct cli *cli, struct error *error) {
    if (!cli->options.operand_count)
        return FAIL(
            error, EXIT_USAGE,
            "status takes one checkpoint, several, or a folder of shards: sqmpi status FILE");
    struct status status = {.path = cli->options.operands[0],
                            .contents.reporter = cli->link->reporter};
    struct file_list files = {0};
    const bool ok =
        list_checkpoints(cli->options.operands, &files, error) &&
        add_files(&status.contents, files.paths.buffer.data, files.count, NULL, NULL, error) &&
        tell_status(cli, &status, error);
    contents_destroy(&status.contents);
    buffer_free(&status.hosts.buffer);
    free_file_list(&files);
    return ok;
}
