#include "formation/read/diagram.h"

#include "formation/read/words.h"

#define SURELY_EMPTY " .-_"

enum { MOST_CELLS = 4 * LARGEST_BOARD * LARGEST_BOARD }; // of the boards that stand abreast

// The first of these that a board has is its piece. Another mark that is not surely empty may
// stand for the empty squares only if it is alone in that; `attacks` draws q, - and O.
static bool choose_piece(struct diagram *diagram, const int count[128], char *piece,
                         struct error *error) {
    const char *ranked = "QAS*1X";
    while (*ranked && !count[(int)*ranked])
        ranked++;
    *piece = *ranked;
    char others[128] = "", odd = 0;
    for (char mark = ' '; mark < 127; mark++)
        if (count[(int)mark] && mark != *piece) {
            APPEND(others, "%c", mark);
            if (!is_one_of(mark, SURELY_EMPTY))
                odd = mark;
        }
    const bool zone = count['Q'] == 1 && strcmp(others, "-O") == 0;
    const bool outnumbers = *piece != 'X' || count[(int)odd] > count['X'];
    if (!odd || zone || (!others[1] && outnumbers && is_one_of(odd, "*OX0")))
        return true;
    return REFUSE_LINE(diagram->sink, diagram->line_of_mark[(int)odd], error,
                       "cannot read '%c', which may be a piece or an empty square; a board has one "
                       "mark for each, like Q and .",
                       odd);
}

// The boards of the first rows.
static bool deliver_boards(struct diagram *diagram, struct error *error) {
    const int n = diagram->board_width;
    for (int left = 0; left < diagram->cells; left += n) {
        const char *const corner = (const char *)diagram->marks.data + left;
        int count[128] = {0};
        for (int square = 0; square < n * n; square++)
            count[(int)corner[square / n * diagram->cells + square % n]]++;
        char piece;
        if (!choose_piece(diagram, count, &piece, error))
            return false;
        struct formation formation;
        start_formation(&formation, n);
        for (int square = 0; square < n * n; square++)
            if (corner[square / n * diagram->cells + square % n] == piece)
                add_piece(&formation, (struct square){square / n, square % n});
        const bool scrap = n == 1 && !diagram->may_be_tiny;
        if (!(scrap ? deliver_scrap : deliver)(diagram->sink, &formation, diagram->line, error))
            return false;
    }
    return true;
}

static void drop_rows(struct diagram *diagram, int rows) {
    char *const marks = diagram->marks.data;
    diagram->rows -= rows;
    memmove(marks, marks + rows * diagram->cells, (size_t)diagram->rows * (size_t)diagram->cells);
    diagram->doubtful_rows = 0;
}

static bool is_complete(const struct diagram *diagram) {
    const int extra = diagram->rows - diagram->board_width;
    return diagram->rows > 0 && extra >= 0 && extra <= diagram->doubtful_rows;
}

bool pause_diagram(struct diagram *diagram, struct error *error) {
    if (!is_complete(diagram))
        return true;
    drop_rows(diagram, diagram->rows - diagram->board_width);
    diagram->rows = 0;
    return deliver_boards(diagram, error);
}

bool end_diagram(struct diagram *diagram, struct error *error) {
    if (!pause_diagram(diagram, error))
        return false;
    diagram->doubtful_rows = 0;
    const bool digits = diagram->line_of_mark['0'];
    return diagram->rows == 0 ||
           FAIL(error, EXIT_USAGE,
                "the diagram from line %ld is %d squares wide, but ends after %d row%s%s",
                diagram->line, diagram->board_width, diagram->rows, diagram->rows == 1 ? "" : "s",
                digits ? "; zeros and ones are read as a row of a diagram" : "");
}

static bool start_diagram(struct diagram *diagram, const struct diagram_row *row, int cells,
                          long line, struct error *error) {
    const int size = diagram->sink->size, n = row->board_width;
    if (n > LARGEST_BOARD || (size && n != size))
        return FAIL(error, EXIT_USAGE, "the diagram is %d squares wide, and the board is %s%d", n,
                    size ? "" : "at most ", size ? size : LARGEST_BOARD);
    if (cells * n > MOST_CELLS)
        return FAIL(error, EXIT_USAGE, "diagrams abreast may have %d squares at most", MOST_CELLS);
    if (!buffer_reserve(&diagram->marks, 2 * (size_t)n * (size_t)cells))
        return FAIL_MEMORY(error);
    if (cells != diagram->doubtful_cells || !strchr(row->mark, diagram->doubtful_mark))
        diagram->doubtful_rows = 0;
    diagram->rows = diagram->doubtful_rows =
        diagram->doubtful_rows < n ? diagram->doubtful_rows : n - 1;
    memset(diagram->marks.data, diagram->doubtful_mark, (size_t)diagram->rows * (size_t)cells);
    memset(diagram->line_of_mark, 0, sizeof diagram->line_of_mark);
    diagram->cells = cells;
    diagram->board_width = n;
    diagram->line = line;
    return true;
}

static bool add_cells(struct diagram *diagram, const char *marks, long line, struct error *error) {
    char *const to = (char *)diagram->marks.data + diagram->rows++ * diagram->cells;
    for (int i = 0; i < diagram->cells; i++) {
        to[i] = (char)(is_one_of(marks[i], "qxo") ? marks[i] - 'a' + 'A' : marks[i]);
        long *const first = &diagram->line_of_mark[(int)to[i]];
        *first = *first ? *first : line;
    }
    if (diagram->rows < 2 * diagram->board_width)
        return true;
    const bool delivered = deliver_boards(diagram, error);
    drop_rows(diagram, diagram->board_width);
    diagram->line = line - diagram->board_width + 1;
    return delivered;
}

static bool add_doubtful_row(struct diagram *diagram, const struct diagram_row *row, long line,
                             struct error *error) {
    const bool fits = row->cells == diagram->cells && diagram->line_of_mark[(int)row->mark[0]];
    if (diagram->rows > 0 && !is_complete(diagram))
        return !fits || add_cells(diagram, row->mark, line, error);
    if (diagram->rows > 0 && !fits)
        return true;
    if (diagram->rows == diagram->board_width && diagram->doubtful_rows && diagram->sink->just_one)
        return FAIL(error, EXIT_USAGE,
                    "the empty row above the board or the one below it may be its own; take out "
                    "the other");
    if (!pause_diagram(diagram, error))
        return false;
    const bool alike =
        row->cells == diagram->doubtful_cells && row->mark[0] == diagram->doubtful_mark;
    if (row->spaced && diagram->doubtful_rows < LARGEST_BOARD) {
        diagram->doubtful_rows = alike ? diagram->doubtful_rows + 1 : 1;
        diagram->doubtful_cells = row->cells;
        diagram->doubtful_mark = row->mark[0];
    }
    return true;
}

bool add_diagram_row(struct diagram *diagram, const struct diagram_row *row, long line,
                     struct error *error) {
    if (row->in_doubt)
        return add_doubtful_row(diagram, row, line, error);
    const int cells = row->in_turn ? row->board_width : row->cells;
    const bool another = cells != diagram->cells || row->board_width != diagram->board_width;
    if (((another || row->in_turn) && !pause_diagram(diagram, error)) ||
        (diagram->rows == 0 && !start_diagram(diagram, row, cells, line, error)))
        return false;
    if (cells != diagram->cells)
        return FAIL(error, EXIT_USAGE, "this row has %d squares, and the diagram's first has %d",
                    cells, diagram->cells);
    for (int first = 0; first < row->cells; first += cells)
        if (!add_cells(diagram, row->mark + first, line, error))
            return false;
    return true;
}
