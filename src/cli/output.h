// Results: to stdout, and to the file of -o.
#pragma once

#include "cli/cli.h"
#include "cli/json.h"

// Refuses an -o that cannot be written, or that is a checkpoint. It changes nothing.
bool check_output(const struct cli *cli, const char *checkpoint, struct error *error);

// Writes and flushes, so that a later kill cannot take it back.
PRINTF_LIKE(3) bool emit(struct cli *cli, struct error *error, const char *format, ...);

// An empty object for emit_json. With --show, it keeps only that key's value.
static inline struct json json_for(const struct cli *cli) {
    return (struct json){.only = cli->options.show};
}

// Finishes the object, and emits it as a line.
bool emit_json(struct cli *cli, struct json *json, struct error *error);

// Empties the file of -o if this command has written nothing to it, since a result that an earlier
// run left there has turned out to be in doubt.
bool withdraw_output(const struct cli *cli, struct error *error);

bool close_output(struct cli *cli, struct error *error);

// After unchecked writes to stdout, says whether they all got through.
bool flush_stdout(struct error *error);

// The same, for output that readers often leave early: a closed pipe fails silently, with exit 0.
bool flush_stream(struct error *error);

// Adds a word to a shell command, quoted so that it stays one word of plain text.
void append_shell_word(char *command, size_t size, const char *word);
