// sqmpi attacks
#include "cli/output.h"
#include "formation/placement.h"

#include <string.h>

// "4,4", "(4, 4)", or that in two words because of its space.
static bool parse_square(const char *const *words, int n, struct square *square,
                         struct error *error) {
    char text[64] = "";
    bool fits = true;
    for (; *words; words++)
        fits &=
            APPEND(text, "%s%s", *text && !strchr(text, ',') && **words != ',' ? "," : "", *words);
    char *const start = text + strspn(text, " (");
    char *const comma = strchr(start, ','), *const bracket = strrchr(start, ')');
    if (!fits || !comma)
        return FAIL(error, EXIT_USAGE, "attacks needs a square as ROW,COL: sqmpi attacks -n 7 4,4");
    *comma = '\0';
    if (bracket && !bracket[1])
        *bracket = '\0';
    uint64_t row, column;
    if (!parse_number(start, "the row", 1, (uint64_t)n, &row, error) ||
        !parse_number(comma + 1, "the column", 1, (uint64_t)n, &column, error))
        return false;
    *square = (struct square){(int)row - 1, (int)column - 1};
    return true;
}

bool attacks_command(struct cli *cli, struct error *error) {
    const char *const *operands = cli->options.operands;
    const char *size = cli->options.n;
    if (!size && cli->options.operand_count > 1)
        size = *operands++;
    if (!size)
        return FAIL(error, EXIT_USAGE, "attacks needs N and a square: sqmpi attacks -n 7 4,4");
    uint64_t n;
    struct square piece;
    if (!parse_number(size, "N", 1, USUAL_MAX_N, &n, error) ||
        !parse_square(operands, (int)n, &piece, error))
        return false;
    const struct problem board = chosen_problem(&cli->options, (int)n, &count_question);
    for (int row = 0; row < board.n; row++)
        for (int column = 0; column < board.n; column++) {
            const enum attack attack = attack_between(&board, piece, (struct square){row, column});
            printf("%c%c",
                   attack == ATTACK_SAME_SQUARE ? 'q'
                   : attack                     ? '-'
                                                : 'O',
                   column + 1 < board.n ? ' ' : '\n');
        }
    return flush_stdout(error);
}
