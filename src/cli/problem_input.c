// Works out which problem the user means.
#include "base/lines.h"
#include "cli/cli.h"

#include <unistd.h>

static int largest_n(const struct options *options) {
    const bool counts = options->command == COMMAND_COUNT || options->command == COMMAND_ESTIMATE;
    return counts && (options->board == BOARD_TORUS || options->piece.rides) ? MAX_N : USUAL_MAX_N;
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

static bool read_from_stdin(struct cli *cli, int least, struct range *range, struct error *error) {
    if (reaches_terminal(&cli->launcher, STDIN_FILENO))
        return no_n(error);
    struct line_reader reader = {.file = stdin, .name = "stdin"};
    if (!read_only_line(&reader, least, largest_n(&cli->options), range, error))
        return false;
    APPEND(cli->n_from_stdin, range->is_range ? "%d..%d" : "%d", range->first, range->last);
    return true;
}

bool read_range(struct cli *cli, int least, struct range *range, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count > !options->n)
        return FAIL(error, EXIT_USAGE, "unexpected argument '%s': N is already given",
                    excerpt(options->operands[!options->n]).text);
    const char *const text = options->n ? options->n : options->operands[0];
    return text ? parse_range(text, least, largest_n(options), range, error)
                : read_from_stdin(cli, least, range, error);
}

bool read_size(struct cli *cli, int *n, struct error *error) {
    struct range range;
    if (!read_range(cli, 1, &range, error))
        return false;
    *n = range.first;
    return !range.is_range || FAIL(error, EXIT_USAGE, "%s takes one N, not a range",
                                   command_at(cli->options.command)->name);
}

struct problem chosen_problem(const struct options *options, int n,
                              const struct question *question) {
    const struct piece usual = question->statistics ? QUEEN : SUPERQUEEN;
    return (struct problem){.n = n,
                            .pieces = options->pieces < 0 ? n : options->pieces,
                            .piece = options->piece_given ? options->piece : usual,
                            .board = options->board,
                            .question = question};
}
