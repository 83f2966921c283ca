#include "cli/neighbours.h"

#include "checkpoint/contents.h"
#include "checkpoint/groups.h"
#include "checkpoint/reader.h"
#include "cli/names.h"
#include "cli/shard_folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct neighbour_search {
    const struct reporter *reporter;
    struct comparison *comparison;
    const struct own_files *own;
};

static bool is_own_plan(const struct own_files *own, const struct plan *plan) {
    for (size_t i = 0; i < own->plan_count; i++)
        if (same_plan(plan, &own->plans[i]))
            return true;
    return false;
}

// A neighbour that cannot be read does not cost the user a result, but is not kept from them
// either. `against_own` says that the files include one's own.
static bool compare_group(const struct neighbour_search *search, const struct plan_group *group,
                          bool against_own, struct error *error) {
    struct contents contents = {0};
    struct path name = {0};
    APPEND(name.text, "%s", file_at(&group->files, 0));
    if (file_count(&group->files) > 1 && !against_own)
        APPEND(name.text, " (with %zu more)", file_count(&group->files) - 1);
    const bool read = add_files(&contents, &group->files, NULL, NULL, error);
    if (read) {
        const struct totals totals = ledger_totals(&contents.ledger);
        if (totals.units_disputed && !against_own)
            report(search->reporter, WARNING,
                   "%s has a unit with two tallies, so it is not compared; %s", name.text,
                   file_count(&group->files) > 1 ? "merge them, and resume that" : "resume it");
        else if (is_own_plan(search->own, &group->plan))
            compare_recount(search->comparison, &group->plan, &totals, name.text);
        else
            compare_plan(search->comparison, &group->plan, &totals, name.text);
    } else if (error->code != EXIT_SYSTEM) {
        report(search->reporter, WARNING, "%s, so it is not compared", error->message);
    }
    contents_destroy(&contents);
    return read || error->code != EXIT_SYSTEM;
}

// There may be thousands of shards, so paths are compared as text, not as files.
static bool add_real_paths(struct file_list *real, const struct file_list *files,
                           struct error *error) {
    for (size_t i = 0; i < file_count(files); i++) {
        struct path path;
        if (realpath(file_at(files, i), path.text) && !add_path(real, path.text, error))
            return false;
    }
    return true;
}

static bool is_among(const struct file_list *real, const char *file) {
    struct path path;
    const bool exists = realpath(file, path.text);
    for (size_t i = 0; exists && i < file_count(real); i++)
        if (strcmp(path.text, file_at(real, i)) == 0)
            return true;
    return false;
}

// Reads other files of one's own plan together with one's own, so that a unit which has been
// settled in either stays settled.
static bool compare_own_plan(const struct neighbour_search *search, const struct plan_group *found,
                             struct error *error) {
    struct file_list own = {0};
    struct plan_group pool = {.plan = found->plan};
    bool ok = add_real_paths(&own, search->own->files, error);
    for (size_t i = 0; ok && i < file_count(&found->files); i++)
        ok = is_among(&own, file_at(&found->files, i)) ||
             add_path(&pool.files, file_at(&found->files, i), error);
    const size_t others = file_count(&pool.files);
    struct plan plan;
    for (size_t i = 0; ok && others && i < file_count(&own); i++)
        if (peek_at_plan(file_at(&own, i), &plan) && same_plan(&plan, &pool.plan))
            ok = add_path(&pool.files, file_at(&own, i), error);
    ok = ok && (!others || compare_group(search, &pool, file_count(&pool.files) > others, error));
    free_file_list(&pool.files);
    free_file_list(&own);
    return ok;
}

// Of another plan, a whole file is compared by itself, so that no dispute with another file can
// hide its result. Shards and rescued files are only parts of a count, and are then taken together
// with all the rest.
static bool compare_other_plan(const struct neighbour_search *search,
                               const struct plan_group *found, struct error *error) {
    bool ok = true, any_part = false;
    for (size_t i = 0; ok && i < file_count(&found->files); i++) {
        const char *const path = file_at(&found->files, i);
        // What has no default name comes from an array's folder.
        const bool is_part =
            is_part_name(basename(path)) || !is_default_name(basename(path), &found->plan.problem);
        struct plan_group alone = {.plan = found->plan};
        any_part |= is_part;
        ok = is_part ||
             (add_path(&alone.files, path, error) && compare_group(search, &alone, false, error));
        free_file_list(&alone.files);
    }
    return ok && (!any_part || compare_group(search, found, false, error));
}

static bool any_checkpoint(const char *name, const void *unused) {
    (void)unused;
    return ends_with(name, CHECKPOINT_ENDING);
}

static bool has_default_name(const char *name, const void *problem) {
    return is_default_name(name, problem);
}

// Lists the files in a folder that have the problem's default names, and those of such an array.
static bool list_neighbours(const struct neighbour_search *search, const char *folder,
                            struct file_list *neighbours, struct error *error) {
    struct file_list named = {0};
    bool ok = add_folder(&named, folder, has_default_name, &search->comparison->first.plan.problem,
                         error);
    if (!ok && error->code == EXIT_IO) {
        report(search->reporter, WARNING, "%s, so no plan there is compared", error->message);
        ok = true;
    }
    for (size_t i = 0; ok && i < file_count(&named); i++) {
        const char *const path = file_at(&named, i);
        ok = is_folder(path) ? add_folder(neighbours, path, any_checkpoint, NULL, error) ||
                                   error->code == EXIT_IO
                             : add_path(neighbours, path, error);
    }
    free_file_list(&named);
    return ok;
}

static bool add_once(struct file_list *folders, const char *folder, struct error *error) {
    for (size_t i = 0; i < file_count(folders); i++)
        if (same_file(folder, file_at(folders, i)))
            return true;
    const struct path merged = stem_of_shard_folder(folder);
    return add_path(folders, folder, error) &&
           (!merged.text[0] || add_once(folders, folder_of(merged.text).text, error));
}

static bool find_neighbours(const struct neighbour_search *search, struct file_list *neighbours,
                            struct error *error) {
    struct file_list folders = {0};
    bool ok = !search->own->is_run || add_once(&folders, ".", error);
    for (size_t i = 0; ok && i < file_count(search->own->files); i++) {
        const char *const path = file_at(search->own->files, i);
        const struct path verified = name_with_suffix(path, VERIFIED);
        ok = add_once(&folders, folder_of(path).text, error) &&
             add_once(&folders, folder_of(follow_links(path).text).text, error) &&
             (access(verified.text, F_OK) != 0 || add_path(neighbours, verified.text, error));
    }
    for (size_t i = 0; ok && i < file_count(&folders); i++)
        ok = list_neighbours(search, file_at(&folders, i), neighbours, error);
    free_file_list(&folders);
    return ok;
}

bool compare_beside(const struct cli *cli, struct comparison *comparison,
                    const struct own_files *own, struct error *error) {
    const struct neighbour_search search = {cli->link->reporter, comparison, own};
    struct file_list neighbours = {0};
    struct plan_groups groups = {0};
    bool ok = find_neighbours(&search, &neighbours, error);
    for (size_t i = 0; ok && i < file_count(&neighbours); i++)
        ok = add_to_group(&groups, file_at(&neighbours, i), error);
    for (size_t i = 0; ok && i < ITEM_COUNT(groups.groups, struct plan_group); i++) {
        const struct plan_group *const group = &ITEMS(groups.groups, struct plan_group)[i];
        if (is_own_plan(own, &group->plan))
            ok = compare_own_plan(&search, group, error);
        else if (same_problem(&group->plan.problem, &comparison->first.plan.problem))
            ok = compare_other_plan(&search, group, error);
    }
    free_plan_groups(&groups);
    free_file_list(&neighbours);
    return ok;
}

bool compare_with_neighbours(const struct cli *cli, struct result *result, const char *checkpoint,
                             const struct file_list *inputs, bool is_run,
                             struct comparison *comparison, struct error *error) {
    *comparison = (struct comparison){0};
    compare_plan(comparison, &result->plan, &result->totals, checkpoint);
    if (!comparison->plans)
        return true;
    struct file_list files = {0};
    bool ok = !checkpoint[0] || add_path(&files, checkpoint, error);
    for (size_t i = 0; ok && inputs && i < file_count(inputs); i++)
        ok = add_path(&files, file_at(inputs, i), error);
    ok = ok && compare_beside(cli, comparison,
                              &(struct own_files){&files, &result->plan, 1, is_run}, error);
    result->agreement = comparison->agreement;
    free_file_list(&files);
    return ok;
}
