#include "base/version.h"
#include "cli/cli.h"
#include "manual/manual.h"

// As text that roff leaves alone, with dashes and quotes that can be pasted into a shell.
static void print_text(const char *text) {
    for (const char *at = text; *at; at++) {
        if (at == text || at[-1] == '\n')
            printf("\\&");
        if (*at == '-' || *at == '\\' || *at == '\'')
            printf("%s", *at == '-' ? "\\-" : *at == '\\' ? "\\e" : "\\(aq");
        else
            putchar(*at);
    }
}

static void print_entry(const char *term, const char *value, const char *text) {
    printf(".TP\n\\fB");
    print_text(term);
    printf("\\fR \\fI");
    print_text(value ? value : "");
    printf("\\fR\n");
    print_text(text);
    putchar('\n');
}

static void print_commands(void) {
    printf(".SH COMMANDS\n");
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++) {
        const struct command *const command = command_at(id);
        print_entry(command->name, command->operands, command->summary);
        printf(".IP\n.EX\n");
        print_text(command->examples);
        printf(".EE\n");
    }
}

static void print_options(void) {
    printf(".SH OPTIONS\n");
    for (int i = 0; option_at(i); i++) {
        const struct option *const option = option_at(i);
        char text[512] = "";
        APPEND(text, "%s", option->help);
        const char *joint = " For: ";
        for (enum command_id id = 0; option->commands != EVERY_COMMAND && id < COMMAND_TOTAL; id++)
            if (has_bit(option->commands, (int)id)) {
                APPEND(text, "%s%s", joint, command_at(id)->name);
                joint = ", ";
            }
        APPEND(text, "%s", option->commands == EVERY_COMMAND ? "" : ".");
        print_entry(option_names(option).text, option_value(option).text, text);
    }
}

void print_manual_page(void) {
    printf(".TH SQMPI 1 \"\" \"sqmpi %s\"\n.nh\n.ad l\n"
           ".SH NAME\nsqmpi \\- count placements of non-attacking superqueens and queens\n"
           ".SH SYNOPSIS\n[\\fBmpirun \\-np\\fR \\fIP\\fR] \\fBsqmpi\\fR [\\fICOMMAND\\fR] "
           "[\\fB\\-n\\fR \\fIN\\fR] [\\fIOPTION\\fR...]\n"
           ".SH DESCRIPTION\n",
           program_version());
    print_text(PROGRAM_SUMMARY);
    printf(".PP\nResults go to standard output, and all else to standard error.\n"
           "Rows and columns are numbered from 1.\n"
           "TERM, INT, HUP and USR1 make a run save and stop.\n");
    print_commands();
    print_options();
    printf(".SH EXIT STATUS\n");
    for (const struct exit_meaning *each = exit_meanings(); each->text; each++) {
        char code[16] = "";
        APPEND(code, "%d", (int)each->code);
        print_entry(code, NULL, each->text);
    }
    printf(".SH SEE ALSO\n.BR mpirun (1),\n.BR sbatch (1)\n");
}
