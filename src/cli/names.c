#include "cli/names.h"

#include "checkpoint/contents.h"
#include "checkpoint/reader.h"
#include "cli/shard_folder.h"
#include "method/registry.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define SHARD "-shard-"

// A symmetric search keeps its checkpoint beside the count's own, with this added to the name.
static struct short_text suffix_for(const struct question *question) {
    struct short_text suffix = {0};
    if (question->symmetric)
        APPEND(suffix.text, "-%s", question->name);
    return suffix;
}

static struct path default_name(const struct options *options, const struct problem *problem,
                                const struct method *method) {
    struct path name = {0};
    APPEND(name.text, "sqmpi-%s", problem_stem(problem).text);
    if (method)
        APPEND(name.text, "-%s", method->name);
    if (options->double_check)
        APPEND(name.text, "-double-check");
    if (options->shard.count > 1)
        APPEND(name.text, SHARD "%" PRIu32 "-of-%" PRIu32, options->shard.index,
               options->shard.count);
    APPEND(name.text, CHECKPOINT_ENDING);
    return name;
}

struct path checkpoint_name(const struct options *options, const struct problem *problem) {
    if (options->no_checkpoint)
        return (struct path){0};
    if (options->checkpoint)
        return name_with_suffix(options->checkpoint, suffix_for(problem->question).text);
    const struct path own = default_name(options, problem, options->method);
    if (!problem->question->symmetric || !options->method)
        return own;
    // Released symmetric searches have no method in their names. So one gets it only where the
    // usual name is another method's, whose answer must not pass for that of the method asked for.
    const struct path usual = default_name(options, problem, NULL);
    struct plan plan;
    const bool apart = access(own.text, F_OK) == 0 ||
                       (peek_at_plan(usual.text, &plan) && plan.scheme.method != options->method);
    return apart && can_answer(options->method, problem) ? own : usual;
}

// Whether a word between hyphens is one that sqmpi puts in a name after the board and the piece.
static bool is_added_word(const char *word) {
    static const char *const words[] = {"double",  "check",   "shard", "of",
                                        "rescued", "quarter", "turn",  "verified"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(word, words[i]) == 0)
            return true;
    return method_named(word) || question_named(word) || !word[strspn(word, "0123456789")];
}

bool is_default_name(const char *name, const struct problem *problem) {
    // The symmetric search of `classes` may have its suffix last, as it does in a job.
    struct problem board = *problem;
    board.question = &count_question;
    struct path start = {0}, stem = stem_of_shard_folder(name);
    APPEND(start.text, "sqmpi-%s-", problem_stem(&board).text);
    if (ends_with(name, CHECKPOINT_ENDING))
        APPEND(stem.text, "%.*s", (int)(strlen(name) - strlen(CHECKPOINT_ENDING)), name);
    APPEND(stem.text, "-");
    if (!starts_with(stem.text, start.text))
        return false;
    for (char *rest = stem.text + strlen(start.text); *rest;)
        if (!is_added_word(strsep(&rest, "-")))
            return false;
    return true;
}

bool is_part_name(const char *name) {
    return strstr(name, SHARD) || strstr(name, RESCUED) || strstr(name, VERIFIED);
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

// An array of an earlier release began its merged file empty, with the plan that its shards follow.
static struct scheme scheme_of_merged_file(const char *folder, const struct options *options,
                                           const struct problem *problem) {
    struct path stem = stem_of_shard_folder(folder);
    if (!stem.text[0])
        return (struct scheme){0};
    const struct short_text suffix = suffix_for(problem->question);
    const struct scheme scheme =
        scheme_in(name_with_suffix(stem.text, suffix.text).text, options, problem);
    return scheme.method || !APPEND(stem.text, "%s%s", suffix.text, CHECKPOINT_ENDING)
               ? scheme
               : scheme_in(stem.text, options, problem);
}

struct scheme scheme_of_other_shards(const struct options *options, const struct problem *problem,
                                     const char *checkpoint) {
    const struct path folder = folder_of(checkpoint);
    struct scheme scheme = scheme_of_merged_file(folder.text, options, problem);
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

static bool is_checkpoint(const char *name, const void *unused) {
    (void)unused;
    return ends_with(name, CHECKPOINT_ENDING) &&
           !strstr(name, suffix_for(&symmetric_question).text) &&
           !strstr(name, suffix_for(&quarter_turn_question).text) &&
           !strstr(name, suffix_for(&shifts_question).text);
}

bool list_checkpoints(const char *const *operands, struct file_list *list, struct error *error) {
    for (; *operands; operands++) {
        const struct path shards = shard_folder_of(*operands);
        const char *const path =
            access(*operands, F_OK) != 0 && is_folder(shards.text) ? shards.text : *operands;
        const size_t before = file_count(list);
        if (is_folder(path) ? !add_folder(list, path, is_checkpoint, NULL, error)
                            : !add_path(list, path, error))
            return false;
        if (file_count(list) == before)
            return FAIL(error, EXIT_USAGE,
                        "%s has no file named *%s in it that holds a count; for a symmetric "
                        "search, name the file itself",
                        path, CHECKPOINT_ENDING);
    }
    return true;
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
