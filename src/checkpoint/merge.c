// Records go straight into a draft, so memory does not grow with the inputs. A conflict shows only
// after its first tally has been written, and then costs a second pass.
#include "checkpoint/merge.h"

#include "base/files.h"
#include "checkpoint/writer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REMEMBERED_NOTES = 1 << 16 };

struct pass {
    struct merger *merger;
    struct checkpoint output, draft;
    const char *first_name, *name; // of the file that set the plan, and the one being read
    bool repeated;
    bool *disputed;  // by unit
    uint64_t *notes; // hashes, so that a run is noted once; a collision only repeats a note
};

static bool take_plan(void *context, const struct plan *plan, struct error *error) {
    struct pass *const pass = context;
    struct ledger *const ledger = &pass->merger->ledger;
    if (!ledger->fingerprints) {
        pass->first_name = pass->name;
        pass->output.plan = *plan;
        if (!pass->disputed)
            pass->disputed = calloc(plan->units, sizeof *pass->disputed);
        return (pass->disputed || FAIL_MEMORY(error)) && ledger_create(ledger, plan, error) &&
               checkpoint_draft(&pass->draft, &pass->output, error);
    }
    if (!same_problem(&plan->problem, &ledger->plan.problem))
        return FAIL(error, EXIT_USAGE, "%s belongs to another problem: it counts %s, and %s %s",
                    pass->name, describe_problem(&plan->problem).text, pass->first_name,
                    describe_problem(&ledger->plan.problem).text);
    return same_plan(plan, &ledger->plan) ||
           FAIL(error, EXIT_USAGE, "%s is by the %s method and %s by %s, so their units differ",
                pass->name, plan->scheme.method->name, pass->first_name,
                ledger->plan.scheme.method->name);
}

static bool take_record(void *context, const struct record *record, struct error *error) {
    struct pass *const pass = context;
    struct merger *const merger = pass->merger;
    if (pass->disputed[record->unit])
        return true;
    const enum entry entry = ledger_enter(&merger->ledger, record);
    if (entry == ENTRY_CONFLICTING) {
        pass->disputed[record->unit] = true;
        merger->conflicting++;
        merger->on_conflict(record->unit, pass->name);
    }
    if (pass->name != merger->output) { // its records may have come from these very inputs
        merger->fresh += entry == ENTRY_NEW;
        merger->confirmed += entry == ENTRY_CONFIRMED;
    }
    return entry != ENTRY_NEW || checkpoint_add_record(&pass->draft, record, error);
}

static bool take_note(void *context, const char *line, struct error *error) {
    struct pass *const pass = context;
    const uint64_t hash = scramble_text(line);
    if (pass->notes[hash % REMEMBERED_NOTES] == hash)
        return true;
    pass->notes[hash % REMEMBERED_NOTES] = hash;
    pass->merger->last_run[0] = '\0';
    APPEND(pass->merger->last_run, "%s", line);
    return checkpoint_add_note(&pass->draft, line, error);
}

static bool take_file(struct pass *pass, int fd, const char *name, struct error *error) {
    if (lseek(fd, 0, SEEK_END) == 0) // a fresh start
        return true;
    const struct checkpoint_visitor visitor = {pass, take_plan, take_record, take_note};
    struct damage damage;
    pass->name = name;
    if (!scan_checkpoint(fd, name, &visitor, &damage, error))
        return false;
    damage.torn_tail &= !checkpoint_in_use(fd); // it may be saving at this moment
    if (!pass->repeated)
        warn_of_damage(pass->merger->reporter, name, &damage);
    return true;
}

static bool write_draft(struct pass *pass, struct error *error) {
    struct merger *const merger = pass->merger;
    checkpoint_close(&pass->draft, NULL);
    pass->draft = (struct checkpoint){.fd = -1};
    ledger_destroy(&merger->ledger);
    memset(pass->notes, 0, REMEMBERED_NOTES * sizeof *pass->notes);
    merger->fresh = merger->confirmed = 0;
    for (int i = 0; i < merger->input_count; i++) {
        const int fd = open_to_read(merger->inputs[i], error);
        if (fd < 0)
            return false;
        const bool taken = take_file(pass, fd, merger->inputs[i], error);
        close(fd);
        if (!taken)
            return false;
    }
    if (!merger->ledger.fingerprints)
        return FAIL(error, EXIT_USAGE, "every input is empty: no run has saved to them yet");
    return pass->output.fd < 0 || take_file(pass, pass->output.fd, merger->output, error);
}

bool merge_checkpoints(struct merger *merger, struct error *error) {
    for (int i = 0; i < merger->input_count; i++)
        if (same_file(merger->inputs[i], merger->output))
            return FAIL(error, EXIT_USAGE,
                        "%s is both an input and the output, and inputs are never changed; leave "
                        "it out of the inputs, and what it holds is still kept",
                        merger->output);
    struct pass pass = {.merger = merger,
                        .output.fd = -1,
                        .draft.fd = -1,
                        .notes = calloc(REMEMBERED_NOTES, sizeof(uint64_t))};
    bool ok = (pass.notes || FAIL_MEMORY(error)) &&
              checkpoint_open(&pass.output, merger->output, merger->reporter, error);
    // A live input may bring a new conflict to any pass.
    for (uint32_t known = UINT32_MAX; ok && known != merger->conflicting; pass.repeated = true) {
        known = merger->conflicting;
        ok = write_draft(&pass, error);
    }
    ok = ok && checkpoint_publish(&pass.draft, &pass.output, error);
    checkpoint_close(&pass.draft, NULL);
    free(pass.disputed);
    free(pass.notes);
    return checkpoint_close(&pass.output, ok ? error : NULL) && ok;
}
