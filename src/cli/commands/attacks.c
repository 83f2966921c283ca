// sqmpi attacks
#include "cli/output.h"
#include "formation/read/reader.h"
#include "formation/svg.h"

#include <string.h>

static bool read_squares(const char *text, int n, struct formation *squares) {
    struct error ignored;
    const struct source source = {
        .typed = text, .size = n, .visit = keep_formation, .context = squares};
    return read_formations(source, &ignored);
}

// "4,4", "(4, 4)", "4 4" or "d4", in one word or several.
static bool parse_square(const char *const *words, int n, struct formation *piece,
                         struct error *error) {
    char text[256] = "";
    bool fits = true;
    for (; *words; words++)
        fits &= APPEND(text, "%s%s", *text ? " " : "", *words);
    if (read_squares(text, LARGEST_BOARD, piece) && piece->pieces > 1)
        return FAIL(
            error, EXIT_USAGE,
            "attacks takes one square, not %d; `sqmpi check` shows the attacks among pieces",
            piece->pieces);
    char *const start = text + strspn(text, " (");
    char *const comma = strchr(start, ',') ? strchr(start, ',') : strchr(start, ' ');
    if (fits && read_squares(text, n, piece) && piece->pieces == 1)
        return true;
    if (!fits || !comma)
        return FAIL(error, EXIT_USAGE,
                    "attacks needs one square of the board, as ROW,COL: sqmpi attacks -n 7 4,4");
    *comma = '\0';
    char *const bracket = strrchr(comma + 1, ')');
    if (bracket && !bracket[1])
        *bracket = '\0';
    uint64_t row, column;
    if (!parse_number(start, "the row", 1, (uint64_t)n, &row, error) ||
        !parse_number(comma + 1, "the column", 1, (uint64_t)n, &column, error))
        return false;
    start_formation(piece, n);
    add_piece(piece, (struct square){(int)row - 1, (int)column - 1});
    return true;
}

static void print_zone(const struct problem *board, struct square piece) {
    for (int row = 0; row < board->n; row++)
        for (int column = 0; column < board->n; column++) {
            const enum attack attack = attack_between(board, piece, (struct square){row, column});
            putchar_unlocked(attack == ATTACK_SAME_SQUARE ? 'q' : attack ? '-' : 'O');
            putchar_unlocked(column + 1 < board->n ? ' ' : '\n');
        }
}

static bool draw_zone(const struct problem *board, const struct formation *piece,
                      struct error *error) {
    struct sheet sheet = {.out = stdout};
    const struct short_text name = piece_name(board->piece);
    APPEND(sheet.title.text, "The squares that a %s attacks from %s", name.text,
           name_square(piece->notation, piece->squares[0]).text);
    return sheet_add(&sheet, (struct picture){board, piece, OVERLAY_ZONE, name.text}, error) &&
           sheet_finish(&sheet, error);
}

bool attacks_command(struct cli *cli, struct error *error) {
    const char *const *operands = cli->options.operands;
    const char *size = cli->options.n;
    if (!size && cli->options.operand_count > 1)
        size = *operands++;
    if (!size)
        return FAIL(error, EXIT_USAGE, "attacks needs N and a square: sqmpi attacks -n 7 4,4");
    uint64_t n;
    struct formation piece;
    if (!check_format(&cli->options, "board|svg", error) ||
        !parse_number(size, "N", 1, LARGEST_BOARD, &n, error) ||
        !parse_square(operands, (int)n, &piece, error))
        return false;
    const struct problem board = chosen_problem(&cli->options, (int)n, &count_question);
    if (cli->options.format != FORMAT_SVG)
        print_zone(&board, piece.squares[0]);
    else if (!draw_zone(&board, &piece, error))
        return false;
    return flush_stream(error);
}
