// sqmpi check
#include "cli/output.h"
#include "formation/read/reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct checker {
    const struct options *options;
    bool any_invalid;
};

static bool judge(void *context, const struct formation *formation, struct error *error) {
    struct checker *const checker = context;
    const struct problem problem = chosen_problem(checker->options, formation->n, &count_question);
    struct attacking_pair pair = {0};
    const bool one = formation->pieces == 1, invalid = next_attack(&problem, formation, &pair);
    checker->any_invalid |= invalid;
    if (invalid)
        printf("invalid: %s", describe_attack(&problem, formation, pair).text);
    else
        printf("valid: %d %s stand%s on the %dx%d %s", formation->pieces,
               (one ? piece_name : piece_plural)(problem.piece).text, one ? "s" : "", problem.n,
               problem.n, board_noun(problem.board));
    puts(formation->notation == NOTATION_FROM_0 ? " (numbered from 0)" : "");
    return !ferror(stdout) || flush_stream(error);
}

// With two operands, or one that is a number and no file, the first is N.
static bool read_operands(const struct options *options, uint64_t *size, const char **path,
                          struct error *error) {
    const char *const *operands = options->operands, *n = options->n;
    if (!n && operands[0] && !operands[0][strspn(operands[0], "0123456789")] &&
        (operands[1] || access(operands[0], F_OK) != 0))
        n = *operands++;
    if (operands[0] && operands[1])
        return FAIL(error, EXIT_USAGE,
                    "check reads one file, or stdin: echo 2 4 1 3 | sqmpi check");
    *path = operands[0] && strcmp(operands[0], "-") != 0 ? operands[0] : NULL;
    return !n || parse_number(n, "N", 1, USUAL_MAX_N, size, error);
}

bool check_command(struct cli *cli, struct error *error) {
    uint64_t size = 0;
    const char *path;
    if (!read_operands(&cli->options, &size, &path, error))
        return false;
    FILE *const file = path ? fopen(path, "re") : stdin;
    if (!file)
        return FAIL(error, errno == ENOENT ? EXIT_USAGE : EXIT_IO, "cannot open %s: %s", path,
                    strerror(errno));
    if (!path && !cli->options.quiet && reaches_terminal(&cli->launcher, STDIN_FILENO))
        say("type or paste placements, then press Ctrl-D");
    struct checker checker = {.options = &cli->options};
    const bool read =
        read_formations(file, path ? path : "stdin", (int)size, judge, &checker, error);
    if (path)
        (void)fclose(file);
    struct error later;
    return flush_stream(read ? error : &later) && read &&
           (!checker.any_invalid || FAIL_SILENTLY(error, EXIT_DISAGREEMENT));
}
