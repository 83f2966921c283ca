#include "formation/read/notation.h"

#include "formation/read/words.h"

#include <ctype.h>

enum { HUGE_NUMBER = 1000000 };

#define SPACES " \t\n\r"

struct reading {
    const char *at;
    struct list *list;
};

typedef bool item_reader(struct reading *reading);

static void skip(struct reading *reading, const char *characters) {
    reading->at += strspn(reading->at, characters);
}

static bool take_one_of(struct reading *reading, const char *characters) {
    skip(reading, SPACES);
    return is_one_of(*reading->at, characters) && reading->at++;
}

// Spreadsheets write 4 as 4.0.
static bool take_number(struct reading *reading, int *number) {
    skip(reading, SPACES);
    if (!is_digit(*reading->at))
        return false;
    for (*number = 0; is_digit(*reading->at); reading->at++)
        *number = *number < HUGE_NUMBER ? *number * 10 + (*reading->at - '0') : *number;
    if (reading->at[0] == '.' && reading->at[1] == '0')
        reading->at += 1 + strspn(reading->at + 1, "0");
    return !is_digit(*reading->at);
}

// Whether nothing but punctuation is left. Spreadsheets pad their lines with separators.
static bool at_end(const struct reading *reading) {
    const char *rest = reading->at + strspn(reading->at, SPACES ",;|");
    rest += *rest == '.';
    return !rest[strspn(rest, SPACES ",;")];
}

static bool take_column(struct reading *reading) {
    struct square square = {.row = reading->list->formation.pieces + 1};
    if (!take_number(reading, &square.column))
        return false;
    add_piece(&reading->list->formation, square);
    return true;
}

// "3", "row: 3" or "y=3". `axis` comes in as the one that its place says.
static bool take_coordinate(struct reading *reading, enum axis *axis, struct square *square) {
    skip(reading, SPACES);
    const size_t length = word_length(reading->at);
    if (length) {
        *axis = axis_named(reading->at, length);
        reading->at += length;
        if (!*axis || !take_one_of(reading, ":="))
            return false;
    }
    return take_number(reading, *axis == AXIS_ROW ? &square->row : &square->column);
}

// "(1,3)", or "at(1,3)" if each of the line's pairs has that name.
static bool take_pair(struct reading *reading) {
    struct list *const list = reading->list;
    skip(reading, SPACES);
    uint64_t name = 0;
    while (word_length(reading->at) || (name && *reading->at == '_'))
        name = scramble(name + (unsigned char)*reading->at++);
    if ((name && *reading->at != '(') || (list->formation.pieces && name != list->style))
        return false;
    list->style = name;
    struct square square = {0};
    enum axis first = AXIS_ROW, second = AXIS_COLUMN;
    if (!take_one_of(reading, "([{") || !take_coordinate(reading, &first, &square))
        return false;
    take_one_of(reading, ",;");
    if (!take_coordinate(reading, &second, &square) || first == second ||
        !take_one_of(reading, ")]}"))
        return false;
    reading->at += name && *reading->at == '.';
    add_piece(&list->formation, square);
    return true;
}

static bool take_bare_pair(struct reading *reading) {
    struct square square;
    if (!take_number(reading, &square.row) || !take_one_of(reading, ",") ||
        !take_number(reading, &square.column) || *reading->at == ',')
        return false;
    add_piece(&reading->list->formation, square);
    return true;
}

// a1, A1 or Qa1; but x86 and A051223 are words.
static bool take_chess_square(struct reading *reading) {
    skip(reading, SPACES);
    reading->at += reading->at[0] == 'Q' && isalpha((unsigned char)reading->at[1]);
    if (!isalpha((unsigned char)reading->at[0]) || !is_digit(reading->at[1]))
        return false;
    struct square square = {.column = tolower((unsigned char)*reading->at++) - 'a' + 1};
    if (!take_number(reading, &square.row) || square.row > MAX_N)
        return false;
    add_piece(&reading->list->formation, square);
    reading->list->formation.notation = NOTATION_CHESS;
    return true;
}

// Moves past what follows an item, and says whether that closes the list's brackets.
static bool take_separator(struct reading *reading) {
    struct list *const list = reading->list;
    const char *const before = reading->at;
    char separator = *before == '\t' ? '\t' : ' ';
    if (take_one_of(reading, ",;|-"))
        separator = reading->at[-1];
    const bool negative = separator == '-' && *before == ' ' && is_digit(*reading->at);
    if (list->bracketed && take_one_of(reading, ")]}>"))
        return true;
    bool empty_cell = before[0] == '\t' && before[1] == '\t';
    while (is_one_of(separator, ",;|") && take_one_of(reading, (char[]){separator, 0}))
        empty_cell = true;
    const bool alike = !list->separator || separator == list->separator ||
                       (isblank(separator) && isblank(list->separator));
    if (negative || !alike)
        list->doubt = "the numbers have different separators, so they may be columns, pairs or "
                      "negative; use one separator, or write pairs as (row,column)";
    else if (empty_cell && !list->doubt)
        list->doubt =
            "a row has no column; write a placement with empty rows as (row,column) pairs";
    list->separator = separator;
    return false;
}

// The whole line as items, bare or in one pair of brackets.
static bool read_items(const char *text, item_reader *take_item, bool bracketed,
                       struct list *list) {
    struct reading reading = {text, list};
    start_formation(&list->formation, 0);
    list->columns = take_item == take_column;
    list->bracketed = bracketed;
    list->separator = 0;
    list->style = list->columns ? 1 : take_item == take_chess_square ? 2 : 0;
    list->doubt = NULL;
    skip(&reading, SPACES ",;|");
    if (bracketed && !take_one_of(&reading, "([{<"))
        return false;
    bool closed = bracketed && take_one_of(&reading, ")]}>");
    while (!closed) {
        if (!take_item(&reading))
            return false;
        closed = (!bracketed && at_end(&reading)) || take_separator(&reading);
    }
    const char *const start = text + (*text == '|' ? 1 + strspn(text + 1, " ") : 0);
    list->padded = !bracketed && *start == list->separator && *start != ' ';
    return at_end(&reading);
}

bool read_list(const char *text, struct list *list) {
    // Pairs come first, so that "(1,3)" is one piece and "[1,3]" two columns.
    item_reader *const items[] = {take_pair, take_column, take_chess_square};
    for (int way = 0; way < 6; way++)
        if (read_items(text, items[way / 2], way % 2, list) &&
            (way > 0 || list->formation.pieces > 1 || strpbrk(text, "(:=")))
            return true;
    return false;
}

struct extent {
    int least, greatest;
};

static struct extent extent_of(const struct formation *written, bool rows_too) {
    struct extent extent = {HUGE_NUMBER, 0};
    for (int i = 0; i < squares_held(written); i++)
        for (int axis = 0; axis <= rows_too; axis++) {
            const int number = axis ? written->squares[i].row : written->squares[i].column;
            extent.least = number < extent.least ? number : extent.least;
            extent.greatest = number > extent.greatest ? number : extent.greatest;
        }
    return extent;
}

int size_needed(const struct formation *written, bool columns) {
    const struct extent extent = extent_of(written, !columns);
    return extent.greatest + (extent.least == 0);
}

static const char *doubt_about_columns(struct extent extent, int rows, int size) {
    if (rows > 2 && extent.greatest <= 1 && extent.least == 0)
        return "zeros and ones may be columns, or a row of a diagram; draw diagrams with * and .";
    if (extent.least == 0 && extent.greatest >= (size ? size : rows))
        return "0 may be the first column or an empty row, and the greatest number is too large "
               "for columns numbered from 0; give -n, or write (row,column) pairs";
    if (!size && extent.greatest > USUAL_MAX_N && extent.greatest > rows)
        return "there are too few numbers for a board so wide; give -n if they are its first rows";
    return NULL;
}

// "q2,q1,q3": one file that no chessboard has.
static bool may_be_header(const struct formation *written) {
    bool may = written->notation == NOTATION_CHESS && written->pieces > 1;
    for (int i = 0; may && i < squares_held(written); i++)
        may = written->squares[i].column == written->squares[0].column &&
              written->squares[i].column > 8 && written->squares[i].row <= written->pieces;
    return may;
}

bool fit_to_board(struct formation *written, bool columns, int size, struct error *error) {
    const struct extent extent = extent_of(written, !columns);
    const int first = extent.least == 0 && written->notation != NOTATION_CHESS ? 0 : 1;
    const int limit = size ? size : LARGEST_BOARD, rows = columns ? written->pieces : 0;
    const int needed = extent.greatest + 1 - first;
    if (rows > limit)
        return FAIL(error, EXIT_USAGE, "it has %d rows, and the board has %s%d", rows,
                    size ? "" : "at most ", limit);
    if (needed > limit || extent.least < first)
        return FAIL(error, EXIT_USAGE, "it names a square off the board, which is %s%dx%d",
                    size ? "" : "at most ", limit, limit);
    if (columns && doubt_about_columns(extent, rows, size))
        return FAIL(error, EXIT_USAGE, "%s", doubt_about_columns(extent, rows, size));
    if (!size && may_be_header(written))
        return FAIL(error, EXIT_USAGE,
                    "this may be chess squares, or a header that is out of order or heads nothing; "
                    "give -n if they are squares");
    if (!size && !written->pieces)
        return FAIL(error, EXIT_USAGE, "an empty placement has no size; give -n");
    written->n = size ? size : needed > rows ? needed : rows;
    written->size_guessed = !size && written->pieces != written->n;
    written->notation = first ? written->notation : NOTATION_FROM_0;
    for (int i = 0; i < squares_held(written); i++) {
        written->squares[i].row = columns ? i : written->squares[i].row - first;
        written->squares[i].column -= first;
    }
    return true;
}

bool read_fen(const char *text, struct formation *formation) {
    text += strspn(text, SPACES);
    const char *const end = text + strspn(text, DIGITS "/QqAa");
    int n = 1;
    for (const char *at = text; at < end; at++)
        n += *at == '/';
    start_formation(formation, n);
    formation->notation = NOTATION_CHESS;
    struct reading reading = {.at = text};
    for (int row = n - 1; row >= 0; row--, reading.at++) {
        int column = 0, empty = 0;
        while (reading.at < end && *reading.at != '/' && column < n)
            if (take_number(&reading, &empty)) {
                column += empty;
            } else {
                add_piece(formation, (struct square){row, column++});
                reading.at++;
            }
        if (column != n || reading.at > end || (reading.at < end && *reading.at != '/'))
            return false;
    }
    const bool has_fields = end[0] == ' ' && is_one_of(end[1], "wb"); // " w - - 0 1"
    return n > 1 && n <= LARGEST_BOARD && formation->pieces &&
           !end[strspn(end, has_fields ? " wbKQkq-" DIGITS "\t,;" : SPACES ",;")];
}

bool read_typed_squares(const char *text, int size, struct formation *formation,
                        struct error *error) {
    item_reader *const items[] = {take_pair, take_bare_pair, take_chess_square};
    struct list list;
    start_formation(&list.formation, size);
    bool read = !text[strspn(text, SPACES)];
    for (int way = 0; way < 6 && !read; way++)
        read = read_items(text, items[way / 2], way % 2, &list);
    if (!read)
        return FAIL(error, EXIT_USAGE, "cannot read '%s' as squares like '(1,3) (9,12)' or 'c1 l9'",
                    excerpt(text).text);
    const struct extent extent = extent_of(&list.formation, true);
    if (extent.least == 0 || extent.greatest > size)
        return FAIL(error, EXIT_USAGE,
                    "'%s' names a square off the board, whose rows and columns are 1 to %d",
                    excerpt(text).text, size);
    *formation = list.formation;
    return fit_to_board(formation, false, size, error);
}
