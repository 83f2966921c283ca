#include "checkpoint/merge.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NAMED = 100 };

struct sighting {
    uint32_t records; // in the inputs
    uint32_t spoiler; // the first input in which the unit was in dispute, from 1
};

struct pass {
    struct merger *merger;
    size_t input;
    struct sighting *sightings; // by unit
};

static bool note_record(void *context, uint32_t unit, struct error *error) {
    struct pass *const pass = context;
    const struct ledger *const ledger = &pass->merger->contents.ledger;
    if (!pass->sightings)
        pass->sightings = calloc(ledger->plan.units, sizeof *pass->sightings);
    if (!pass->sightings)
        return FAIL_MEMORY(error);
    struct sighting *const sighting = &pass->sightings[unit];
    sighting->records += sighting->records < UINT32_MAX;
    if (!sighting->spoiler && standing_of(ledger, unit).disputed)
        sighting->spoiler = (uint32_t)pass->input + 1;
    return pass->merger->keep_going(error);
}

static void sum_up(const struct pass *pass) {
    struct merger *const merger = pass->merger;
    const struct ledger *const ledger = &merger->contents.ledger;
    for (uint32_t unit = 0, named = 0; unit < ledger->plan.units; unit++) {
        const struct sighting sighting =
            pass->sightings ? pass->sightings[unit] : (struct sighting){0};
        const struct standing standing = standing_of(ledger, unit);
        if (standing.done && sighting.records) {
            merger->fresh++;
            merger->confirmed += sighting.records - 1;
        } else if (standing.disputed && named++ < MOST_NAMED) {
            report(merger->contents.reporter, WARNING,
                   "unit %" PRIu32 " conflicts: %s has another tally for it than was read before",
                   unit, sighting.spoiler ? merger->inputs[sighting.spoiler - 1] : merger->output);
        }
    }
}

bool merge_checkpoints(struct merger *merger, struct error *error) {
    for (size_t i = 0; i < merger->input_count; i++)
        if (same_file(merger->inputs[i], merger->output))
            return FAIL(error, EXIT_USAGE,
                        "%s is both an input and the output, and inputs are never changed; leave "
                        "it out of the inputs, and what it holds is still kept",
                        merger->output);
    struct contents *const contents = &merger->contents;
    struct checkpoint output = {0};
    struct pass pass = {.merger = merger};
    bool in_use;
    bool ok = store_open(&output.store, merger->output, contents->reporter, &in_use, error) &&
              load_own_file(contents, &output, error);
    contents->on_record = note_record;
    contents->context = &pass;
    output.store.stored = 0; // an append could be cut short
    ok = ok &&
         add_files(contents, merger->inputs, merger->input_count, &output, &pass.input, error) &&
         merger->keep_going(error) && checkpoint_save(&output, SAVE_OR_YIELD, error);
    contents->on_record = NULL;
    contents->context = NULL;
    if (ok)
        sum_up(&pass);
    free(pass.sightings);
    return checkpoint_close(&output, ok ? error : NULL) && ok;
}
