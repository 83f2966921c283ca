#include "formation/read/notation.h"

#include "formation/read/reader.h"

#include <ctype.h>
#include <string.h>

enum { HUGE_NUMBER = 1000000 };

// A list in the making. Its numbers are as written, and `formation` gets them from 0 at the end.
struct reading {
    const char *at;
    struct formation *formation;
    int least, greatest;
    bool mixed_separators, empty_cell;
};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return isalpha((unsigned char)c) || (unsigned char)c >= 0x80; }

static void skip(struct reading *reading, const char *characters) {
    reading->at += strspn(reading->at, characters);
}

static bool take_one_of(struct reading *reading, const char *characters) {
    skip(reading, " \t");
    if (!*reading->at || !strchr(characters, *reading->at))
        return false;
    reading->at++;
    return true;
}

static void note_number(struct reading *reading, int number) {
    reading->least = number < reading->least ? number : reading->least;
    reading->greatest = number > reading->greatest ? number : reading->greatest;
}

// Spreadsheets write 4 as 4.0.
static bool take_number(struct reading *reading, int *number) {
    skip(reading, " \t");
    if (!is_digit(*reading->at))
        return false;
    for (*number = 0; is_digit(*reading->at); reading->at++)
        *number = *number < HUGE_NUMBER ? *number * 10 + (*reading->at - '0') : *number;
    if (reading->at[0] == '.' && reading->at[1] == '0')
        reading->at += 1 + strspn(reading->at + 1, "0");
    note_number(reading, *number);
    return true;
}

// Whether nothing but punctuation is left. Spreadsheets pad their lines with separators.
static bool at_end(const struct reading *reading) {
    const char *const rest = reading->at + strspn(reading->at, " \t,;|");
    return !*rest || strcmp(rest, ".") == 0;
}

static bool take_column(struct reading *reading) {
    struct square square = {.row = (int)reading->formation->pieces};
    if (!take_number(reading, &square.column))
        return false;
    add_piece(reading->formation, square);
    return true;
}

static bool take_pair(struct reading *reading) {
    struct square square;
    if (!take_one_of(reading, "([{") || !take_number(reading, &square.row))
        return false;
    take_one_of(reading, ",;");
    if (!take_number(reading, &square.column) || !take_one_of(reading, ")]}"))
        return false;
    add_piece(reading->formation, square);
    return true;
}

// a1, A1 or Qa1.
static bool take_chess_square(struct reading *reading) {
    skip(reading, " \t");
    reading->at += reading->at[0] == 'Q' && isalpha((unsigned char)reading->at[1]);
    if (!isalpha((unsigned char)reading->at[0]) || !is_digit(reading->at[1]))
        return false;
    struct square square = {.column = tolower((unsigned char)*reading->at++) - 'a' + 1};
    note_number(reading, square.column);
    take_number(reading, &square.row);
    add_piece(reading->formation, square);
    return true;
}

// The whole line as items, bare or in one pair of brackets.
static bool read_list(struct reading *reading, bool (*take_item)(struct reading *),
                      bool bracketed) {
    *reading->formation = (struct formation){0};
    skip(reading, " \t,;|");
    if (bracketed && !take_one_of(reading, "([{<"))
        return false;
    char first_separator = 0;
    bool closed = bracketed && take_one_of(reading, ")]}>");
    while (!closed) {
        if (!take_item(reading))
            return false;
        if (!bracketed && at_end(reading))
            return true;
        const char *const before = reading->at;
        char separator = ' ';
        if (take_one_of(reading, ",;|-"))
            separator = reading->at[-1];
        closed = bracketed && take_one_of(reading, ")]}>");
        while (separator != ' ' && separator != '-' && take_one_of(reading, (char[]){separator, 0}))
            reading->empty_cell = true;
        reading->empty_cell |= before[0] == '\t' && before[1] == '\t';
        reading->mixed_separators |= !closed && first_separator && separator != first_separator;
        first_separator = separator;
    }
    return at_end(reading);
}

static const char *column_ambiguity(const struct reading *reading, int size) {
    const int rows = (int)reading->formation->pieces;
    if (reading->mixed_separators)
        return "the numbers have different separators, so they may be columns, pairs or negative; "
               "use one separator, or write pairs as (row,column)";
    if (reading->empty_cell)
        return "a row has no column; write a placement with empty rows as (row,column) pairs";
    if (rows > 2 && reading->greatest <= 1 && reading->least == 0)
        return "zeros and ones may be columns, or a row of a diagram; draw diagrams with * and .";
    if (reading->least == 0 && reading->greatest >= (size ? size : rows))
        return "0 may be the first column or an empty row, and the greatest number is too large "
               "for columns numbered from 0; give -n, or write (row,column) pairs";
    return NULL;
}

static bool fit_to_board(const struct reading *reading, bool columns, int size,
                         struct error *error) {
    struct formation *const formation = reading->formation;
    const int first = reading->least == 0 && formation->notation != NOTATION_CHESS ? 0 : 1;
    const int limit = size ? size : USUAL_MAX_N, rows = columns ? formation->pieces : 0;
    const int needed = reading->greatest + 1 - first;
    if (rows > limit)
        return FAIL(error, EXIT_USAGE, "it has %d rows, and the board has %s%d", rows,
                    size ? "" : "at most ", limit);
    if (needed > limit || reading->least < first)
        return FAIL(error, EXIT_USAGE, "it names a square off the board, which is %s%dx%d%s",
                    size ? "" : "at most ", limit, limit,
                    rows == 1 ? "; put a space between columns" : "");
    if (columns && column_ambiguity(reading, size))
        return FAIL(error, EXIT_USAGE, "%s", column_ambiguity(reading, size));
    if (!size && !formation->pieces)
        return FAIL(error, EXIT_USAGE, "an empty placement has no size; give -n");
    formation->n = size ? size : needed > rows ? needed : rows;
    formation->notation = first ? formation->notation : NOTATION_FROM_0;
    for (int i = 0; i < squares_held(formation); i++) {
        formation->squares[i].row -= columns ? 0 : first;
        formation->squares[i].column -= first;
    }
    return true;
}

enum line_kind read_notation(const char *text, int size, struct formation *formation,
                             struct error *error) {
    // Pairs come first, so that "(1,3)" is one piece and "[1,3]" two columns.
    bool (*const items[])(struct reading *) = {take_pair, take_column, take_chess_square};
    for (int way = 0; way < 6; way++) {
        bool (*const item)(struct reading *) = items[way / 2];
        struct reading reading = {.at = text, .formation = formation, .least = HUGE_NUMBER};
        if (!read_list(&reading, item, way % 2) ||
            (way == 0 && formation->pieces == 1 && !strchr(text, '(')))
            continue;
        formation->notation = item == take_chess_square ? NOTATION_CHESS : NOTATION_FROM_1;
        if (!fit_to_board(&reading, item == take_column, size, error))
            return KIND_FAULTY;
        return item == take_column ? KIND_COLUMNS : KIND_SQUARES;
    }
    return KIND_UNKNOWN;
}

static bool take_bare_pair(struct reading *reading) {
    struct square square;
    if (!take_number(reading, &square.row) || !take_one_of(reading, ",") ||
        !take_number(reading, &square.column) || *reading->at == ',')
        return false;
    add_piece(reading->formation, square);
    return true;
}

bool read_typed_squares(const char *text, int size, struct formation *formation,
                        struct error *error) {
    bool (*const items[])(struct reading *) = {take_pair, take_bare_pair, take_chess_square};
    start_formation(formation, size);
    for (int way = 0; way < 6 && *text; way++) {
        struct reading reading = {.at = text, .formation = formation, .least = HUGE_NUMBER};
        if (!read_list(&reading, items[way / 2], way % 2))
            continue;
        if (reading.least == 0 || reading.greatest > size)
            return FAIL(error, EXIT_USAGE,
                        "'%s' names a square off the board, whose rows and columns are 1 to %d",
                        excerpt(text).text, size);
        formation->notation = way / 2 == 2 ? NOTATION_CHESS : NOTATION_FROM_1;
        return fit_to_board(&reading, false, size, error);
    }
    return !*text || FAIL(error, EXIT_USAGE,
                          "cannot read '%s' as squares like '(1,3) (9,12)' or 'c1 l9', or as @FILE",
                          excerpt(text).text);
}

// 2026-01-31, 31/01/2026 or 12:30.
static size_t date_length(const char *text) {
    const size_t length = strspn(text, "0123456789-/:.");
    size_t digits = 0;
    for (size_t i = 0; i < length; i++) {
        digits = is_digit(text[i]) ? digits + 1 : 0;
        if (digits == 4 || ((text[i] == '/' || text[i] == ':') && is_digit(text[i + 1])))
            return length;
    }
    return 0;
}

bool is_title(const char *text) {
    int words = 0, numbers = 0, in_a_row = 0, squares = 0;
    for (const char *at = text; *at;) {
        size_t letters = 0;
        while (is_letter(at[letters]))
            letters++;
        if (letters) {
            const bool drawing = strspn(at, "QqOoXx") >= letters;
            words += (letters > 1 && !drawing) || at[1 + strspn(at + 1, " ")] == '=';
            squares += letters == 1 && is_digit(at[1]) && (at == text || !is_digit(at[-1]));
            in_a_row = 0;
            at += letters;
        } else if (is_digit(*at) && date_length(at)) {
            at += date_length(at);
        } else if (is_digit(*at)) {
            const size_t digits = strspn(at, "0123456789");
            const bool in_pair = at > text && at[-1] == '(' && at[digits] == ',';
            if (++in_a_row == 3 || in_pair)
                return false;
            numbers++;
            at += digits;
        } else {
            at++;
        }
    }
    return words > 0 && numbers <= 2 * words && squares < 2;
}
