// Tables, whose header says which cells hold the placement: `row,col` names a square on each line,
// and a series like `q1,q2,q3` or `,0,1,2` the columns, or a diagram's row. An index may come
// first.
#include "formation/read/grammar.h"

enum { MOST_CELLS = LARGEST_BOARD + 2 };

static char delimiter_of(struct span line) {
    const char *delimiter = "\t;|, ";
    while (delimiter[1] && find_sign(line, (char[]){*delimiter, 0}) == line.count)
        delimiter++;
    return *delimiter;
}

// Gives the number of cells, not counting empty ones at the end. The others follow them, empty.
static int split(struct span line, char delimiter, struct span cells[MOST_CELLS + 1]) {
    take_sign(&line, "|");
    int filled = 0, count = 0;
    for (int length; line.count && count < MOST_CELLS;
         line = after(line, length + is_sign(line, length, SEPARATORS))) {
        length = delimiter == ' ' ? 1 : find_sign(line, (char[]){delimiter, 0});
        while (delimiter == ' ' && length < line.count && !line.at[length].gap)
            length++;
        cells[count++] = slice(line, 0, length);
        filled = length ? count : filled;
    }
    while (count <= MOST_CELLS)
        cells[count++] = line;
    return filled;
}

// A heading's place in a series: q3 is the third of q, and c the third of the letters. Or -1.
static int place_of(struct span cell) {
    if (cell.count == 1 && cell.at->length == 1 && isalpha((unsigned char)*cell.at->text))
        return tolower((unsigned char)*cell.at->text) - 'a' + 1;
    const int last = cell.count - 1 - is_sign(cell, cell.count - 1, CLOSERS);
    return is_kind(cell, last, NUMBER) || is_kind(cell, last, CHESS) ? cell.at[last].value : -1;
}

static int series_length(const struct span *cells) {
    int length = place_of(*cells) == 0 || place_of(*cells) == 1;
    while (length && place_of(cells[length]) == place_of(*cells) + length &&
           (!has_digit(*cells) || stem_of(cells[length]) == stem_of(*cells)))
        length++;
    return length;
}

// False if the line cannot be a header. Even then the table has its delimiter and its cells.
bool read_header(struct span line, struct table *table) {
    struct span cells[MOST_CELLS + 1];
    *table = (struct table){.delimiter = delimiter_of(line), .index = -1};
    const int count = table->cells = split(line, table->delimiter, cells);
    const bool spaced = table->delimiter == ' ';
    const bool index =
        !cells->count ||
        is_named(*cells, 0,
                 "id|index|idx|no|nr|number|#|solution|sol|board|row|run|n|size|unnamed");
    int axis_cell[3] = {-1, -1, -1}, words = 0;
    for (int i = 0; i < count; i++) {
        axis_cell[cells[i].count == 1 ? axis_named(cells[i], 0) : AXIS_NONE] = i;
        words += i && is_title(cells[i], 0) && !has_digit(cells[i]);
    }
    const int row = axis_cell[AXIS_ROW], column = axis_cell[AXIS_COLUMN];
    table->first = index || series_length(cells) < 2;
    table->count = count < MOST_CELLS ? series_length(cells + table->first) : 0;
    table->pairs = table->count < 3 && MIN(row, column) >= 0 && (!spaced || abs(row - column) == 1);
    table->numeric = table->count > 1 && !stem_of(cells[table->first]);
    table->column_first = column < row;
    if (table->pairs) {
        table->first = MIN(row, column);
        table->count = 2;
    } else if (table->count < 2) { // an index, and any words after it
        table->count = count - 1;
        return !spaced && index && words == count - 1 && words > !cells->count;
    }
    table->further = count > table->first + table->count || table->first > 1;
    const bool surely = table->pairs || (!table->numeric && !spaced && table->count > 2);
    return surely || (!table->further && (index || !table->first));
}

// False if the line is not meant for the table. If it is, but has other cells than the header, the
// cells come back empty.
bool cut_row(const struct table *table, struct span line, struct span *index, struct span *own) {
    struct span cells[MOST_CELLS + 1];
    const int count = split(line, table->delimiter, cells);
    const bool unheaded = table->rows ? table->index >= 0 : count == table->count + 1;
    const int first = table->first ? table->first : unheaded,
              end = MIN(first + table->count, MOST_CELLS);
    const struct span last = cells[end - 1],
                      start = unpadded(after(line, (int)(cells[first].at - line.at)));
    const bool fits = count == end || (count < end && !is_kind(start, 0, NUMBER));
    *index = first ? cells[first - 1] : slice(line, 0, 0);
    *own = (struct span){cells[first].at, fits ? (int)(last.at + last.count - cells[first].at) : 0};
    if (table->further || delimiter_of(line) != table->delimiter ||
        (is_title(line, 0) && table->rows))
        return table->further && count == table->cells && !is_title(line, 0);
    const bool values = !start.count || is_kind(line, 0, NUMBER) || is_kind(start, 0, NUMBER) ||
                        is_sign(start, 0, PIECE_MARKS EMPTY_MARKS);
    if (table->after_gap || table->delimiter == ' ')
        return values && fits && (!first || index->count);
    return values && (fits || first || table->pairs);
}
