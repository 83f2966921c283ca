#include "checkpoint/merge.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NAMED = 100 };

// What the merge has seen of a unit.
struct sighting {
    bool was_done;    // in the output, before any input was read
    uint32_t spoiler; // the first input after which the unit was in dispute, from 1
};

struct pass {
    struct merger *merger;
    size_t input;
    struct sighting *sightings; // by unit
};

// The output gives the plan if it exists, and else the first input does.
static bool start_sightings(struct pass *pass, struct error *error) {
    if (!pass->sightings)
        pass->sightings = calloc(pass->merger->contents.ledger.plan.units, sizeof *pass->sightings);
    return pass->sightings || FAIL_MEMORY(error);
}

static bool note_output(struct pass *pass, struct error *error) {
    const struct contents *const contents = &pass->merger->contents;
    if (!has_plan(contents))
        return true;
    if (!start_sightings(pass, error))
        return false;
    for (uint32_t unit = 0; unit < contents->ledger.plan.units; unit++)
        pass->sightings[unit].was_done = ledger_has(&contents->ledger, unit);
    return true;
}

static bool note_record(void *context, uint32_t unit, struct error *error) {
    struct pass *const pass = context;
    if (!start_sightings(pass, error))
        return false;
    struct sighting *const sighting = &pass->sightings[unit];
    if (!sighting->spoiler && standing_of(&pass->merger->contents.ledger, unit).disputed)
        sighting->spoiler = (uint32_t)pass->input + 1;
    return pass->merger->keep_going(error);
}

static void sum_up(const struct pass *pass) {
    struct merger *const merger = pass->merger;
    const struct ledger *const ledger = &merger->contents.ledger;
    for (uint32_t unit = 0, named = 0; pass->sightings && unit < ledger->plan.units; unit++) {
        const struct sighting sighting = pass->sightings[unit];
        const struct standing standing = standing_of(ledger, unit);
        merger->units_new += standing.done && !sighting.was_done;
        if (standing.disputed && named++ < MOST_NAMED)
            report(merger->contents.reporter, WARNING,
                   "unit %" PRIu32 " conflicts: %s has another tally for it than was read before",
                   unit,
                   sighting.spoiler ? file_at(merger->inputs, sighting.spoiler - 1)
                                    : merger->output);
    }
}

bool merge_checkpoints(struct merger *merger, struct error *error) {
    for (size_t i = 0; i < file_count(merger->inputs); i++)
        if (same_file(file_at(merger->inputs, i), merger->output))
            return FAIL(error, EXIT_USAGE,
                        "%s is both an input and the output, and inputs are never changed; leave "
                        "it out of the inputs, and what it holds is still kept",
                        merger->output);
    struct contents *const contents = &merger->contents;
    struct checkpoint output = {0};
    struct pass pass = {.merger = merger};
    bool in_use;
    bool ok = store_open(&output.store, merger->output, contents->reporter, &in_use, error) &&
              load_own_file(contents, &output, error) && note_output(&pass, error);
    contents->on_record = note_record;
    contents->context = &pass;
    output.store.stored = 0; // an append could be cut short
    ok = ok && add_files(contents, merger->inputs, &output, &pass.input, error) &&
         merger->keep_going(error) && checkpoint_save(&output, SAVE_OR_YIELD, error);
    contents->on_record = NULL;
    contents->context = NULL;
    if (ok)
        sum_up(&pass);
    free(pass.sightings);
    return checkpoint_close(&output, ok ? error : NULL) && ok;
}
