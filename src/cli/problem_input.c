// Works out which problem the user means.
#include "base/lines.h"
#include "cli/cli.h"
#include "cli/squares.h"
#include "formation/solve/solve.h"
#include "method/registry.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int largest_n(const struct options *options, const struct question *question) {
    if (options->command == COMMAND_SOLVE)
        return largest_solvable(options->piece, options->board);
    if (!question)
        return USUAL_MAX_N;
    const struct problem problem = chosen_problem(options, USUAL_MAX_N, question);
    return largest_countable(&problem);
}

static bool no_n(struct error *error) {
    return FAIL(error, EXIT_USAGE, "N is missing: try `sqmpi -n 12`, or `sqmpi --help`");
}

// A range of counts may start with the board of size 0, as the OEIS does.
static bool parse_sizes(const struct options *options, const char *text, int least, int most,
                        struct range *range, struct error *error) {
    const bool from_0 = options->command == COMMAND_COUNT && strstr(text, "..");
    return parse_range(text, from_0 ? 0 : least, most, range, error);
}

static bool read_only_line(const struct options *options, struct line_reader *reader, int least,
                           int most, struct range *range, struct error *error) {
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
        if (!parse_sizes(options, text, least, most, range, &cause))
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
    if (!read_only_line(&cli->options, &reader, least, most, range, error))
        return false;
    APPEND(cli->n_from_stdin, range->is_range ? "%d..%d" : "%d", range->first, range->last);
    return true;
}

// The squares must suit every board of a range, so that it does not fail half way.
static bool read_marks(struct cli *cli, struct squares *given, struct squares *blocked,
                       struct range range, struct error *error) {
    struct options *const options = &cli->options;
    if (!given->value && !blocked->value)
        return true;
    if (range.first == 0)
        return FAIL(error, EXIT_USAGE, "the board of size 0 has no squares to give or block");
    struct marks *const marks = options->marks = calloc(1, sizeof *marks);
    if (!marks)
        return FAIL_MEMORY(error);
    const struct reporter reporter = reporter_for(&cli->messenger);
    if (!read_squares(given, range, &marks->given, &reporter, error) ||
        !read_squares(blocked, range, &marks->blocked, &reporter, error))
        return false;
    marks->notation = given->first.notation;
    for (int n = range.first; n <= range.last; n++) {
        struct problem problem = chosen_problem(options, n, &count_question);
        problem = problem_of_entry(&problem, entries_of(&problem) - 1); // it has the most pieces
        if (!check_marks(marks, &problem, error))
            return false;
    }
    echo_squares(given, marks->given.count, &reporter);
    echo_squares(blocked, marks->blocked.count, &reporter);
    return true;
}

static bool read_n(struct cli *cli, struct squares *given, struct squares *blocked, int least,
                   int most, struct range *range, struct error *error) {
    const char *const text = cli->options.n ? cli->options.n : cli->options.operands[0];
    if (text)
        return parse_sizes(&cli->options, text, least, most, range, error);
    int n = size_declared_by(given);
    if (!n && !(n = size_declared_by(blocked)))
        return read_from_stdin(cli, least, most, range, error);
    *range = (struct range){.first = n, .last = n};
    return n <= most ||
           FAIL(error, EXIT_USAGE, "the file says that the size is %d, and N must be %d to %d", n,
                least, most);
}

bool read_range(struct cli *cli, const struct question *question, int least, struct range *range,
                struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count > !options->n)
        return FAIL(error, EXIT_USAGE, "unexpected argument '%s': N is already given",
                    excerpt(options->operands[!options->n]).text);
    if (options->command == COMMAND_LIST && is_range_of_k(options->range_of_k))
        return FAIL(error, EXIT_USAGE, "list takes one K, not a range");
    struct squares given = {.value = options->given, .numbering = options->numbering};
    struct squares blocked = {
        .value = options->blocked, .numbering = options->numbering, .blocked = true};
    const bool read =
        load_squares(&given, error) && load_squares(&blocked, error) &&
        read_n(cli, &given, &blocked, least, largest_n(options, question), range, error) &&
        read_marks(cli, &given, &blocked, *range, error);
    buffer_free(&given.file.buffer);
    buffer_free(&blocked.file.buffer);
    return read;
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
    apply_range_of_k(options->range_of_k, &problem);
    mark_problem(options->marks, &problem);
    return problem;
}
