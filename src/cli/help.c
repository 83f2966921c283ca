// sqmpi --help, for the program or one command.
#include "cli/output.h"

#include <string.h>

enum { WIDTH = 80, INDENT = 24 };

// Prints a term, and its explanation wrapped in a column beside it.
static void print_entry(const char *term, const char *text, int indent) {
    int column = printf("  ");
    for (int length; *term; term += length) { // a long list of choices breaks after a bar
        length = (int)strcspn(term, "|");
        length += term[length] == '|';
        if (column + length > WIDTH)
            column = printf("\n      ") - 1;
        column += printf("%.*s", length, term);
    }
    if (column + 2 > indent) {
        putchar('\n');
        column = 0;
    }
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column < indent ? indent - column : 1, "", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_options(enum command_id command) {
    for (int i = 0; option_at(i); i++) {
        const struct option *const option = option_at(i);
        if (!has_bit(option->commands, (int)command))
            continue;
        char term[256] = "";
        APPEND(term, "%s%s%s", option_names(option).text, option->kind == VALUE_NONE ? "" : " ",
               option_value(option).text);
        print_entry(term, option->help, INDENT);
    }
}

bool show_help(struct cli *cli, struct error *error) {
    const struct command *const command = command_at(cli->options.command);
    if (cli->options.command_named) {
        printf("Usage: sqmpi %s %s%s[OPTION...]\n\n", command->name, command->operands,
               command->operands[0] ? " " : "");
        print_entry("", command->summary, 4);
    } else {
        printf("Usage: sqmpi [COMMAND] [-n N] [OPTION...]\n\n" PROGRAM_SUMMARY "\n"
               "Commands (`sqmpi COMMAND --help` says more):\n");
        for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
            print_entry(command_at(id)->name, command_at(id)->summary, INDENT / 2 + 2);
    }
    printf("\nOptions of %s:\n", command->name);
    print_options(cli->options.command);
    printf("\nExamples:\n");
    for (const char *line = command->examples; *line; line = strchr(line, '\n') + 1)
        printf("  %.*s\n", (int)strcspn(line, "\n"), line);
    printf("\nExit codes:\n");
    for (const struct exit_meaning *each = exit_meanings(); each->text; each++)
        printf("  %2d  %s\n", (int)each->code, each->text);
    return flush_stdout(error);
}
