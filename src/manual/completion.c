#include "cli/cli.h"
#include "manual/manual.h"

#include <string.h>

static void print_command_names(const char *joint) {
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        printf("%s%s", id ? joint : "", command_at(id)->name);
}

static bool has_namesake(const struct option *option) {
    for (int i = 0; option_at(i); i++)
        if (option_at(i) != option && strcmp(option_at(i)->name, option->name) == 0)
            return true;
    return false;
}

// Matches COMMAND:OPTION. The command matters only where the choices depend on it.
static void print_pattern(const struct option *option) {
    if (!has_namesake(option)) {
        printf("    *:--%s", option->name);
        if (option->letter)
            printf(" | *:-%c", option->letter);
        return;
    }
    const char *joint = "    ";
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        if (has_bit(option->commands, (int)id)) {
            printf("%s%s:--%s", joint, command_at(id)->name, option->name);
            joint = " | ";
        }
}

// Free text has nothing to offer, and files are left to the shell.
static void print_values(void) {
    printf("    case $command:$previous in\n");
    for (int i = 0; option_at(i); i++) {
        const struct option *const option = option_at(i);
        if (option->kind == VALUE_NONE)
            continue;
        print_pattern(option);
        printf(") words='");
        const struct phrase choices = option_value(option);
        for (const char *at = choices.text; option->kind == VALUE_CHOICE && *at; at++)
            putchar(*at == '|' ? ' ' : *at);
        printf("'%s ;;\n", option->kind == VALUE_FILE ? " files=yes" : "");
    }
    printf("    *) _sqmpi_word ;;\n    esac\n");
}

static void print_options_by_command(void) {
    printf("    case ${command:-%s} in\n", command_at(COMMAND_COUNT)->name);
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++) {
        printf("    %s) words='", command_at(id)->name);
        for (int i = 0; option_at(i); i++) {
            const struct option *const option = option_at(i);
            if (!has_bit(option->commands, (int)id))
                continue;
            printf(" --%s", option->name);
            if (option->letter)
                printf(" -%c", option->letter);
        }
        printf("'%s ;;\n", strstr(command_at(id)->operands, "FILE") ? " files=yes" : "");
    }
    printf("    esac\n");
}

void print_completion(void) {
    printf("# Completion for sqmpi, made from its table of options.\n"
           "# shellcheck shell=bash disable=SC2207\n\n"
           "_sqmpi_word() {\n");
    print_options_by_command();
    printf("    [[ $current == -* ]] && files='' && return\n"
           "    words=''\n"
           "    [[ -n $command ]] || words='");
    print_command_names(" ");
    printf("'\n}\n\n"
           "_sqmpi() {\n"
           "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
           "    local command='' words='' files='' word\n"
           "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    [[ $current != = ]] || current=''\n"
           "    for word in \"${COMP_WORDS[@]:0:COMP_CWORD}\"; do\n"
           "        case $word in ");
    print_command_names(" | ");
    printf(") command=${command:-$word} ;; esac\n    done\n");
    print_values();
    printf("    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
           "    [[ -n $files ]] || compopt +o default 2>/dev/null || true\n"
           "}\n\n"
           "complete -o default -F _sqmpi sqmpi\n");
}
