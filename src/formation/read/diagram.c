// Diagrams, a line at a time, and FEN. A board is square, so its first row says when it ends; but
// it is held back until it is clear that no stray row follows.
#include "formation/read/grammar.h"

// `Q,,` or the inside of `| Q |   |`: one `joint` between cells that may be blank.
static bool read_delimited(struct span span, char joint, const char *signs, struct drawn_row *row) {
    row->cells = 0;
    do
        row->sign[row->cells++] = (char)(take_sign(&span, signs) ? span.at[-1].sign : ' ');
    while (take_sign(&span, (char[]){joint, 0}));
    row->width = row->cells;
    row->spaced = true;
    return !span.count;
}

// A sign or a bit for each cell. Wider gaps that cut them into equal runs part boards abreast.
static bool read_signs(struct span span, const char *signs, struct drawn_row *row) {
    int least = HUGE_NUMBER, run = 0; // the narrowest gap so far; the cells before a wider one
    bool even = true;
    row->cells = 0;
    for (struct span rest = unpadded(span); rest.count;) {
        const bool bit = rest.at->kind == NUMBER && rest.at->length == 1;
        row->sign[row->cells] = (char)(bit ? *rest.at->text : rest.at->sign);
        if (!is_one_of(row->sign[row->cells++], signs))
            return false;
        int gap = 0;
        for (rest = after(rest, 1); take_sign(&rest, SEPARATORS);)
            gap += rest.at[-1].gap + (is_one_of(rest.at[-1].sign, ",;") ? 1 : TAB_WIDTH);
        gap = rest.count ? gap + rest.at->gap : HUGE_NUMBER + 1; // The line's end is a wide gap.
        run = !run && gap > least ? row->cells : run;
        even &= row->cells == 1 || (run && row->cells % run == 0 ? gap > least : gap == least);
        least = MIN(least, gap);
    }
    row->width = even ? run : row->cells;
    row->spaced = least > 0;
    return row->cells && (row->spaced || find_sign(unpadded(span), ",;") == unpadded(span).count);
}

// `0 1 0 0`, or `0100`.
static bool read_bits(struct span span, struct drawn_row *row) {
    if (span.count != 1)
        return read_signs(span, "01Q", row) && row->width > 2;
    row->cells = row->width = span.at->length;
    memcpy(row->sign, span.at->text, (size_t)row->cells);
    return row->cells > 2 && strspn(span.at->text, "01") >= (size_t)row->cells;
}

// A row number may stand at the `left` or `right`. `1 1 1` is a row only inside a diagram.
bool read_row(struct reader *reader, struct span span) {
    struct drawn_row *const row = &reader->row;
    const bool expected = reader->diagram.rows && reader->diagram.rows != reader->diagram.width;
    const bool enclosed = is_enclosed(unpadded(span));
    span = enclosed ? slice(unpadded(span), 1, unpadded(span).count - 1) : span;
    if (!span.count || span.count > LONGEST_LINE)
        return false;
    row->line = span.at->line;
    row->faint = false;
    if (read_bits(unpadded(span), row) &&
        memchr(row->sign, expected && row->sign[0] == '1' ? '1' : '0', (size_t)row->cells))
        return row->sign[row->cells] = '\0', true;
    const bool left = !enclosed && is_kind(span, 0, NUMBER) && span.count > 1 &&
                      (span.at[1].gap || is_sign(span, 1, SEPARATORS));
    const struct token *const last = &span.at[span.count - 1];
    const bool right = !enclosed && span.count > 2 && last->kind == NUMBER && last->gap &&
                       (!left || last->value == span.at->value);
    span = slice(span, left + (left && is_sign(span, 1, ",;\t")), span.count - right);
    const int joint = find_sign(span, ",;\t");
    const bool grid =
        span.count > 2 && is_sign(span, 0, "|") && is_sign(span, span.count - 1, "|") &&
        read_delimited(slice(span, 1, span.count - 1), '|', PIECE_SIGNS EMPTY_SIGNS, row);
    const bool sheet =
        !grid && joint < span.count && read_delimited(span, span.at[joint].sign, PIECE_SIGNS, row);
    if (!grid && !sheet && !read_signs(span, PIECE_SIGNS EMPTY_SIGNS, row))
        return false;
    row->sign[row->cells] = '\0';
    const bool blank = sheet && !row->sign[strspn(row->sign, " ")];
    row->faint = !left && !right && (blank || !row->sign[strspn(row->sign, "-_")]);
    return (!left && !right) || (row->cells > 1 && !blank);
}

// The first of QAS*1X that a board has is its piece. *, X, O or 0 may stand for empty squares, but
// only for all of them; except that `attacks` draws one q, - for its zone, and O for the rest.
static bool deliver_board(struct reader *reader, const char *corner) {
    const struct diagram *const diagram = &reader->diagram;
    const int n = diagram->width;
    int count[128] = {0};
    for (int square = 0; square < n * n; square++)
        count[(int)corner[square / n * diagram->cells + square % n]]++;
    const char *piece = "QAS*1X", *odd = "AS*1XO0"; // An odd sign may be a piece or empty.
    while (*piece && !count[(int)*piece])
        piece++;
    const int others = n * n - count[(int)*piece], zone = count['Q'] == 1 ? count['-'] : 0;
    for (; *odd; odd++) {
        const int own = *odd == *piece ? 0 : count[(int)*odd];
        if (own && !(is_one_of(*odd, "*XO0") && own + (*odd == 'O' ? zone : 0) == others &&
                     (*piece != 'X' || own > count['X'])))
            return REFUSE(reader, diagram->line_of_sign[(int)*odd],
                          "cannot read '%c', which may be a piece or an empty square", *odd);
    }
    if (!start_board(reader, n, n == 1 && !reader->below_most && reader->size != 1, diagram->line))
        return false;
    for (int square = 0; square < n * n; square++)
        if (corner[square / n * diagram->cells + square % n] == *piece)
            place(reader, (struct square){square / n, square % n});
    return reader->is_scrap || finish_board(reader);
}

// Delivers the boards that start at row `top`, and keeps the rows below them.
static bool deliver_boards(struct reader *reader, int top) {
    struct diagram *const diagram = &reader->diagram;
    char *const signs = diagram->signs.data;
    for (int left = 0; left < diagram->cells; left += diagram->width)
        if (!deliver_board(reader, signs + top * diagram->cells + left))
            return false;
    const int done = top + diagram->width;
    diagram->rows -= done;
    memmove(signs, signs + done * diagram->cells, (size_t)diagram->rows * (size_t)diagram->cells);
    diagram->faint_rows = 0;
    return true;
}

bool pause_diagram(struct reader *reader) {
    const int rows = reader->diagram.rows, top = rows - reader->diagram.width; // the rows to spare
    return !rows || top < 0 || top > reader->diagram.faint_rows || deliver_boards(reader, top);
}

bool end_diagram(struct reader *reader) {
    struct diagram *const diagram = &reader->diagram;
    if (!pause_diagram(reader))
        return false;
    diagram->faint_rows = 0;
    return !diagram->rows ||
           REFUSE(reader, diagram->line,
                  "a row of a diagram from line %ld is %d squares wide, but ends after %d rows",
                  diagram->line, diagram->width, diagram->rows);
}

static bool check_width(struct reader *reader, int n, long line) {
    const int size = reader->size ? reader->size : MIN(n, LARGEST_BOARD);
    return n == size || REFUSE(reader, line, "this is %d squares wide, and the board %d", n, size);
}

static bool start_diagram(struct reader *reader, const struct drawn_row *row) {
    struct diagram *const old = &reader->diagram;
    const bool own = row->cells == old->faint_cells && strchr(row->sign, old->faint_sign);
    const int top = own ? MIN(old->faint_rows, row->width - 1) : 0; // faint rows to put on top
    if (!check_width(reader, row->width, row->line))
        return false;
    if (!buffer_reserve(&old->signs, 2 * (size_t)row->width * (size_t)row->cells))
        return FAIL_MEMORY(reader->error);
    memset(old->signs.data, old->faint_sign, (size_t)top * (size_t)row->cells);
    *old = (struct diagram){old->signs, top, row->cells, row->width, row->line, .faint_rows = top};
    return true;
}

// A faint row between boards, like `- - - -`, may be a rule or the next board's empty top row. So
// it is counted: start_diagram puts such rows on top, and pause_diagram drops those that are spare.
static bool add_rule(struct reader *reader, const struct drawn_row *row) {
    struct diagram *const diagram = &reader->diagram;
    if (reader->source.marks && diagram->faint_rows && diagram->rows == row->width)
        return REFUSE(reader, row->line, "this or the empty row above the board may be its own");
    if (!pause_diagram(reader))
        return false;
    const bool alike = row->cells == diagram->faint_cells && row->sign[0] == diagram->faint_sign;
    diagram->faint_rows = row->spaced ? MIN(alike * diagram->faint_rows + 1, LARGEST_BOARD) : 0;
    diagram->faint_cells = row->cells;
    diagram->faint_sign = row->sign[0];
    return true;
}

bool add_row(struct reader *reader, const struct drawn_row *row) {
    struct diagram *const diagram = &reader->diagram;
    const int extra = diagram->rows - diagram->width;
    const bool fits = row->cells == diagram->cells && row->width == diagram->width;
    if (row->faint && diagram->rows && !(fits && diagram->line_of_sign[(int)row->sign[0]]))
        return true; // a rule that is not drawn as the empty squares are
    if (row->faint && (!diagram->rows || (extra >= 0 && extra <= diagram->faint_rows)))
        return add_rule(reader, row);
    if ((!fits && !pause_diagram(reader)) || (!diagram->rows && !start_diagram(reader, row)))
        return false;
    if (row->cells != diagram->cells)
        return REFUSE(reader, row->line, "this row has %d squares, and the diagram's first has %d",
                      row->cells, diagram->cells);
    char *const to = (char *)diagram->signs.data + diagram->rows++ * row->cells;
    for (int i = 0; i < row->cells; i++) {
        to[i] = (char)toupper(row->sign[i]);
        long *const first = &diagram->line_of_sign[(int)to[i]];
        *first = *first ? *first : row->line;
    }
    return diagram->rows < 2 * diagram->width || deliver_boards(reader, 0);
}

bool deliver_fen(struct reader *reader, const struct token *fen) {
    char *at = (char *)fen->text, *const end = at + strspn(at, DIGITS "/QqAa");
    int n = 1;
    for (const char *each = at; each < end; each++)
        n += *each == '/';
    if (!check_width(reader, n, fen->line) || !start_board(reader, n, false, fen->line))
        return false;
    reader->board.notation = NOTATION_CHESS;
    for (int row = n - 1; row >= 0; row--, at++) {
        long left = n;
        while (at < end && *at != '/' && left > 0) {
            if (isalpha(*at))
                place(reader, (struct square){row, n - (int)left});
            left -= isalpha(*at) ? (at++, 1) : strtol(at, &at, 10);
        }
        if (left || (at < end && *at != '/'))
            return REFUSE(reader, fen->line, "rank %d of this FEN has the wrong length", row + 1);
    }
    return finish_board(reader);
}
