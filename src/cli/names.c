#include "cli/names.h"

#include "checkpoint/contents.h"
#include "checkpoint/reader.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SYMMETRIC "-symmetric"

struct path checkpoint_name(const struct options *options, const struct problem *problem) {
    struct path name = {0};
    if (options->no_checkpoint)
        return name;
    if (options->checkpoint)
        return name_with_suffix(options->checkpoint, problem->question->symmetric ? SYMMETRIC : "");
    APPEND(name.text, "sqmpi-%s", problem_stem(problem).text);
    if (options->method && !problem->question->symmetric)
        APPEND(name.text, "-%s", options->method->name);
    if (options->double_check)
        APPEND(name.text, "-double-check");
    if (options->shard.count > 1)
        APPEND(name.text, "-shard-%" PRIu32 "-of-%" PRIu32, options->shard.index,
               options->shard.count);
    APPEND(name.text, CHECKPOINT_ENDING);
    return name;
}

// Whether two names differ in no more than the digits that follow a common start.
static bool differ_in_a_number(const char *a, const char *b) {
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    a += same;
    b += same;
    return strcmp(a + strspn(a, "0123456789"), b + strspn(b, "0123456789")) == 0;
}

static struct scheme scheme_in(const char *path, const struct options *options,
                               const struct problem *problem) {
    struct plan plan;
    return peek_at_plan(path, &plan) && same_problem(&plan.problem, problem) &&
                   (plan.scheme.variant == VARIANT_SECOND) == options->double_check
               ? plan.scheme
               : (struct scheme){0};
}

// jobs/array.sh merges NAME-shards/* into NAME.ckpt.gz or NAME, which the release began empty.
static struct scheme scheme_of_merged_file(struct path folder, const struct options *options,
                                           const struct problem *problem) {
    char *const ending = strrchr(folder.text, '-');
    if (!ending || strcmp(ending, "-shards") != 0)
        return (struct scheme){0};
    *ending = '\0';
    const char *const suffix = problem->question->symmetric ? SYMMETRIC : "";
    const struct scheme scheme =
        scheme_in(name_with_suffix(folder.text, suffix).text, options, problem);
    return scheme.method || !APPEND(folder.text, "%s%s", suffix, CHECKPOINT_ENDING)
               ? scheme
               : scheme_in(folder.text, options, problem);
}

struct scheme scheme_of_other_shards(const struct options *options, const struct problem *problem,
                                     const char *checkpoint) {
    const struct path folder = folder_of(checkpoint);
    struct scheme scheme = scheme_of_merged_file(folder, options, problem);
    DIR *const listing = options->shard.count > 1 ? opendir(folder.text) : NULL;
    for (const struct dirent *file; listing && !scheme.method && (file = readdir(listing));) {
        struct path path = {0};
        if (differ_in_a_number(file->d_name, basename(checkpoint)) &&
            APPEND(path.text, "%s/%s", folder.text, file->d_name))
            scheme = scheme_in(path.text, options, problem);
    }
    if (listing)
        closedir(listing);
    return scheme;
}

static bool add_path(struct file_list *list, const char *folder, const char *name,
                     struct error *error) {
    char *path;
    if (asprintf(&path, "%s%s%s", folder, *folder ? "/" : "", name) < 0)
        return FAIL_MEMORY(error);
    if (!bytes_append(&list->paths, &path, sizeof path)) {
        free(path);
        return FAIL_MEMORY(error);
    }
    list->count++;
    return true;
}

static int is_checkpoint(const struct dirent *file) {
    const char *const ending = strstr(file->d_name, CHECKPOINT_ENDING);
    return ending && !ending[strlen(CHECKPOINT_ENDING)] && !strstr(file->d_name, SYMMETRIC);
}

static bool add_folder(struct file_list *list, const char *folder, struct error *error) {
    struct dirent **files;
    const int count = scandir(folder, &files, is_checkpoint, versionsort);
    if (count < 0)
        return FAIL(error, EXIT_IO, "cannot read %s: %s", folder, strerror(errno));
    bool ok = count > 0 ||
              FAIL(error, EXIT_USAGE, "%s has no file named *%s in it", folder, CHECKPOINT_ENDING);
    for (int i = 0; i < count; i++) {
        ok = ok && add_path(list, folder, files[i]->d_name, error);
        free(files[i]);
    }
    free(files);
    return ok;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool list_checkpoints(const char *const *operands, struct file_list *list, struct error *error) {
    for (; *operands; operands++) {
        struct path shards = name_with_suffix(*operands, "/");
        strrchr(shards.text, '/')[0] = '\0';
        APPEND(shards.text, "-shards");
        const char *const path =
            access(*operands, F_OK) != 0 && is_folder(shards.text) ? shards.text : *operands;
        if (is_folder(path) ? !add_folder(list, path, error) : !add_path(list, "", path, error))
            return false;
    }
    return true;
}

void free_file_list(struct file_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(((char **)list->paths.buffer.data)[i]);
    buffer_free(&list->paths.buffer);
}

uint32_t name_shards(const struct ledger *ledger, uint32_t count, bool done, struct phrase *names) {
    enum { MOST_RUNS = 7 };
    *names = (struct phrase){0};
    count = count < ledger->plan.units ? count : ledger->plan.units; // the rest have no units
    uint32_t found = 0, named = 0, runs = 0;
    for (uint32_t first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && is_shard_done(ledger, (struct shard){end, count}) == done;)
            end++;
        found += end - first;
        if (end == first || runs++ >= MOST_RUNS)
            continue;
        named += end - first;
        APPEND(names->text, "%s%" PRIu32, runs > 1 ? ", " : "", first);
        if (end - first > 1)
            APPEND(names->text, "%s%" PRIu32, end - first > 2 ? "-" : ", ", end - 1);
    }
    if (named < found)
        APPEND(names->text, " and %" PRIu32 " more", found - named);
    return found;
}
