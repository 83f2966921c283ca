// Works out which problem the user means.
#include "base/lines.h"
#include "cli/cli.h"
#include "formation/marks.h"
#include "formation/read/notation.h"
#include "formation/read/reader.h"
#include "formation/solve/solve.h"
#include "method/registry.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int largest_n(const struct options *options, const struct question *question) {
    if (options->command == COMMAND_SOLVE)
        return largest_solvable(options->piece, options->board, options->given || options->blocked);
    if (!question)
        return USUAL_MAX_N;
    const struct problem problem = chosen_problem(options, USUAL_MAX_N, question);
    return largest_countable(&problem);
}

static bool no_n(struct error *error) {
    return FAIL(error, EXIT_USAGE, "N is missing: try `sqmpi -n 12`, or `sqmpi --help`");
}

static bool read_only_line(struct line_reader *reader, int least, int most, struct range *range,
                           struct error *error) {
    bool found = false;
    enum line_outcome outcome;
    while ((outcome = read_line(reader, error)) == LINE_READ) {
        const char *const text = trim(reader->text);
        if (!*text)
            continue;
        struct error cause;
        if (found)
            return FAIL(error, EXIT_USAGE,
                        "stdin, line %ld: '%s' follows N; give one N, or a range like 10..16",
                        reader->number, excerpt(text).text);
        if (!parse_range(text, least, most, range, &cause))
            return FAIL(error, EXIT_USAGE, "stdin, line %ld: %s", reader->number, cause.message);
        found = true;
    }
    return outcome == LINE_END && (found || no_n(error));
}

static bool read_from_stdin(struct cli *cli, int least, int most, struct range *range,
                            struct error *error) {
    if (reaches_terminal(&cli->launcher, STDIN_FILENO))
        return no_n(error);
    struct line_reader reader = {.file = stdin, .name = "stdin"};
    if (!read_only_line(&reader, least, most, range, error))
        return false;
    APPEND(cli->n_from_stdin, range->is_range ? "%d..%d" : "%d", range->first, range->last);
    return true;
}

struct marking {
    struct square_set *set;
    int placements;
    enum notation notation;
};

static bool mark(void *context, const struct formation *formation, struct error *error) {
    struct marking *const marking = context;
    if (marking->placements++)
        return FAIL(error, EXIT_USAGE, "a second placement starts; the file must hold just one");
    marking->notation = formation->notation;
    if (formation->pieces > MOST_SQUARES)
        return FAIL(error, EXIT_USAGE, "it may name %d squares at most", MOST_SQUARES);
    for (int i = 0; i < formation->pieces; i++)
        add_square(marking->set, formation->squares[i]);
    return true;
}

static bool mark_from_file(const char *path, int n, struct marking *marking, struct error *error) {
    FILE *const file = fopen(path, "re");
    if (!file)
        return FAIL(error, errno == ENOENT ? EXIT_USAGE : EXIT_IO, "cannot open %s: %s", path,
                    strerror(errno));
    const bool read = read_formations((struct source){file, path, n, true}, mark, marking, error);
    (void)fclose(file);
    if (read && marking->notation == NOTATION_FROM_0)
        say("%s has a 0 in it, so it is read as numbered from 0", path);
    return read;
}

static bool read_marks(const char *value, const char *option, int n, struct marking *marking,
                       struct error *error) {
    if (!value)
        return true;
    struct formation typed;
    struct error cause;
    return (value[0] == '@'
                ? mark_from_file(value + 1, n, marking, &cause)
                : read_typed_squares(value, n, &typed, &cause) && mark(marking, &typed, &cause)) ||
           FAIL(error, cause.code, "%s: %s%s", option, cause.message,
                value[0] != '@' && access(value, F_OK) == 0 ? "; a file is written @FILE" : "");
}

// The squares must suit every board of a range, so that it does not fail half way.
static bool read_marked_squares(struct options *options, struct range range, struct error *error) {
    if (!options->given && !options->blocked)
        return true;
    struct marks *const marks = options->marks = calloc(1, sizeof *marks);
    if (!marks)
        return FAIL_MEMORY(error);
    struct marking given = {.set = &marks->given}, blocked = {.set = &marks->blocked};
    if (!read_marks(options->given, "--given", range.first, &given, error) ||
        !read_marks(options->blocked, "--blocked", range.first, &blocked, error))
        return false;
    marks->notation = given.notation;
    for (int n = range.first; n <= range.last; n++) {
        const struct problem problem = chosen_problem(options, n, &count_question);
        if (!check_marks(marks, &problem, error))
            return false;
    }
    return true;
}

bool read_range(struct cli *cli, const struct question *question, int least, struct range *range,
                struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count > !options->n)
        return FAIL(error, EXIT_USAGE, "unexpected argument '%s': N is already given",
                    excerpt(options->operands[!options->n]).text);
    const char *const text = options->n ? options->n : options->operands[0];
    const int most = largest_n(options, question);
    return (text ? parse_range(text, least, most, range, error)
                 : read_from_stdin(cli, least, most, range, error)) &&
           read_marked_squares(&cli->options, *range, error);
}

bool read_size(struct cli *cli, const struct question *question, int *n, struct error *error) {
    struct range range;
    if (!read_range(cli, question, 1, &range, error))
        return false;
    *n = range.first;
    return !range.is_range || FAIL(error, EXIT_USAGE, "%s takes one N, not a range",
                                   command_at(cli->options.command)->name);
}

struct problem chosen_problem(const struct options *options, int n,
                              const struct question *question) {
    const struct piece usual = question->statistics ? QUEEN : SUPERQUEEN;
    struct problem problem = {.n = n,
                              .pieces = options->pieces < 0 ? n : options->pieces,
                              .piece = options->piece_given ? options->piece : usual,
                              .board = options->board,
                              .question = question};
    mark_problem(options->marks, &problem);
    return problem;
}
