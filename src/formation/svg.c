#include "formation/svg.h"

#include "formation/conflicts.h"

#include <inttypes.h>
#include <stdarg.h>

// In pixels. Within a board, a square is the unit.
enum { SQUARE = 20, MARGIN = 16, CAPTION = 16, WIDEST = 880 };

#define INK "#1c1c1c"
#define RIVALRY "#c0282d"

__attribute__((format(printf, 2, 3))) static void put(const struct sheet *sheet, const char *format,
                                                      ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(sheet->out, format, arguments);
    va_end(arguments);
}

static uint64_t pitch(const struct sheet *sheet) {
    return (uint64_t)sheet->problem->n * SQUARE + MARGIN;
}

static uint64_t abreast(const struct sheet *sheet) { return (WIDEST - MARGIN) / pitch(sheet); }

static uint64_t sheet_height(const struct sheet *sheet) {
    const uint64_t lines = (sheet->boards + abreast(sheet) - 1) / abreast(sheet);
    return MARGIN + lines * (pitch(sheet) + CAPTION);
}

static void define_shapes(const struct sheet *sheet) {
    const int n = sheet->problem->n;
    put(sheet, "<defs>\n<g id=\"board\"><path fill=\"#fff\" d=\"M0 0h%dv%dH0z\"/>", n, n);
    put(sheet, "<path fill=\"#d8d8d8\" d=\"M0 0");
    for (int square = 0; square < n * n; square++)
        if ((square / n + square % n) % 2)
            put(sheet, "M%d %dh1v1h-1z", square % n, square / n);
    put(sheet,
        "\"/><path fill=\"none\" stroke=\"" INK
        "\" stroke-width=\".05\"%s d=\"M0 0h%dv%dH0z\"/></g>\n",
        sheet->problem->board == BOARD_TORUS ? " stroke-dasharray=\".2\"" : "", n, n);
    put(sheet, "<g id=\"piece\"><path d=\"M.25 .72L.13 .3 .37 .52 .5 .22 .63 .52 .87 .3 .75 .72z"
               "M.25 .77h.5v.09h-.5z\"/><circle cx=\".14\" cy=\".28\" r=\".065\"/>"
               "<circle cx=\".5\" cy=\".19\" r=\".065\"/><circle cx=\".86\" cy=\".28\" r=\".065\"/>"
               "</g>\n</defs>\n");
}

static void open_sheet(const struct sheet *sheet, bool height_is_known) {
    const uint64_t across = sheet->boards < abreast(sheet) ? sheet->boards : abreast(sheet);
    const uint64_t width = MARGIN + across * pitch(sheet), height = sheet_height(sheet);
    put(sheet,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
        " width=\"%" PRIu64 "\"",
        width);
    if (height_is_known)
        put(sheet, " height=\"%" PRIu64 "\" viewBox=\"0 0 %" PRIu64 " %" PRIu64 "\"", height, width,
            height);
    put(sheet,
        " fill=\"" INK "\" font-family=\"serif\" font-size=\"13\" text-anchor=\"middle\">\n");
    put(sheet, "<title>Placements of %s</title>\n", describe_problem(sheet->problem).text);
    put(sheet, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n");
    define_shapes(sheet);
}

// From the upper queen, the diagonal leaves by one side and comes back by the other.
static void draw_conflict(const struct sheet *sheet, struct square upper, struct square lower) {
    const int n = sheet->problem->n;
    const bool rightward = upper.column > lower.column;
    const int edge = rightward ? n : 0;
    const int crossing = upper.row + (rightward ? n - upper.column : upper.column + 1);
    put(sheet,
        "<path fill=\"none\" stroke=\"" RIVALRY "\" stroke-width=\".07\" "
        "d=\"M%d.5 %d.5L%d %dM%d %dL%d.5 %d.5\"/>",
        upper.column, upper.row, edge, crossing, n - edge, crossing, lower.column, lower.row);
}

static void draw_board(const struct sheet *sheet, const struct placement *placement,
                       uint64_t index) {
    const uint64_t x = MARGIN + index % abreast(sheet) * pitch(sheet);
    const uint64_t y = MARGIN + index / abreast(sheet) * (pitch(sheet) + CAPTION);
    const uint64_t side = pitch(sheet) - MARGIN;
    const struct conflicts conflicts =
        sheet->with_conflicts ? conflicts_of(placement) : (struct conflicts){0};
    put(sheet,
        "<g transform=\"translate(%" PRIu64 " %" PRIu64
        ") scale(%d)\"><use xlink:href=\"#board\"/>",
        x, y, SQUARE);
    for (int row = 0; row < placement->n; row++)
        for (int below = row + 1; below < placement->n; below++)
            if (conflicts.rivals[row] >> below & 1)
                draw_conflict(sheet, (struct square){row, placement->column[row]},
                              (struct square){below, placement->column[below]});
    for (int row = 0; row < placement->n; row++)
        if (placement->column[row] != NO_PIECE)
            put(sheet, "<use xlink:href=\"#piece\" x=\"%d\" y=\"%d\"%s/>", placement->column[row],
                row, conflicts.rivals[row] ? " fill=\"" RIVALRY "\"" : "");
    put(sheet, "</g><text x=\"%" PRIu64 "\" y=\"%" PRIu64 "\">%" PRIu64 "</text>\n", x + side / 2,
        y + side + CAPTION, index + 1);
}

static void release_held(const struct sheet *sheet, bool that_is_all) {
    open_sheet(sheet, that_is_all);
    for (uint64_t index = 0; index < sheet->boards; index++)
        draw_board(sheet, &sheet->held[index], index);
}

void sheet_add(struct sheet *sheet, const struct placement *placement) {
    if (sheet->boards == SHEET_HELD)
        release_held(sheet, false);
    if (sheet->boards < SHEET_HELD)
        sheet->held[sheet->boards] = *placement;
    else
        draw_board(sheet, placement, sheet->boards);
    sheet->boards++;
}

void sheet_finish(struct sheet *sheet) {
    if (sheet->boards <= SHEET_HELD)
        release_held(sheet, true);
    else
        put(sheet, "<style>svg { height: %" PRIu64 "px }</style>\n", sheet_height(sheet));
    put(sheet, "</svg>\n");
}
