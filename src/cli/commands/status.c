// sqmpi status
#include "cli/agreement.h"
#include "cli/output.h"
#include "cli/status/report.h"

// Says on stderr all that is wrong with the plans, and fails if anything is.
static bool refuse_faults(const struct status_report *report, struct error *error) {
    bool sound = true;
    for (size_t i = 0; i < report->plan_count; i++) {
        const struct plan_status *const status = &report->plans[i];
        if (status->fault.code == EXIT_DONE)
            continue;
        sound = false;
        if (report->plan_count > 1)
            say("%s: %s", status->name.text, status->fault.message);
        else
            say("%s", status->fault.message);
    }
    return refuse_differing_plans(&report->comparison, error) &&
           (sound || FAIL_SILENTLY(error, EXIT_DISAGREEMENT));
}

bool status_command(struct cli *cli, struct error *error) {
    if (!cli->options.operand_count)
        return FAIL(error, EXIT_USAGE,
                    "status takes one checkpoint, several, or their folder: sqmpi status FILE");
    struct status_report report = {0};
    bool ok = gather_report(cli, &report, error);
    // A lone result that is impossible has nothing worth reporting.
    if (ok && (report.plan_count > 1 || !report.plans->result.impossible))
        ok = (cli->options.json ? print_report_in_json : print_report)(cli, &report, error);
    ok = ok && refuse_faults(&report, error);
    destroy_report(&report);
    return ok;
}
