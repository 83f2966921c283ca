// sqmpi check
#include "cli/output.h"
#include "formation/read/reader.h"
#include "formation/svg.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

struct checker {
    const struct options *options;
    bool any_invalid;
    struct sheet sheet;
};

static void print_verdict(const struct problem *board, const struct formation *formation,
                          struct attacking_pair pair) {
    const bool one = formation->pieces == 1;
    if (pair.attack)
        printf("invalid: %s", describe_attack(board, formation, pair).text);
    else
        printf("valid: %d %s stand%s on the %dx%d %s", formation->pieces,
               (one ? piece_name : piece_plural)(board->piece).text, one ? "s" : "", board->n,
               board->n, board_noun(board->board));
    puts(formation->notation == NOTATION_FROM_0 ? " (numbered from 0)" : "");
}

static bool print_json(const struct problem *board, const struct formation *formation, bool valid,
                       struct error *error) {
    struct json json = {0};
    json_flag(&json, "valid", valid);
    json_formation(&json, board, formation);
    json_attacks(&json, "attacks", board, formation);
    if (valid && formation->pieces == board->n) {
        json_integer(&json, "engaged", (uint64_t)engaged_pieces(formation));
        json_integer(&json, "orbit", (uint64_t)orbit_size(formation));
    }
    if (formation->notation == NOTATION_FROM_0)
        json_flag(&json, "read_from_0", true);
    return print_json_line(&json, error);
}

static bool draw(struct sheet *sheet, const struct problem *board,
                 const struct formation *formation, bool valid, struct error *error) {
    struct short_text caption = {0};
    APPEND(caption.text, "%" PRIu64 ": %s", sheet->boards + 1, valid ? "valid" : "invalid");
    return sheet_add(sheet, (struct picture){board, formation, OVERLAY_ATTACKS, caption.text},
                     error);
}

static bool judge(void *context, const struct formation *formation, struct error *error) {
    struct checker *const checker = context;
    const struct options *const options = checker->options;
    const bool in_full = options->json || options->format == FORMAT_SVG;
    if (in_full && formation->pieces > MOST_SQUARES)
        return FAIL(error, EXIT_USAGE, "JSON and SVG take %d pieces at most, and this has %d",
                    MOST_SQUARES, formation->pieces);
    // Only an attack that needs no wrapping holds on a torus of any size.
    struct problem board = chosen_problem(options, formation->n, &count_question);
    const bool size_matters =
        board.board == BOARD_TORUS && formation->size_guessed && formation->pieces > 1;
    board.board = size_matters ? BOARD_FLAT : board.board;
    struct attacking_pair pair = {0};
    const bool valid = !next_attack(&board, formation, &pair);
    if (size_matters && (valid || in_full))
        return FAIL(error, EXIT_USAGE,
                    "attacks on the torus depend on its size, which %d pieces do not show; give -n",
                    formation->pieces);
    checker->any_invalid |= !valid;
    if (!in_full)
        print_verdict(&board, formation, pair);
    else if (options->json ? !print_json(&board, formation, valid, error)
                           : !draw(&checker->sheet, &board, formation, valid, error))
        return false;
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
    return !n || parse_number(n, "N", 1, LARGEST_BOARD, size, error);
}

bool check_command(struct cli *cli, struct error *error) {
    uint64_t size = 0;
    const char *path;
    if (!check_format(&cli->options, "svg", error) ||
        !read_operands(&cli->options, &size, &path, error))
        return false;
    FILE *const file = path ? fopen(path, "re") : stdin;
    if (!file)
        return FAIL(error, errno == ENOENT ? EXIT_USAGE : EXIT_IO, "cannot open %s: %s", path,
                    strerror(errno));
    if (!path && !cli->options.quiet && reaches_terminal(&cli->launcher, STDIN_FILENO))
        say("type or paste placements, then press Ctrl-D");
    struct checker checker = {.options = &cli->options, .sheet.out = stdout};
    APPEND(checker.sheet.title.text, "Attacks among %s",
           piece_plural(chosen_problem(&cli->options, 1, &count_question).piece).text);
    const struct reporter reporter = reporter_for(&cli->messenger);
    const struct source source = {.file = file,
                                  .name = path ? path : "stdin",
                                  .size = (int)size,
                                  .numbering = cli->options.numbering,
                                  .reporter = &reporter,
                                  .visit = judge,
                                  .context = &checker};
    const bool read = read_formations(source, error) &&
                      (cli->options.format != FORMAT_SVG || sheet_finish(&checker.sheet, error));
    sheet_abandon(&checker.sheet);
    if (path)
        (void)fclose(file);
    struct error later;
    return flush_stream(read ? error : &later) && read &&
           (!checker.any_invalid || FAIL_SILENTLY(error, EXIT_DISAGREEMENT));
}
