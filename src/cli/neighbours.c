#include "cli/neighbours.h"

#include "checkpoint/contents.h"
#include "checkpoint/groups.h"
#include "cli/names.h"
#include "cli/shard_folder.h"

#include <string.h>

struct neighbour_search {
    const struct reporter *reporter;
    struct comparison *comparison;
    const struct plan *known;
    size_t known_count;
};

static bool is_wanted(const struct neighbour_search *search, const struct plan *plan) {
    for (size_t i = 0; i < search->known_count; i++)
        if (same_plan(plan, &search->known[i]))
            return false;
    return same_problem(&plan->problem, &search->comparison->first.plan.problem);
}

// A neighbour that cannot be read does not cost the user a result, but is not kept from them
// either.
static bool compare_group(const struct neighbour_search *search, const struct plan_group *group,
                          struct error *error) {
    struct contents contents = {0};
    struct path name = {0};
    APPEND(name.text, "%s", file_at(&group->files, 0));
    if (file_count(&group->files) > 1)
        APPEND(name.text, " (with %zu more)", file_count(&group->files) - 1);
    const bool read = add_files(&contents, &group->files, NULL, NULL, error);
    if (read) {
        const struct totals totals = ledger_totals(&contents.ledger);
        compare_plan(search->comparison, &group->plan, &totals, name.text);
        if (totals.units_disputed)
            report(search->reporter, WARNING,
                   "%s has a unit with two tallies, so it is not compared; resume it", name.text);
    } else if (error->code != EXIT_SYSTEM) {
        report(search->reporter, WARNING, "%s, so it is not compared", error->message);
    }
    contents_destroy(&contents);
    return read || error->code != EXIT_SYSTEM;
}

// Takes the files together, plan by plan.
static bool compare_files(const struct neighbour_search *search, const struct file_list *files,
                          struct error *error) {
    struct plan_groups groups = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < file_count(files); i++)
        ok = add_to_group(&groups, file_at(files, i), error);
    for (size_t i = 0; ok && i < ITEM_COUNT(groups.groups, struct plan_group); i++) {
        const struct plan_group *const group = &ITEMS(groups.groups, struct plan_group)[i];
        ok = !is_wanted(search, &group->plan) || compare_group(search, group, error);
    }
    free_plan_groups(&groups);
    return ok;
}

static bool any_checkpoint(const char *name, const void *unused) {
    (void)unused;
    return ends_with(name, CHECKPOINT_ENDING);
}

static bool has_default_name(const char *name, const void *problem) {
    return is_default_name(name, problem);
}

// A whole file is compared by itself, so that no dispute with another file can hide its result.
// Shards and rescued files are only parts of a count, and are then taken together with all the
// rest.
static bool compare_candidates(const struct neighbour_search *search,
                               const struct file_list *candidates, struct error *error) {
    struct file_list together = {0};
    bool ok = true, any_part = false;
    for (size_t i = 0; ok && i < file_count(candidates); i++) {
        const char *const path = file_at(candidates, i);
        if (is_folder(path)) {
            any_part = true;
            ok = add_folder(&together, path, any_checkpoint, NULL, error) || error->code == EXIT_IO;
            continue;
        }
        struct file_list alone = {0};
        any_part |= is_part_name(basename(path));
        ok = add_path(&together, path, error) &&
             (is_part_name(basename(path)) ||
              (add_path(&alone, path, error) && compare_files(search, &alone, error)));
        free_file_list(&alone);
    }
    ok = ok && (!any_part || compare_files(search, &together, error));
    free_file_list(&together);
    return ok;
}

static bool search_folder(const struct neighbour_search *search, const char *folder,
                          struct error *error) {
    struct file_list candidates = {0};
    bool ok = add_folder(&candidates, folder, has_default_name,
                         &search->comparison->first.plan.problem, error);
    if (!ok && error->code == EXIT_IO) {
        report(search->reporter, WARNING, "%s, so no plan there is compared", error->message);
        ok = true;
    }
    ok = ok && compare_candidates(search, &candidates, error);
    free_file_list(&candidates);
    return ok;
}

bool compare_with_folder(const struct cli *cli, struct comparison *comparison, const char *folder,
                         const struct plan *known, size_t known_count, struct error *error) {
    const struct neighbour_search search = {cli->link->reporter, comparison, known, known_count};
    const struct path merged = stem_of_shard_folder(folder);
    return search_folder(&search, folder, error) &&
           (!merged.text[0] || search_folder(&search, folder_of(merged.text).text, error));
}

bool compare_with_neighbours(const struct cli *cli, struct result *result, const char *checkpoint,
                             bool is_run, struct comparison *comparison, struct error *error) {
    *comparison = (struct comparison){0};
    compare_plan(comparison, &result->plan, &result->totals, checkpoint);
    if (!comparison->plans)
        return true;
    const struct path folder = folder_of(checkpoint);
    const bool ok = compare_with_folder(cli, comparison, folder.text, &result->plan, 1, error) &&
                    (!is_run || same_file(folder.text, ".") ||
                     compare_with_folder(cli, comparison, ".", &result->plan, 1, error));
    result->agreement = comparison->agreement;
    return ok;
}

static const char *name_of(const struct finished_plan *finished) {
    return finished->name.text[0] ? finished->name.text : "this run";
}

bool refuse_differing_plans(const struct comparison *comparison, struct error *error) {
    if (comparison->agreement != PLANS_DIFFER)
        return true;
    const struct finished_plan *const first = &comparison->first, *const other = &comparison->other;
    const int entry = comparison->differing_entry;
    char where[48] = "";
    if (first->plan.width > 1)
        APPEND(where, " in entry %d of their tallies", entry);
    // The names may be too long for an error's message.
    say("the plans DIFFER%s: %s has %s, and %s has %s. Trust neither. Count each plan again with "
        "`--checkpoint NEW`, on another machine if you can. `sqmpi merge -o OLD NEW` then names "
        "the "
        "wrong units, and resuming OLD mends them",
        where, name_of(first), describe_entry(first, entry).text, name_of(other),
        describe_entry(other, entry).text);
    return FAIL_SILENTLY(error, EXIT_DISAGREEMENT);
}

void announce_agreement(const struct cli *cli, const struct comparison *comparison) {
    const struct reporter *const reporter = cli->link->reporter;
    const struct plan *const plan = &comparison->first.plan;
    const struct finished_plan *const other = &comparison->other;
    const bool is_second = plan->scheme.variant == VARIANT_SECOND;
    if (comparison->agreement == PLANS_NOT_COMPARED) {
        if (is_second)
            report(reporter, REMARK,
                   "there is no finished checkpoint of the first plan here to compare it with");
        if (plan_caveat(plan))
            report(reporter, WARNING, "%s", plan_caveat(plan));
    } else if (agreement_caveat(comparison)) {
        report(reporter, WARNING, "%s has the same result, but %s", name_of(other),
               agreement_caveat(comparison));
    } else if (is_second && other->plan.scheme.variant == VARIANT_FIRST) {
        report(reporter, REMARK, "this confirms the first plan's result in %s", name_of(other));
    } else {
        report(reporter, REMARK, "this agrees with the result in %s, by %s", name_of(other),
               describe_scheme(other->plan.scheme).text);
    }
}
