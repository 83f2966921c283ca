#include "cli/options.h"

#include "run/job.h"

#include <string.h>

static bool set_n(struct options *options, const char *value, struct error *error) {
    if (options->n && strcmp(options->n, value) != 0)
        return FAIL(error, EXIT_USAGE, "N is given twice, as '%s' and '%s'; a range is like 10..16",
                    excerpt(options->n).text, excerpt(value).text);
    options->n = value;
    return true;
}

static bool set_piece(struct options *options, const char *value, struct error *error) {
    int choice;
    if (!parse_choice(value, "", "queen|queens|superqueens|amazon|amazons", &choice, error))
        return parse_choice(value, "--piece", "superqueen|queen", &options->piece, error);
    options->piece = choice < 2 ? PIECE_QUEEN : PIECE_SUPERQUEEN;
    return true;
}

#define METHODS "auto|halves|backtrack"

static bool set_method(struct options *options, const char *value, struct error *error) {
    int choice;
    if (!parse_choice(value, "--method", METHODS, &choice, error))
        return false;
    options->method = choice ? method_at(choice - 1) : NULL;
    return true;
}

#define ISAS "auto|portable|avx2|avx512|neon"

static bool set_isa(struct options *options, const char *value, struct error *error) {
    int choice;
    if (!parse_choice(value, "--isa", ISAS, &choice, error))
        return false;
    options->isa = (enum isa)choice;
    return true;
}

static bool set_int(int *field, const char *value, const char *what, uint64_t least, uint64_t most,
                    struct error *error) {
    uint64_t number;
    if (!parse_number(value, what, least, most, &number, error))
        return false;
    *field = (int)number;
    return true;
}

static bool set_threads(struct options *options, const char *value, struct error *error) {
    return set_int(&options->threads, value, "--threads", 1, MAX_THREADS, error);
}

static bool set_file(const char **field, const char *value, const char *what, struct error *error) {
    enum { LONGEST_NAME = 4000 };
    *field = value;
    return (*value && strlen(value) <= LONGEST_NAME) ||
           FAIL(error, EXIT_USAGE, "%s needs a file name, of 1 to %d bytes", what, LONGEST_NAME);
}

static bool set_checkpoint(struct options *options, const char *value, struct error *error) {
    return set_file(&options->checkpoint, value, "--checkpoint", error);
}

static bool set_output(struct options *options, const char *value, struct error *error) {
    return set_file(&options->output, value, "-o", error);
}

static bool set_save_every(struct options *options, const char *value, struct error *error) {
    return parse_duration(value, "--save-every", &options->save_every, error);
}

static bool set_max_time(struct options *options, const char *value, struct error *error) {
    return parse_duration(value, "--max-time", &options->max_time, error);
}

static bool set_shard(struct options *options, const char *value, struct error *error) {
    return parse_shard(value, &options->shard, error);
}

#define FLAG(field)                                                                                \
    static bool set_##field(struct options *options, const char *value, struct error *error) {     \
        (void)value, (void)error;                                                                  \
        return options->field = true;                                                              \
    }
FLAG(no_checkpoint)
FLAG(json)
FLAG(quiet)
FLAG(help)
FLAG(version)

#define FOR(command) (1U << COMMAND_##command)
#define RUNS FOR(COUNT)
#define EVERY UINT32_MAX

static const struct option table[] = {
    {"size", 'n', VALUE_TEXT, "N", RUNS, set_n,
     "The board is N x N, from 1 to 32. A count also takes a range, A..B."},
    {"piece", 0, VALUE_CHOICE, "superqueen|queen", RUNS, set_piece,
     "A superqueen, or amazon, also moves as a knight. It is the default."},
    {"method", 0, VALUE_CHOICE, METHODS, RUNS, set_method,
     "auto takes the checkpoint's method, or else the fastest."},
    {"isa", 0, VALUE_CHOICE, ISAS, RUNS, set_isa,
     "The kernel. auto takes the fastest that each CPU has."},
    {"threads", 0, VALUE_TEXT, "T", RUNS, set_threads,
     "Workers in each process. The default is every allowed core; under a launcher it is "
     "SLURM_CPUS_PER_TASK, or 1."},
    {"checkpoint", 0, VALUE_FILE, "FILE", RUNS, set_checkpoint,
     "Start or resume here. Without it, a run that is stopped or lasts over 5 s saves in the "
     "current folder, under the problem's name."},
    {"no-checkpoint", 0, VALUE_NONE, NULL, RUNS, set_no_checkpoint, "Read and write none."},
    {"save-every", 0, VALUE_TEXT, "D", RUNS, set_save_every,
     "The time between saves; the default is 5s."},
    {"max-time", 0, VALUE_TEXT, "D", RUNS, set_max_time,
     "Stop after so long: 90s, 15m, 23h30m, 23:30:00 or 1-12:00:00."},
    {"shard", 0, VALUE_TEXT, "I/M", RUNS, set_shard,
     "Count only the units whose number is I mod M, save them, and print no count."},
    {"json", 0, VALUE_NONE, NULL, RUNS | FOR(STATUS), set_json,
     "Print a JSON object instead. Counts are strings."},
    {"output", 'o', VALUE_FILE, "FILE", RUNS, set_output,
     "Write the result here too, checked for errors."},
    {"quiet", 'q', VALUE_NONE, NULL, EVERY, set_quiet, "No progress and no summary."},
    {"help", 'h', VALUE_NONE, NULL, EVERY, set_help, "Show help, with examples."},
    {"version", 0, VALUE_NONE, NULL, EVERY, set_version, "Show the version and the commit."},
};

const struct option *option_at(int index) {
    return (size_t)index < sizeof table / sizeof *table ? &table[index] : NULL;
}

struct short_text option_spelling(const struct option *option) {
    struct short_text spelling = {0};
    if (option->letter)
        APPEND(spelling.text, "-%c", option->letter);
    else
        APPEND(spelling.text, "--%s", option->name);
    return spelling;
}
