// Turns the command line into options. Options may stand before or after the command.
#include "cli/cli.h"
#include "problem/sequence.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CLOSE_ENOUGH = 2 };

static const double DEFAULT_SAVE_EVERY = 5;

static bool unknown_option(const char *word, struct error *error) {
    struct short_text name = excerpt(word + strspn(word, "-"));
    name.text[strcspn(name.text, "=")] = '\0';
    set_error(error, EXIT_USAGE, "unknown option '%s'", excerpt(word).text);
    for (int i = 0; strlen(name.text) > CLOSE_ENOUGH && option_at(i); i++)
        if (edit_distance(name.text, option_at(i)->name) <= CLOSE_ENOUGH) {
            APPEND(error->message, "; did you mean --%s?", option_at(i)->name);
            return false;
        }
    APPEND(error->message, "; `sqmpi --help` lists them");
    return false;
}

// Also gives any value that is attached to the word, as in --threads=4 and -n24.
static int find_option(const char *word, const char **attached) {
    for (int i = 0; option_at(i); i++) {
        const struct option *const option = option_at(i);
        const size_t length = strlen(option->name);
        if (strncmp(word + 1, option->name, length) == 0)
            return -1; // "-no-checkpoint" is a slip, not -n with a value
        if (word[1] == '-' && strncmp(word + 2, option->name, length) == 0 &&
            (!word[2 + length] || word[2 + length] == '=')) {
            *attached = word[2 + length] ? word + 3 + length : NULL;
            return i;
        }
    }
    for (int i = 0; option_at(i); i++)
        if (option_at(i)->letter == word[1] && (!word[2] || option_at(i)->kind != VALUE_NONE)) {
            *attached = word[2] ? word + 2 + (word[2] == '=') : NULL;
            return i;
        }
    return -1;
}

static bool lacks_value(const char *word, const struct option *option, enum command_id command,
                        struct error *error) {
    const struct option *const own = option_for(option->name, command);
    return FAIL(error, EXIT_USAGE, "%s needs a value: %s", word,
                option_value(own ? own : option).text);
}

static bool take_option(char ***words, struct options *options, uint64_t *given,
                        struct error *error) {
    const char *const word = **words, *value = NULL;
    const int index = find_option(word, &value);
    if (index < 0)
        return unknown_option(word, error);
    const struct option *const option = option_at(index);
    if (option->kind == VALUE_NONE && value)
        return FAIL(error, EXIT_USAGE, "--%s takes no value", option->name);
    if (option->kind != VALUE_NONE && !value) {
        value = *++*words;
        const char *ignored;
        if (!value || (value[0] == '-' && value[1] && find_option(value, &ignored) >= 0))
            return lacks_value(word, option, options->command, error);
    }
    *given |= UINT64_C(1) << index;
    return option->set(options, value, error);
}

static bool take_word(const char *word, struct options *options, struct error *error) {
    if (options->command_named || options->operand_count || !isalpha((unsigned char)word[0])) {
        options->operands[options->operand_count++] = word;
        return true;
    }
    if (strcmp(word, "help") == 0)
        return options->help = true;
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        if (strcmp(word, command_at(id)->name) == 0) {
            options->command = id;
            return options->command_named = true;
        }
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        if (edit_distance(word, command_at(id)->name) <= CLOSE_ENOUGH)
            return FAIL(error, EXIT_USAGE, "unknown command '%s'; did you mean %s?",
                        excerpt(word).text, command_at(id)->name);
    if (sequence_named(word))
        return FAIL(error, EXIT_USAGE, "'%s' is a sequence: try `sqmpi oeis %s`",
                    excerpt(word).text, sequence_named(word)->name);
    return FAIL(error, EXIT_USAGE,
                "'%s' is neither a command nor a number; `sqmpi --help` lists the commands",
                excerpt(word).text);
}

bool parse_options(int argc, char **argv, struct options *options, struct error *error) {
    *options = (struct options){.operands = calloc((size_t)argc + 1, sizeof(char *)),

                                .pieces = -1,
                                .by = STATISTIC_ENGAGED,
                                .limit = UINT64_MAX,
                                .engaged = -1,
                                .seed = -1,
                                .figure = -1,
                                .unit = -1,
                                .audit = -1,
                                .save_every = DEFAULT_SAVE_EVERY,
                                .max_time = -1};
    if (!options->operands)
        return FAIL_MEMORY(error);
    uint64_t given = 0;
    bool options_ended = false;
    for (char **words = argv + (argc > 0); *words; words++) {
        const char *const word = *words;
        const bool is_option =
            !options_ended && word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (is_option ? !take_option(&words, options, &given, error)
                           : !take_word(word, options, error))
            return false;
    }
    for (; given && !options->help; given &= given - 1) {
        const struct option *const option = option_at(lowest_index(given));
        if (!option_for(option->name, options->command))
            return FAIL(error, EXIT_USAGE, "%s does not apply to `sqmpi %s`",
                        option_spelling(option).text, command_at(options->command)->name);
    }
    return true;
}
