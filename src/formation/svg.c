#include "formation/svg.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// In pixels. Within a board, a square is the unit.
enum { SQUARE = 20, SMALLEST_SQUARE = 4, MARGIN = 16, CAPTION = 16, LETTER = 7, WIDEST = 880 };

// A board that is wider is shrunk to be seen whole, so its pieces get a halo.
enum { WIDEST_BOARD = WIDEST / SMALLEST_SQUARE };

enum { BOARDS_HELD = 1024, BYTES_HELD = 64 << 20 };

#define INK "#1c1c1c"
#define RIVALRY "#c0282d"
#define GIVEN "#1f5fb4"

PRINTF_LIKE(2) static void put(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(out, format, arguments);
    va_end(arguments);
}

static void open_sheet(const struct sheet *sheet, bool height_is_known) {
    const uint64_t width = MARGIN + sheet->width, height = MARGIN + sheet->height;
    FILE *const out = sheet->out;
    put(out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
        " width=\"%" PRIu64 "\"",
        width);
    if (height_is_known)
        put(out, " height=\"%" PRIu64 "\" viewBox=\"0 0 %" PRIu64 " %" PRIu64 "\"", height, width,
            height);
    put(out, " fill=\"" INK "\" font-family=\"serif\" font-size=\"13\" text-anchor=\"middle\">\n");
    put(out, "<title>%s</title>\n", sheet->title.text);
    put(out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n");
    put(out,
        "<defs><g id=\"piece\"><path d=\"M.25 .72L.13 .3 .37 .52 .5 .22 .63 .52 .87 .3 .75 .72z"
        "M.25 .77h.5v.09h-.5z\"/><circle cx=\".14\" cy=\".28\" r=\".065\"/>"
        "<circle cx=\".5\" cy=\".19\" r=\".065\"/><circle cx=\".86\" cy=\".28\" r=\".065\"/>"
        "</g></defs>\n");
}

// Stripes across and down, which cancel where they cross.
static void define_board(FILE *out, const struct problem *board) {
    const int n = board->n;
    put(out, "<defs><g id=\"board%d\"><path fill=\"#fff\" d=\"M0 0h%dv%dH0z\"/>", n, n, n);
    put(out, "<path fill=\"#d8d8d8\" fill-rule=\"evenodd\" d=\"M0 0");
    for (int line = 1; line < n; line += 2)
        put(out, "M0 %dh%dv1H0zM%d 0v%dh1V0z", line, n, line, n);
    put(out,
        "\"/><path fill=\"none\" stroke=\"" INK
        "\" stroke-width=\".05\"%s d=\"M0 0h%dv%dH0z\"/></g></defs>\n",
        board->board == BOARD_TORUS ? " stroke-dasharray=\".2\"" : "", n, n);
}

static void draw_attack(FILE *out, int n, struct square a, struct square b, enum attack attack) {
    const struct square upper = a.row < b.row ? a : b, lower = a.row < b.row ? b : a;
    put(out, "<path fill=\"none\" stroke=\"" RIVALRY "\" stroke-width=\".07\"%s d=\"M%d.5 %d.5",
        attack == ATTACK_WRAPPED_LEAP ? " stroke-dasharray=\".2\"" : "", upper.column, upper.row);
    if (attack == ATTACK_WRAPPED_DIAGONAL) { // it leaves by one side and comes back by the other
        const bool rightward = upper.column > lower.column;
        const int edge = rightward ? n : 0;
        const int crossing = upper.row + (rightward ? n - upper.column : upper.column + 1);
        put(out, "L%d %dM%d %d", edge, crossing, n - edge, crossing);
    }
    put(out, "L%d.5 %d.5\"/>", lower.column, lower.row);
}

static void draw_attacks(FILE *out, struct picture picture, bool attacked[MOST_SQUARES]) {
    struct problem rules = *picture.board;
    if (picture.overlay == OVERLAY_CONFLICTS) {
        rules.piece = QUEEN;
        rules.board = BOARD_TORUS;
    }
    const struct square *const squares = picture.formation->squares;
    // A crowd has millions of pairs, so there each piece gets one line of each kind and slope.
    const bool crowded = picture.formation->pieces > MAX_N;
    uint16_t drawn[MOST_SQUARES] = {0};
    for (struct attacking_pair pair = {0}; next_attack(&rules, picture.formation, &pair);) {
        const struct square a = squares[pair.earlier], b = squares[pair.later];
        const int kind = 2 * (int)pair.attack + ((a.row < b.row) == (a.column < b.column));
        if (!crowded || !has_bit(drawn[pair.later], kind))
            draw_attack(out, rules.n, a, b, pair.attack);
        drawn[pair.later] |= (uint16_t)bit_at(kind);
        attacked[pair.earlier] = attacked[pair.later] = true;
    }
}

static void draw_zone(FILE *out, const struct problem *board, struct square piece) {
    for (int row = 0; row < board->n; row++)
        for (int column = 0; column < board->n; column++)
            if (attack_between(board, piece, (struct square){row, column}) > ATTACK_SAME_SQUARE)
                put(out, "<circle cx=\"%d.5\" cy=\"%d.5\" r=\".2\" fill=\"" RIVALRY "\"/>", column,
                    row);
}

// A large board may have a million, so there neighbours in a row are drawn as one.
static void draw_blocked(FILE *out, int n, const struct marks *marks) {
    for (int row = 0; marks && row < n; row++)
        for (int column = 0; column < n; column++) {
            if (!is_blocked(marks, row, column))
                continue;
            const int first = column;
            while (n > USUAL_MAX_N && column + 1 < n && is_blocked(marks, row, column + 1))
                column++;
            put(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"1\" fill=\"#666\"/>", first,
                row, column - first + 1);
        }
}

static void draw_contents(FILE *out, struct picture picture, const struct marks *marks) {
    const struct problem *const board = picture.board;
    draw_blocked(out, board->n, marks);
    bool attacked[MOST_SQUARES] = {0};
    if (picture.overlay == OVERLAY_ZONE)
        draw_zone(out, board, picture.formation->squares[0]);
    else if (picture.overlay != OVERLAY_NONE)
        draw_attacks(out, picture, attacked);
    for (int i = 0; i < squares_held(picture.formation); i++) {
        const struct square at = picture.formation->squares[i];
        const bool given = is_given(marks, at.row, at.column);
        if (board->n > WIDEST_BOARD)
            put(out, "<circle cx=\"%d.5\" cy=\"%d.5\" r=\"%d\" fill=\"%s\" opacity=\".4\"/>",
                at.column, at.row, (attacked[i] ? 3 : 1) * board->n / WIDEST_BOARD,
                attacked[i] ? RIVALRY
                : given     ? GIVEN
                            : INK);
        put(out, "<use xlink:href=\"#piece\" x=\"%d\" y=\"%d\"%s/>", at.column, at.row,
            attacked[i] ? " fill=\"" RIVALRY "\""
            : given     ? " fill=\"" GIVEN "\""
                        : "");
    }
}

static void draw_board(struct sheet *sheet, FILE *out, struct picture picture) {
    const int n = picture.board->n, fitting = (WIDEST - 2 * MARGIN) / n;
    const int square = fitting > SQUARE            ? SQUARE
                       : fitting > SMALLEST_SQUARE ? fitting
                                                   : SMALLEST_SQUARE;
    struct short_text caption = {0};
    if (picture.caption)
        APPEND(caption.text, "%s", picture.caption);
    else
        APPEND(caption.text, "%" PRIu64, sheet->boards + 1);
    const uint64_t side = (uint64_t)n * (uint64_t)square;
    const uint64_t words = picture.caption ? LETTER * strlen(caption.text) : 0;
    const uint64_t room = side > words ? side : words;
    if (sheet->x && sheet->x + room + 2 * MARGIN > WIDEST) {
        sheet->x = 0;
        sheet->y = sheet->height;
    }
    const uint64_t middle = MARGIN + sheet->x + room / 2, top = MARGIN + sheet->y;
    if (!sheet->has_board[n])
        define_board(out, picture.board);
    sheet->has_board[n] = true;
    put(out,
        "<g transform=\"translate(%" PRIu64 " %" PRIu64
        ") scale(%d)\"><use xlink:href=\"#board%d\"/>",
        middle - side / 2, top, square, n);
    draw_contents(out, picture, sheet->marks);
    const uint64_t bottom = top + side + CAPTION;
    put(out, "</g><text x=\"%" PRIu64 "\" y=\"%" PRIu64 "\">%s</text>\n", middle, bottom,
        caption.text);
    sheet->x += room + MARGIN;
    sheet->width = sheet->x > sheet->width ? sheet->x : sheet->width;
    sheet->height = bottom > sheet->height ? bottom : sheet->height;
    sheet->boards++;
}

void sheet_abandon(struct sheet *sheet) {
    if (sheet->held)
        (void)fclose(sheet->held);
    free(sheet->held_text);
    sheet->held = NULL;
    sheet->held_text = NULL;
}

static bool release_held(struct sheet *sheet, bool that_is_all, struct error *error) {
    const bool whole = !sheet->held || (fflush(sheet->held) == 0 && !ferror(sheet->held));
    if (whole)
        open_sheet(sheet, that_is_all);
    if (whole && sheet->held)
        (void)fwrite(sheet->held_text, 1, sheet->held_length, sheet->out);
    sheet_abandon(sheet);
    sheet->streaming = true;
    return whole || FAIL_MEMORY(error);
}

bool sheet_add(struct sheet *sheet, struct picture picture, struct error *error) {
    if (sheet->held && (sheet->boards == BOARDS_HELD || ftell(sheet->held) > BYTES_HELD) &&
        !release_held(sheet, false, error))
        return false;
    if (!sheet->streaming && !sheet->held)
        sheet->held = open_memstream(&sheet->held_text, &sheet->held_length);
    if (!sheet->streaming && !sheet->held)
        return FAIL_MEMORY(error);
    draw_board(sheet, sheet->streaming ? sheet->out : sheet->held, picture);
    return true;
}

bool sheet_finish(struct sheet *sheet, struct error *error) {
    if (sheet->streaming)
        put(sheet->out, "<style>svg { width: %" PRIu64 "px; height: %" PRIu64 "px }</style>\n",
            MARGIN + sheet->width, MARGIN + sheet->height);
    else if (!release_held(sheet, true, error))
        return false;
    put(sheet->out, "</svg>\n");
    return true;
}
