#include "formation/read/table.h"

#include "formation/read/row.h"
#include "formation/read/words.h"

#include <ctype.h>
#include <stdlib.h>

#define INDEX_NAMES "|id|index|idx|no|no.|nr|number|#|solution|sol|board|row|run|n|size|Unnamed: 0"

struct cell {
    const char *text;
    size_t length;
};

struct cells {
    const char *at, *end; // `at` is NULL after the last
    char delimiter;
};

static struct cells cells_of(const char *text, char delimiter) {
    struct cells cells = {text, text + strlen(text), delimiter};
    if (delimiter == '|' && *text == '|' && cells.end - text > 1 && cells.end[-1] == '|')
        cells = (struct cells){text + 1, cells.end - 1, delimiter};
    return cells;
}

static bool next_cell(struct cells *cells, struct cell *cell) {
    if (!cells->at)
        return false;
    const char *start = cells->at + strspn(cells->at, " ");
    const char *end = memchr(start, cells->delimiter, (size_t)(cells->end - start));
    cells->at = end ? end + 1 : NULL;
    for (end = end ? end : cells->end; end > start && end[-1] == ' ';)
        end--;
    *cell = (struct cell){start, (size_t)(end - start)};
    return true;
}

static bool is_number(struct cell cell) {
    return is_digit(*cell.text) && cell.length && strspn(cell.text, DIGITS ".") >= cell.length;
}

// A cell as a member of a series: "q3" is the third of "q", and "c" the third of the letters.
struct term {
    uint64_t stem;
    long place; // -1 if it has none
};

static struct term term_of(struct cell cell) {
    struct term term = {0, -1};
    if (cell.length == 1 && isalpha((unsigned char)*cell.text))
        return (struct term){1, tolower((unsigned char)*cell.text) - 'a' + 1};
    for (size_t i = 0; i < cell.length; i++)
        if (!is_digit(cell.text[i]))
            term.stem = term.stem * 257 + (unsigned char)cell.text[i];
        else if (i == 0 || !is_digit(cell.text[i - 1]))
            term.place = term.place == -1 ? strtol(cell.text + i, NULL, 10) : -2;
    term.place = term.place < 0 || term.place > LONGEST_LINE ? -1 : term.place;
    return term;
}

// Finds the series and the named cells. False if another cell holds more than a word or two.
static bool survey(const char *text, struct table *table, struct term *series, int *named) {
    struct cells cells = cells_of(text, table->delimiter);
    bool wordy = true;
    for (struct cell cell; next_cell(&cells, &cell); table->cells++) {
        const struct term term = term_of(cell);
        const enum axis axis = axis_named(cell.text, cell.length);
        if (axis)
            *(axis == AXIS_ROW ? &table->row_cell : &table->column_cell) = table->cells;
        *named += cell.length > 0;
        if (table->cells == 0 && is_among(cell.text, cell.length, INDEX_NAMES)) {
            table->has_index = true;
        } else if (table->count == 0 && (term.place == 0 || term.place == 1)) {
            *series = term;
            table->first = table->cells;
            table->count = 1;
        } else if (table->first + table->count == table->cells && term.stem == series->stem &&
                   term.place == series->place + table->count) {
            table->count++;
        } else {
            wordy &= strcspn(cell.text, DIGITS ":=[*") >= cell.length;
        }
    }
    return wordy;
}

static char delimiter_of(const char *text) {
    const char *delimiter = "\t;|, ";
    while (delimiter[1] && !strchr(text, *delimiter))
        delimiter++;
    return *delimiter;
}

int count_unknown_headings(const char *title) {
    struct cells cells = cells_of(title, delimiter_of(title));
    int count = 0;
    for (struct cell cell; cells.delimiter != ' ' && next_cell(&cells, &cell); count++)
        if (count == 0 && is_among(cell.text, cell.length, "first|one"))
            return 0;
    return count;
}

bool read_header(const char *text, struct table *table) {
    const char delimiter = delimiter_of(text);
    *table = (struct table){.delimiter = delimiter, .row_cell = -1, .column_cell = -1};
    struct term series = {0, -1};
    int named = 0;
    if (!survey(text, table, &series, &named))
        return false;
    const bool spaced = table->delimiter == ' ', alone = named == table->count;
    if (table->count > 1) {
        const bool chess_file =
            series.stem < 128 && is_one_of((char)series.stem, "abcdefghABCDEFGH");
        table->numeric = series.stem == 0;
        table->from_0 = series.place == 0;
        table->like_placement = alone && (chess_file || (table->numeric && table->first == 0));
        const bool indexed = table->has_index && table->first == 1 && named == table->count + 1;
        return alone || indexed || (!table->numeric && !spaced && table->count > 2);
    }
    const bool numbered = table->count == 1 && series.stem != 1;
    table->count = 0;
    if (numbered || (table->row_cell >= 0 && table->column_cell >= 0))
        return !numbered && (!spaced || table->cells <= 3);
    table->first = 1;
    table->count = table->cells - 1;
    return !spaced && table->has_index && table->count > 0 && named >= table->count &&
           (named > 1 || *text == delimiter);
}

// Whether the numbers in the first cell are what an index has. Pairs that share one may belong
// together or not, and after an empty line it may be no index at all.
static bool follows_index(struct table *table, struct cell cell) {
    const long index = is_number(cell) ? strtol(cell.text, NULL, 10) : -1, last = table->index;
    table->index = index;
    if (table->rows == 0 || (last < 0 && index < 0))
        return true;
    return last >= 0 && (table->count && !table->after_gap ? index >= 0 : index - 1 == last);
}

static enum table_fit refuse(const char *cause, struct error *error) {
    set_error(error, EXIT_USAGE, "%s; keep only the cells that hold the placement", cause);
    return TABLE_FAULT;
}

enum table_fit read_table_row(struct table *table, const char *text, char out[LONGEST_LINE + 4],
                              struct error *error) {
    struct cells cells = cells_of(text, table->delimiter);
    struct cell cell, first = {"", 0}, pair[2] = {first, first};
    int count = 0;
    for (struct cells all = cells; next_cell(&all, &cell); count++)
        first = count ? first : cell;
    const int shift = count - table->cells; // some tables give their index no heading
    const bool indexed =
        shift == 1 || (table->count ? table->first > 0 : table->row_cell && table->column_cell);
    if (shift != 0 && (shift != 1 || !is_number(first) || (table->count && table->first > 0)))
        return indexed && count > 1 && is_number(first) && table->delimiter != ' ' &&
                       !table->after_gap
                   ? refuse("this line's cells do not match the header's", error)
                   : TABLE_ENDS;
    if (table->after_gap && indexed && !first.length && table->index >= 0)
        return TABLE_ENDS; // the next table's header
    bool stray_number = false;
    char *to = out;
    for (int at = -shift; next_cell(&cells, &cell); at++) {
        const bool in_pair = !table->count && (at == table->row_cell || at == table->column_cell);
        if (in_pair && at >= 0) {
            pair[at == table->column_cell] = cell;
        } else if (at >= table->first && at < table->first + table->count) {
            if (cell.length && !is_number(cell) && (cell.length > 1 || !is_mark(*cell.text)))
                return TABLE_ENDS;
            *(char *)mempcpy(to, cell.text, cell.length) = ',';
            to += cell.length + 1;
        } else {
            stray_number |= !table->count && at > -shift && is_number(cell);
        }
    }
    if (table->count)
        to[-1] = '\0';
    else if (is_number(pair[0]) || is_number(pair[1]))
        (void)snprintf(out, LONGEST_LINE + 4, "(%.*s,%.*s)", (int)pair[0].length, pair[0].text,
                       (int)pair[1].length, pair[1].text);
    else
        return TABLE_ENDS;
    if (stray_number || (indexed && !follows_index(table, first)))
        return refuse("a cell beside the placement's is no index that counts up", error);
    if (table->numeric && !first.length && table->first > 0)
        return refuse("the line above may be a header, or a placement", error);
    table->rows++;
    table->after_gap = false;
    table->has_index = indexed;
    return TABLE_ROW;
}
