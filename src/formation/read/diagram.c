#include "formation/read/diagram.h"

#include <limits.h>
#include <string.h>

#define PIECES "*Qq"
#define EMPTIES ".-_Oo"
#define DIGITS "0123456789"

enum { TAB_GAP = 8, BAR_GAP = 100 };

static bool is_one_of(char c, const char *characters) { return c && strchr(characters, c); }

static void add_cell(struct diagram_row *row, char cell) {
    row->piece[row->cells++] = is_one_of(cell, PIECES);
    row->has_dash |= is_one_of(cell, "-_");
    row->only_dashes &= is_one_of(cell, "-_");
}

// | Q |   |   |, where a blank cell is empty.
static bool read_grid(const char *at, const char *end, struct diagram_row *row) {
    if (*at != '|' || end[-1] != '|')
        return false;
    for (at++; at < end; at++) {
        at += strspn(at, " ");
        const bool blank = *at == '|';
        if (!blank && !is_one_of(*at, PIECES EMPTIES))
            return false;
        add_cell(row, *at);
        at += blank ? 0 : 1 + strspn(at + 1, " ");
        if (*at != '|')
            return false;
    }
    row->board_width = row->cells;
    return row->cells > 0;
}

// Moves past what stands between cells, and says how wide it is.
static int take_gap(const char **at, const char *end) {
    int gap = 0;
    for (; *at < end && is_one_of(**at, " \t,;|[]"); ++*at)
        gap += **at == '\t' ? TAB_GAP : is_one_of(**at, "|[]") ? BAR_GAP : 1;
    return gap;
}

// Boards stand abreast if wider gaps cut the cells into equal runs.
static int find_board_width(const char *at, const char *end, int narrowest, int cells) {
    int width = 0;
    for (int seen = 1; seen <= cells; seen++) {
        at++;
        const bool parted = take_gap(&at, end) > narrowest || seen == cells;
        width = parted && !width ? seen : width;
        if (width && parted != (seen % width == 0))
            return cells;
    }
    return width;
}

static void clear(struct diagram_row *row) {
    row->cells = 0;
    row->spaced = row->only_dashes = true;
    row->has_dash = false;
}

bool read_diagram_row(const char *text, struct diagram_row *row) {
    const char *start = text + strspn(text, DIGITS), *end = text + strlen(text);
    if (start > text && !is_one_of(*start, " \t|"))
        return false;
    while (end > start && is_one_of(end[-1], DIGITS))
        end--;
    if (*end && (end == start || !is_one_of(end[-1], " \t|")))
        return false;
    start += strspn(start, " \t");
    while (end > start && is_one_of(end[-1], " \t"))
        end--;
    clear(row);
    if (start < end && read_grid(start, end, row))
        return true;
    clear(row);
    take_gap(&start, end);
    int narrowest = INT_MAX;
    for (const char *at = start; at < end;) {
        if (!is_one_of(*at, PIECES EMPTIES))
            return false;
        add_cell(row, *at++);
        const int gap = take_gap(&at, end);
        narrowest = at < end && gap < narrowest ? gap : narrowest;
    }
    row->spaced = narrowest > 0;
    row->board_width = find_board_width(start, end, narrowest, row->cells);
    return row->cells > 0;
}

bool is_rule(const char *text) { return !text[strspn(text, "-=_~+|: \t,;")]; }

static bool start_diagram(struct diagram *diagram, const struct diagram_row *row, int size,
                          struct error *error) {
    if (row->board_width > (size ? size : USUAL_MAX_N) || (size && row->board_width != size))
        return FAIL(error, EXIT_USAGE, "the diagram is %d squares wide, and the board is %s%d",
                    row->board_width, size ? "" : "at most ", size ? size : USUAL_MAX_N);
    diagram->cells = row->cells;
    diagram->board_width = row->board_width;
    diagram->dash_is_empty = row->has_dash;
    return true;
}

bool add_diagram_row(struct diagram *diagram, const struct diagram_row *row, int size,
                     formation_visitor *visit, void *context, struct error *error) {
    if (diagram->rows == 0 && !start_diagram(diagram, row, size, error))
        return false;
    const int n = diagram->board_width;
    if (row->cells != diagram->cells)
        return FAIL(error, EXIT_USAGE, "this row has %d squares, and the diagram's first has %d",
                    row->cells, diagram->cells);
    memcpy(diagram->piece[diagram->rows++], row->piece, (size_t)row->cells);
    if (diagram->rows < n)
        return true;
    diagram->rows = 0;
    for (int left = 0; left < diagram->cells; left += n) {
        struct formation formation = {.n = n};
        for (int square = 0; square < n * n; square++)
            if (diagram->piece[square / n][left + square % n])
                add_piece(&formation, (struct square){square / n, square % n});
        if (!visit(context, &formation, error))
            return false;
    }
    return true;
}
