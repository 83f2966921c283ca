// The one table of options. Parsing, help, the manual page and completion all read it.
#pragma once

#include "cli/values.h"
#include "formation/conflicts.h"
#include "formation/marks.h"

enum command_id {
    COMMAND_COUNT,
    COMMAND_CLASSES,
    COMMAND_CONFLICTS,
    COMMAND_OEIS,
    COMMAND_LIST,
    COMMAND_SOLVE,
    COMMAND_CHECK,
    COMMAND_ATTACKS,
    COMMAND_ESTIMATE,
    COMMAND_STATUS,
    COMMAND_MERGE,
    COMMAND_VERIFY,
    COMMAND_SELFTEST,
    COMMAND_TOTAL,
};

enum format {
    FORMAT_DEFAULT,
    FORMAT_COLUMNS,
    FORMAT_PAIRS,
    FORMAT_BOARD,
    FORMAT_SVG,
    FORMAT_ROWS,
    FORMAT_BFILE
};

// What was typed. A field that was not given is zero or NULL, unless it says otherwise.
struct options {
    enum command_id command;
    bool command_named;
    const char **operands;
    int operand_count;

    const char *n; // read by the command, since they differ in what they allow
    struct piece piece;
    bool piece_given;
    enum board board;
    int pieces; // -1; of a range, the least
    struct range_of_k range_of_k;
    const char *given, *blocked;
    enum numbering numbering;
    struct marks *marks; // those squares, once read_range has read them
    const struct method *method;
    enum isa isa;
    int threads;
    const char *checkpoint;
    bool no_checkpoint;
    double save_every; // DEFAULT_SAVE_EVERY
    double max_time;   // -1
    struct shard shard;
    const char *output;
    enum format format;
    enum statistic by; // STATISTIC_ENGAGED
    bool by_given;
    int figure;     // of classes, from --by; -1
    uint64_t limit; // UINT64_MAX
    int engaged;    // -1
    int cores, sample;
    int unit; // -1
    const char *host, *show;
    double audit; // a share; -1
    double lock_patience;
    int seed; // -1
    bool double_check, stats, dry_run, all, complete, fundamental, json, quiet, help, version;
};

#define EVERY_COMMAND UINT32_MAX

enum value_kind { VALUE_NONE, VALUE_TEXT, VALUE_CHOICE, VALUE_FILE };

struct option {
    const char *name; // without its dashes
    char letter;      // or zero
    enum value_kind kind;
    const char *value; // its name in help, or the choices; NULL for the methods
    uint32_t commands; // a bit for each that takes it
    bool (*set)(struct options *options, const char *value, struct error *error);
    const char *help;
};

// NULL past the last. An option whose choices depend on the command has an entry for each set.
const struct option *option_at(int index);

// The entry of this name that the command takes, or NULL.
const struct option *option_for(const char *name, enum command_id command);

// The caller frees options->operands, even after a failure.
bool parse_options(int argc, char **argv, struct options *options, struct error *error);

// Refuses a --format that is not among the command's, like "board|svg", or that comes with --json.
bool check_format(const struct options *options, const char *offered, struct error *error);

// What help shows for its value: a name, or the choices with | between them.
struct phrase option_value(const struct option *option);

// As people usually type it: "-n", "--threads".
struct short_text option_spelling(const struct option *option);

// "-n, --size".
struct short_text option_names(const struct option *option);
