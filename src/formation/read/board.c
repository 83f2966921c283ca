// Numbers a placement's squares from 0, checks them against the board, and hands it out.
#include "formation/read/grammar.h"

bool locate(struct reader *reader, long line) {
    const struct error old = *reader->error;
    return reader->source.file && old.code == EXIT_USAGE &&
           FAIL(reader->error, old.code, "%s, line %ld: %s", reader->lines.name, line, old.message);
}

struct short_text quote(struct span span) {
    char text[2 * sizeof(struct short_text)] = "";
    const struct token *const last = &span.at[span.count - 1];
    APPEND(text, "%.*s", (int)(last->text + last->length - span.at->text), span.at->text);
    return excerpt(text);
}

bool start_board(struct reader *reader, int n, bool scrap, long line) {
    if (reader->board_line && reader->source.marks)
        return REFUSE(reader, line, "a second placement starts; the file must hold just one");
    if (reader->board_line && (scrap || reader->is_scrap))
        return REFUSE(reader, reader->is_scrap ? reader->board_line : line,
                      "this is so short that it may be a scrap; take it out, or write [(1,3)]");
    reader->board_line = line;
    reader->is_scrap = scrap;
    start_formation(&reader->board, n);
    return true;
}

void place(struct reader *reader, struct square square) {
    add_piece(&reader->board, square);
    if (reader->source.marks)
        add_square(reader->source.marks, square);
}

bool finish_board(struct reader *reader) {
    return reader->source.visit(reader->source.context, &reader->board, reader->error) ||
           locate(reader, reader->board_line);
}

// What a list's numbers show. Chess squares are always numbered from 1.
struct extent {
    int zeros, first, side; // `first` is the number of the first column, and `side` the least size
};

static struct extent extent_of(struct list list, enum numbering numbering) {
    int zeros = 0, greatest[2] = {-1, 0}; // of numbers, and of chess squares
    for (const struct written *at = list.squares; at < list.squares + list.count; at++) {
        zeros += !at->chess && (!at->column || (!list.columns && !at->row));
        greatest[at->chess] = MAX(greatest[at->chess], MAX(at->row, at->column));
    }
    const int first = numbering == NUMBERED_AS_SEEN ? !zeros : numbering == NUMBERED_FROM_1;
    return (struct extent){zeros, first, MAX(greatest[0] + 1 - first, greatest[1])};
}

int board_size(const struct reader *reader, struct list list) {
    return reader->size ? reader->size : extent_of(list, reader->source.numbering).side;
}

bool deliver_list(struct reader *reader, struct list list, bool scrap) {
    const struct extent extent = extent_of(list, reader->source.numbering);
    const int size = reader->size, rows = list.columns ? list.count : 0;
    const int n = size ? size : MIN(MAX(extent.side, rows), LARGEST_BOARD);
    const long line = list.squares->line;
    const int zeros = rows && reader->source.numbering == NUMBERED_AS_SEEN ? extent.zeros : 0;
    if (!n)
        return REFUSE(reader, line, "an empty placement has no size; give -n");
    if (rows > n)
        return REFUSE(reader, line, "it has %d rows, and the board has at most %d", rows, n);
    if ((zeros && extent.side > (size ? size : rows)) || (zeros > 1 && reader->source.marks))
        return REFUSE(reader, line, "0 may be a column or an empty row; give --numbered-from");
    if (rows && !size && n > MAX(USUAL_MAX_N, rows))
        return REFUSE(reader, line, "there are too few numbers for a board so wide; give -n");
    if (!size && list.count > 1 && list.squares->chess && list.squares->column == 'q' - 'a' + 1 &&
        list.squares[1].column == list.squares->column)
        return REFUSE(reader, line, "this may be chess squares, or a header out of order; give -n");
    if (!start_board(reader, n, scrap, line))
        return false;
    const enum notation numbers = extent.first ? NOTATION_FROM_1 : NOTATION_FROM_0;
    reader->board.notation = list.squares->chess && extent.first ? NOTATION_CHESS : numbers;
    reader->board.size_guessed = !size && list.count != n;
    for (int i = 0; i < list.count; i++) {
        const struct written at = list.squares[i];
        const int first = at.chess || extent.first;
        const struct square square = {rows ? i : at.row - first, at.column - first};
        if (rows && square.column == NO_PIECE)
            continue;
        if (MIN(square.row, square.column) < 0 || MAX(square.row, square.column) >= n)
            return REFUSE(reader, at.line,
                          "'%s' names a square off the board, which is %s%dx%d, numbered from %d",
                          name_square(at.chess ? NOTATION_CHESS : numbers, square).text,
                          size ? "" : "at most ", n, n, first);
        place(reader, square);
    }
    return scrap || finish_board(reader);
}
