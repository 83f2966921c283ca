// The commands, and what they are handed. They run on rank 0 alone.
#pragma once

#include "cli/messages.h"
#include "cli/options.h"
#include "cluster/launcher.h"

#include <stdio.h>

struct cli {
    struct options options;
    char **argv;
    struct launcher launcher;
    struct link *link;
    struct messenger messenger;
    double started;
    FILE *copy;            // of the results, for -o; opened by the first of them
    char n_from_stdin[16]; // so that the resuming command can name it
};

// A failure with an empty message has been explained already, and only sets the exit code.
typedef bool command_fn(struct cli *cli, struct error *error);

#define FAIL_SILENTLY(error, code) FAIL(error, code, "%s", "")

struct command {
    const char *name, *operands, *summary;
    const char *examples; // a line each
    command_fn *run;
};

const struct command *command_at(enum command_id id);

#define PROGRAM_SUMMARY                                                                            \
    "Counts the ways to place N non-attacking superqueens (queen plus knight), or\n"               \
    "queens, on an N x N board. Run it alone, or under mpirun or srun. The same\n"                 \
    "command resumes a run that was stopped or killed.\n"

struct exit_meaning {
    enum exit_code code;
    const char *text;
};

// The last has no text.
const struct exit_meaning *exit_meanings(void);

command_fn count_command, classes_command, conflicts_command, oeis_command, list_command,
    solve_command, check_command, attacks_command, estimate_command, status_command, merge_command,
    verify_command, selftest_command;

bool show_help(struct cli *cli, struct error *error);

// N from -n, a bare argument or, failing those, a file of squares or a piped stdin. It may be as
// large as some method can answer the question for. A command that counts nothing has NULL for its
// question.
bool read_range(struct cli *cli, const struct question *question, int least, struct range *range,
                struct error *error);

// The same, for a command that takes no range.
bool read_size(struct cli *cli, const struct question *question, int *n, struct error *error);

// The problem that the options describe, for a board of this size.
struct problem chosen_problem(const struct options *options, int n,
                              const struct question *question);

// Refuses options that make no sense for conflicts.
bool check_conflicts_problem(const struct options *options, struct error *error);
