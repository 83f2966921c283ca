// sqmpi status
#include "checkpoint/format.h"
#include "checkpoint/reader.h"
#include "cli/result.h"

#include <inttypes.h>
#include <math.h>

struct status {
    const char *path;
    struct contents contents;
    struct result result;
    // For an unfinished run with some units done:
    double core_seconds_left, workers;
    struct projection count;
};

static bool has_forecast(const struct status *status) {
    return !status->result.complete && status->result.totals.units_done > 0;
}

static void forecast(struct status *status) {
    const struct totals *const totals = &status->result.totals;
    const double units = status->result.plan.units;
    const struct short_text field = field_of(status->contents.last_run, "workers");
    const char *digits = field.text;
    u128 workers;
    status->workers = scan_decimal(&digits, &workers) && workers ? (double)workers : 1;
    status->core_seconds_left =
        project(totals->seconds, units).value * (1 - totals->units_done / units);
    status->count = project(totals->counts, units);
}

static bool print_json(struct cli *cli, const struct status *status, struct error *error) {
    struct json json = {0};
    describe_in_json(&status->result, &json);
    json_text(&json, "checkpoint", status->path);
    json_flag(&json, "running", status->contents.live);
    json_integer(&json, "runs", status->contents.runs);
    json_text(&json, "commit", field_of(status->contents.last_run, "commit").text);
    if (has_forecast(status)) {
        json_real(&json, "core_seconds_left", status->core_seconds_left);
        json_real(&json, "seconds_left", status->core_seconds_left / status->workers);
        json_estimate(&json, "projected_count", status->count.value);
        json_estimate(&json, "projected_count_error", status->count.margin);
    }
    return emit_json(cli, &json, error);
}

static bool print_text(struct cli *cli, const struct status *status, const char *verdict,
                       struct error *error) {
    const struct result *const result = &status->result;
    const struct totals *const totals = &result->totals;
    const char *const last_run = status->contents.last_run;
    char text[2048] = "";
    APPEND(text, "problem     %s\n", describe_problem(&result->plan.problem).text);
    APPEND(text, "method      %s, plan version %d\n", result->plan.scheme.method->name,
           result->plan.scheme.version);
    APPEND(text, "state       %s\n",
           result->complete        ? "complete"
           : status->contents.live ? "running"
                                   : "not running");
    APPEND(text, "progress    %.1f%%, %" PRIu32 " of %" PRIu32 " units\n",
           floor(1000.0 * totals->units_done / result->plan.units) / 10, totals->units_done,
           result->plan.units);
    APPEND(text, "core-hours  %.4f (%s)\n", totals->core_seconds / 3600,
           describe_seconds(totals->core_seconds).text);
    if (status->contents.runs)
        APPEND(text, "runs        %u, the last from %s at commit %s on %s\n", status->contents.runs,
               excerpt(field_of(last_run, "date").text).text,
               excerpt(field_of(last_run, "commit").text).text, result->isa.text);
    APPEND(text, "digest      %016" PRIx64 "\n", totals->digest);
    if (has_forecast(status)) {
        APPEND(text, "time left   about %s on %.0f worker%s (%.4f core-hours)\n",
               describe_seconds(status->core_seconds_left / status->workers).text, status->workers,
               status->workers > 1 ? "s" : "", status->core_seconds_left / 3600);
        APPEND(text, "projected   %s\n", describe_projection(status->count).text);
    }
    if (result->complete)
        APPEND(text, "count       %s\ncheck       %s\n", decimal(result->count).digits, verdict);
    return emit(cli, error, "%s", text);
}

static bool tell_status(struct cli *cli, struct status *status, struct error *error) {
    const struct ledger *const ledger = &status->contents.ledger;
    const struct short_text isa = field_of(status->contents.last_run, "isa");
    if (!make_result(&ledger->plan, &ledger->totals, isa.text, &status->result, error))
        return false;
    if (has_forecast(status))
        forecast(status);
    struct short_text verdict = {0};
    const bool sound = !status->result.complete || judge_result(&status->result, &verdict, error);
    return (cli->options.json ? print_json(cli, status, error)
                              : print_text(cli, status, verdict.text, error)) &&
           sound;
}

bool status_command(struct cli *cli, struct error *error) {
    if (cli->options.operand_count != 1)
        return FAIL(error, EXIT_USAGE, "status takes one checkpoint: sqmpi status FILE");
    struct status status = {.path = cli->options.operands[0]};
    if (!inspect_checkpoint(status.path, cli->link->reporter, &status.contents, error))
        return false;
    const bool ok = tell_status(cli, &status, error);
    ledger_destroy(&status.contents.ledger);
    return ok;
}
