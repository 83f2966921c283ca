#include "cli/options.h"

#include "method/registry.h"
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
    struct error cause;
    options->piece_given = true;
    return piece_named(value, &options->piece, &cause) ||
           FAIL(error, EXIT_USAGE, "--piece cannot be '%s': %s", excerpt(value).text,
                cause.message);
}

static struct phrase method_choices(void) {
    struct phrase choices = {"auto"};
    for (int i = 0; method_at(i); i++)
        APPEND(choices.text, "|%s", method_at(i)->name);
    return choices;
}

static bool set_method(struct options *options, const char *value, struct error *error) {
    int choice;
    for (int i = 0; method_at(i); i++) {
        const char *const other = method_at(i)->other_spelling;
        if (other && parse_choice(value, "", other, &choice, error))
            value = method_at(i)->name;
    }
    if (!parse_choice(value, "--method", method_choices().text, &choice, error))
        return false;
    options->method = choice ? method_at(choice - 1) : NULL;
    return true;
}

// The choices are in the order of the field's enum, from `first` on.
#define CHOICE(field, type, choices, first)                                                        \
    static bool set_##field(struct options *options, const char *value, struct error *error) {     \
        int choice;                                                                                \
        const bool known = parse_choice(value, "--" #field, choices, &choice, error);              \
        options->field = (type)(choice + (first));                                                 \
        return known;                                                                              \
    }
#define ISAS "auto|portable|avx2|avx512|neon"
#define BOARDS "plain|torus"
#define FORMATS "columns|pairs|board|svg|rows|bfile"
#define TRIANGLES "conflicts|engaged|components|largest"
CHOICE(isa, enum isa, ISAS, 0)
CHOICE(board, enum board, BOARDS, 0)
CHOICE(format, enum format, FORMATS, FORMAT_COLUMNS)

#define FIGURES "total|fundamental|orbits-of-8|orbits-of-4|orbits-of-2|half-turn|quarter-turn"

static bool set_by(struct options *options, const char *value, struct error *error) {
    int choice;
    if (!parse_choice(value, "--by", TRIANGLES "|" FIGURES, &choice, error))
        return false;
    options->by_given = choice < STATISTICS;
    options->by = options->by_given ? (enum statistic)choice : STATISTIC_ENGAGED;
    options->figure = options->by_given ? -1 : choice - STATISTICS;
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

static bool set_pieces(struct options *options, const char *value, struct error *error) {
    options->range_of_k = (struct range_of_k){0};
    if (!looks_like_range_of_k(value))
        return set_int(&options->pieces, value, "K", 0, (uint64_t)USUAL_MAX_N * USUAL_MAX_N, error);
    const bool parsed = parse_range_of_k(value, &options->range_of_k, error);
    options->pieces = options->range_of_k.least;
    return parsed;
}

static bool set_engaged(struct options *options, const char *value, struct error *error) {
    return set_int(&options->engaged, value, "--engaged", 0, USUAL_MAX_N, error);
}

static bool set_cores(struct options *options, const char *value, struct error *error) {
    return set_int(&options->cores, value, "--cores", 1, INT32_MAX, error);
}

static bool set_sample(struct options *options, const char *value, struct error *error) {
    return set_int(&options->sample, value, "--sample", 1, INT32_MAX, error);
}

static bool set_seed(struct options *options, const char *value, struct error *error) {
    return set_int(&options->seed, value, "--seed", 0, INT32_MAX, error);
}

static bool set_unit(struct options *options, const char *value, struct error *error) {
    return set_int(&options->unit, value, "--unit", 0, INT32_MAX, error);
}

static bool set_host(struct options *options, const char *value, struct error *error) {
    options->host = value;
    return *value || FAIL(error, EXIT_USAGE, "--host needs a name");
}

static bool set_show(struct options *options, const char *value, struct error *error) {
    options->show = value;
    options->json = true;
    return *value || FAIL(error, EXIT_USAGE, "--show needs a key of the JSON object");
}

static bool set_audit(struct options *options, const char *value, struct error *error) {
    return parse_percentage(value, "--audit", &options->audit, error);
}

static bool set_lock_patience(struct options *options, const char *value, struct error *error) {
    return parse_duration(value, "--wait-for-lock", &options->lock_patience, error);
}

static bool set_limit(struct options *options, const char *value, struct error *error) {
    return parse_number(value, "--limit", 0, INT64_MAX, &options->limit, error);
}

static bool set_file(const char **field, const char *value, const char *what, struct error *error) {
    enum { LONGEST_NAME = 4000 };
    *field = value;
    return (*value && strlen(value) <= LONGEST_NAME) ||
           FAIL(error, EXIT_USAGE, "%s needs a file name, of 1 to %d bytes", what, LONGEST_NAME);
}

static bool set_squares(const char **field, const char *value, const char *what,
                        struct error *error) {
    const bool twice = *field && strcmp(*field, value) != 0;
    *field = value;
    return !twice ||
           FAIL(error, EXIT_USAGE,
                "%s is there twice; put all the squares in one, like '(1,3) (9,12)'", what);
}

static bool set_given(struct options *options, const char *value, struct error *error) {
    return set_squares(&options->given, value, "--given", error);
}

static bool set_blocked(struct options *options, const char *value, struct error *error) {
    return set_squares(&options->blocked, value, "--blocked", error);
}

static bool set_numbering(struct options *options, const char *value, struct error *error) {
    int first;
    if (!parse_choice(value, "--numbered-from", "0|1", &first, error))
        return false;
    options->numbering = first ? NUMBERED_FROM_1 : NUMBERED_FROM_0;
    return true;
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
FLAG(double_check)
FLAG(dry_run)
FLAG(stats)
FLAG(all)
FLAG(complete)
FLAG(fundamental)
FLAG(json)
FLAG(quiet)
FLAG(help)
FLAG(version)

#define FOR(command) (1U << COMMAND_##command)
#define RUNS (FOR(COUNT) | FOR(CLASSES) | FOR(CONFLICTS) | FOR(OEIS))
#define PLANS (RUNS | FOR(ESTIMATE))
#define PROBLEMS (PLANS & ~FOR(OEIS)) // a sequence has its own piece, board and k
#define MARKED (FOR(COUNT) | FOR(ESTIMATE) | FOR(LIST) | FOR(SOLVE))
#define FORMATIONS (FOR(LIST) | FOR(SOLVE) | FOR(CHECK))
#define BOARD_WORK (PROBLEMS | FORMATIONS | FOR(ATTACKS))

static const struct option table[] = {
    {"size", 'n', VALUE_TEXT, "N", BOARD_WORK | FOR(OEIS), set_n,
     "The board is N x N, from 1 to 32; to 37 for a count on the torus, of a rider or of turns; "
     "and to 1000 "
     "for check, attacks, and solve of queens or superqueens on the plain board. Counts and "
     "solve also take a range, A..B."},
    {"piece", 0, VALUE_CHOICE, "superqueen|queen|queen+leaper:R,S|queen+rider:R,S", BOARD_WORK,
     set_piece,
     "A superqueen, or amazon, also moves as a knight. It is the default, except for conflicts. A "
     "leaper also leaps R rows and S columns, or the reverse, and a rider repeats that leap. R and "
     "S differ, and are 1 to 6. queen+camel (1,3), queen+giraffe (1,4), queen+zebra (2,3) and "
     "queen+nightrider are synonyms."},
    {"double-check", 0, VALUE_NONE, NULL, PLANS, set_double_check,
     "Count by the method's second plan, in a checkpoint of its own, and compare with the first."},
    {"board", 0, VALUE_CHOICE, BOARDS, BOARD_WORK, set_board,
     "On the torus every move wraps, leaps and rides too."},
    {"pieces", 'k', VALUE_TEXT, "K", PROBLEMS | FOR(LIST), set_pieces,
     "Place K pieces anywhere on the board, instead of N. To count each K of a range in one run, "
     "write A..B, or all for 0 to N."},
    {"given", 0, VALUE_TEXT, "SQUARES", MARKED, set_given,
     "Squares that hold a piece already: '(1,3) (9,12)' as (row,column), 'c1 l9', or @FILE in any "
     "form that check reads. They are among the N or K pieces. A size in the file serves as N."},
    {"blocked", 0, VALUE_TEXT, "SQUARES", MARKED, set_blocked,
     "Squares that no piece may take, written the same way. Attacks pass over them."},
    {"numbered-from", 0, VALUE_CHOICE, "0|1", MARKED | FOR(CHECK), set_numbering,
     "How the input numbers its rows and columns. Without it they start at 1, or at 0 in a file "
     "that has a 0. With 1, a 0 among columns is an empty row."},
    {"by", 0, VALUE_CHOICE, TRIANGLES "|" FIGURES,
     FOR(CLASSES) | FOR(CONFLICTS) | FOR(MERGE) | FOR(ESTIMATE), set_by,
     "For conflicts, which triangle: OEIS A181499 to A181502; the default is engaged. For classes, "
     "print that number alone."},
    {"format", 0, VALUE_CHOICE, "columns|pairs|board|svg", FOR(LIST), set_format,
     "The default is columns, or pairs with -k."},
    {"format", 0, VALUE_CHOICE, "columns|pairs|board|svg|bfile", FOR(SOLVE), set_format,
     "The default is board."},
    {"format", 0, VALUE_CHOICE, "svg", FOR(CHECK), set_format, "Draw the attacks."},
    {"format", 0, VALUE_CHOICE, "board|svg", FOR(ATTACKS), set_format, "The default is board."},
    {"format", 0, VALUE_CHOICE, "rows|bfile", FOR(CONFLICTS) | FOR(MERGE), set_format,
     "How to print a triangle of conflicts. The default is rows."},
    {"complete", 0, VALUE_NONE, NULL, FOR(SOLVE), set_complete,
     "Only N pieces will do. If they do not fit, print none and exit 1; if time runs out, print "
     "unknown and exit 75."},
    {"fundamental", 0, VALUE_NONE, NULL, FOR(LIST), set_fundamental,
     "Keep only the least placement of each symmetry class."},
    {"engaged", 0, VALUE_TEXT, "K", FOR(LIST), set_engaged,
     "Keep only those in which K queens conflict once the board is wrapped; svg draws the "
     "conflicts."},
    {"limit", 0, VALUE_TEXT, "K", FOR(LIST), set_limit, "Stop after K placements."},
    {"method", 0, VALUE_CHOICE, NULL, PLANS, set_method,
     "auto takes the checkpoint's method, or else the fastest."},
    {"isa", 0, VALUE_CHOICE, ISAS, PLANS | FOR(SELFTEST), set_isa,
     "The kernel. auto takes the fastest that each CPU has."},
    {"threads", 0, VALUE_TEXT, "T", PLANS | FOR(VERIFY), set_threads,
     "Workers in each process. The default is every allowed core; under a launcher it is "
     "the rank's share of the CPUs that Slurm gave, or 1."},
    {"checkpoint", 0, VALUE_FILE, "FILE", RUNS | FOR(VERIFY), set_checkpoint,
     "Start or resume here. Without it, a run that is stopped or lasts over 5 s saves in the "
     "current folder, under the problem's name. verify saves only if it is given a file."},
    {"no-checkpoint", 0, VALUE_NONE, NULL, RUNS, set_no_checkpoint, "Read and write none."},
    {"save-every", 0, VALUE_TEXT, "D", PLANS | FOR(VERIFY), set_save_every,
     "The time between saves; the default is 5s."},
    {"max-time", 0, VALUE_TEXT, "D", PLANS | FOR(SOLVE) | FOR(VERIFY), set_max_time,
     "Stop after so long: 90s, 15m, 23h30m, 23:30:00 or 1-12:00:00."},
    {"shard", 0, VALUE_TEXT, "I/M", RUNS | FOR(VERIFY), set_shard,
     "Count only the units whose number is I mod M, save them, and print no count."},
    {"audit", 0, VALUE_TEXT, "P%", RUNS, set_audit,
     "Give that share of the units to a second worker too, on another host if there is one. The "
     "default is 1% on several ranks, and else 0."},
    {"wait-for-lock", 0, VALUE_TEXT, "D", RUNS | FOR(VERIFY), set_lock_patience,
     "If another job holds the checkpoint, wait so long for it. A dead node's lock may last for "
     "minutes."},
    {"stats", 0, VALUE_NONE, NULL, RUNS | FOR(VERIFY), set_stats,
     "After the run, show each rank's share, speed and idle time, and the job's efficiency."},
    {"dry-run", 0, VALUE_NONE, NULL, RUNS | FOR(VERIFY), set_dry_run,
     "Check the arguments, and print the checkpoint's name. It counts nothing and makes no file."},
    {"cores", 0, VALUE_TEXT, "C", FOR(ESTIMATE), set_cores,
     "Give the wall time on C cores. The default is this machine's."},
    {"sample", 0, VALUE_TEXT, "K", FOR(VERIFY), set_sample,
     "Recompute K finished units, drawn at random. The default is 4."},
    {"seed", 0, VALUE_TEXT, "S", FOR(SOLVE) | FOR(VERIFY), set_seed,
     "For solve, find a random formation: the same for the same seed. For verify, draw the same "
     "sample as an earlier run."},
    {"all", 0, VALUE_NONE, NULL, FOR(VERIFY), set_all, "Recompute every finished unit."},
    {"unit", 0, VALUE_TEXT, "U", FOR(VERIFY), set_unit, "Recompute only unit U."},
    {"host", 0, VALUE_TEXT, "H", FOR(VERIFY), set_host,
     "Recompute only the units that host H counted."},
    {"show", 0, VALUE_TEXT, "KEY", PLANS | FOR(STATUS) | FOR(MERGE) | FOR(VERIFY), set_show,
     "Print one value of the JSON object as plain text, for scripts; an empty line if it has "
     "none."},
    {"json", 0, VALUE_NONE, NULL, PLANS | FORMATIONS | FOR(STATUS) | FOR(MERGE) | FOR(VERIFY),
     set_json, "Print JSON instead, an object to a line. Counts are strings."},
    {"output", 'o', VALUE_FILE, "FILE", PLANS | FOR(MERGE) | FOR(VERIFY), set_output,
     "Write the result here too, checked for errors. For merge, it is the joined checkpoint."},
    {"quiet", 'q', VALUE_NONE, NULL, EVERY_COMMAND, set_quiet, "No progress and no summary."},
    {"help", 'h', VALUE_NONE, NULL, EVERY_COMMAND, set_help, "Show help, with examples."},
    {"version", 0, VALUE_NONE, NULL, EVERY_COMMAND, set_version,
     "Show the version and the commit."},
};

const struct option *option_at(int index) {
    return (size_t)index < sizeof table / sizeof *table ? &table[index] : NULL;
}

const struct option *option_for(const char *name, enum command_id command) {
    for (int i = 0; option_at(i); i++)
        if (strcmp(table[i].name, name) == 0 && has_bit(table[i].commands, (int)command))
            return &table[i];
    return NULL;
}

bool check_format(const struct options *options, const char *offered, struct error *error) {
    if (!options->format)
        return true;
    if (options->json)
        return FAIL(error, EXIT_USAGE, "--json and --format contradict each other");
    const char *all = FORMATS;
    for (enum format format = FORMAT_COLUMNS; format < options->format; format++)
        all = strchr(all, '|') + 1;
    if (memmem(offered, strlen(offered), all, strcspn(all, "|")))
        return true;
    set_error(error, EXIT_USAGE, "this command's --format is ");
    for (const char *at = offered; *at; at++)
        APPEND(error->message, *at != '|' ? "%c" : strchr(at + 1, '|') ? ", " : " or ", *at);
    return false;
}

struct phrase option_value(const struct option *option) {
    struct phrase value = {0};
    if (option->value)
        APPEND(value.text, "%s", option->value);
    return option->set == set_method ? method_choices() : value;
}

struct short_text option_spelling(const struct option *option) {
    struct short_text spelling = {0};
    if (option->letter)
        APPEND(spelling.text, "-%c", option->letter);
    else
        APPEND(spelling.text, "--%s", option->name);
    return spelling;
}

struct short_text option_names(const struct option *option) {
    struct short_text names = {0};
    if (option->letter)
        APPEND(names.text, "-%c, ", option->letter);
    APPEND(names.text, "--%s", option->name);
    return names;
}
