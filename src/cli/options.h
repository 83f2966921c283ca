// The one table of options. Parsing, help, the manual page and completion all read it.
#pragma once

#include "cli/values.h"

enum command_id {
    COMMAND_COUNT,
    COMMAND_STATUS,
    COMMAND_TOTAL,
};

// What was typed. A field that was not given is zero or NULL, unless it says otherwise.
struct options {
    enum command_id command;
    bool command_named;
    const char **operands;
    int operand_count;

    const char *n; // read by the command, since they differ in what they allow
    int piece;     // -1
    enum board board;
    int pieces; // -1
    const struct method *method;
    enum isa isa;
    int threads;
    const char *checkpoint;
    bool no_checkpoint;
    double save_every; // DEFAULT_SAVE_EVERY
    double max_time;   // -1
    struct shard shard;
    const char *output;
    bool json, quiet, help, version;
};

enum value_kind { VALUE_NONE, VALUE_TEXT, VALUE_CHOICE, VALUE_FILE };

struct option {
    const char *name; // without its dashes
    char letter;      // or zero
    enum value_kind kind;
    const char *value; // its name in help, or the choices
    uint32_t commands; // a bit for each that takes it
    bool (*set)(struct options *options, const char *value, struct error *error);
    const char *help;
};

// NULL past the last.
const struct option *option_at(int index);

// The caller frees options->operands, even after a failure.
bool parse_options(int argc, char **argv, struct options *options, struct error *error);

// As people usually type it: "-n", "--threads".
struct short_text option_spelling(const struct option *option);
