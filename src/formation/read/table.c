// Tables, whose header says which cells hold the placement: `row,col` a square on each line, and a
// series like `q1,q2,q3` or `,0,1,2` the columns, or a diagram's row. An index may come first.
#include "formation/read/grammar.h"

#define INDEXES "id|index|idx|no|nr|number|#|solution|sol|board|row|run|n|size|unnamed"
enum { MOST_CELLS = LARGEST_BOARD + 2, NO_ROW_YET = -2 };

static char delimiter_of(struct span line) {
    const char *delimiter = "\t;|, ";
    while (delimiter[1] && find_sign(line, (char[]){*delimiter, 0}) == line.count)
        delimiter++;
    return *delimiter;
}

// Returns the number of cells up to the last that is not empty. The rest of the array is empty.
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

// A heading's place in a series: q3 is the third of q, and c the third of the letters. Or -1,
// as for `(1,1)` and `Qa1`, which are squares.
static int place_of(struct span cell) {
    if (cell.count == 1 && is_one_letter(cell.at))
        return letter_of(cell.at);
    const int last = cell.count - 1 - is_sign(cell, cell.count - 1, CLOSERS);
    const bool numbered = is_kind(cell, last, NUMBER) || (is_kind(cell, last, CHESS) && !last);
    return numbered && !has_digit(slice(cell, 0, last)) ? cell.at[last].value : -1;
}

static int series_length(const struct span *cells) {
    int length = place_of(*cells) == 0 || place_of(*cells) == 1;
    while (length && place_of(cells[length]) == place_of(*cells) + length &&
           (!has_digit(*cells) || stem_of(cells[length]) == stem_of(*cells)))
        length++;
    return length;
}

// Even if the line is no header, the table gets its delimiter and the number of its headings.
bool read_header(struct span line, int size, struct table *table) {
    struct span cells[MOST_CELLS + 1];
    const char delimiter = delimiter_of(line);
    const int count = split(line, delimiter, cells);
    const bool spaced = delimiter == ' ', labelled = has_digit(*cells) || label_length(*cells, 0);
    const bool indexed = !cells->count || is_named(*cells, 0, labelled ? "unnamed" : INDEXES);
    int axis_cell[3] = {-1, -1, -1}, words = 0; // the cell that names each axis, and the wordy ones
    for (int i = 0; i < count; i++) {
        axis_cell[cells[i].count == 1 ? axis_named(cells[i]) : AXIS_NONE] = i;
        words += i && is_title(cells[i], 0) && !has_digit(cells[i]);
    }
    const int row = axis_cell[AXIS_ROW], column = axis_cell[AXIS_COLUMN];
    const int start = indexed || series_length(cells) < 2 ? 1 : 0;
    const int series = count < MOST_CELLS ? series_length(cells + start) : 0;
    *table = (struct table){delimiter, count, start, series, .last_index = NO_ROW_YET};
    table->pairs = series < 3 && MIN(row, column) >= 0 && (!spaced || abs(row - column) == 1);
    table->numeric = series > 1 && !stem_of(cells[start]);
    if (table->pairs) {
        table->column_first = column < row;
        table->start = MIN(row, column);
        table->width = 2;
    } else if (series < 2) { // an index and then any words, like `id,first,second`
        table->width = count - 1;
        return !spaced && indexed && words == count - 1 && words >= (cells->count ? 1 : 2);
    }
    table->further = count > table->start + table->width || table->start > 1;
    // `a1,a2` are squares too. So are `j1,j2` on a board with that file, unless they span it.
    const int files = series == size ? 8 : MAX(8, size);
    const bool chess = is_kind(*cells, 0, CHESS) && letter_of(cells->at) <= files;
    table->like_list = table->start == 0 && !table->further && (table->numeric || chess);
    // With a digit or a label before the series, as in `1,a1,a2,a3`, the line may be a row.
    const bool unmistakable = table->pairs || (!table->numeric && !spaced && series > 2);
    return (unmistakable && !(start && labelled)) || (!table->further && (indexed || start == 0));
}

// Whether the line is meant for the table. Gives its index, which may be empty, and the placement's
// cells `own`, which are empty if they do not match the header's.
bool is_row_of(const struct table *table, struct span line, struct span *index, struct span *own) {
    struct span cells[MOST_CELLS + 1];
    const int count = split(line, table->delimiter, cells);
    // The rows may have an index though the header has no cell for it. The first row shows that.
    const bool wider = table->last_index == NO_ROW_YET && count == table->width + 1;
    const int start = MAX(table->start, wider || table->last_index >= 0 ? 1 : 0);
    const int end = table->further ? table->headings : MIN(start + table->width, MOST_CELLS);
    const struct span last = cells[end - 1];
    const struct span rest = unpadded(after(line, (int)(cells[start].at - line.at)));
    const bool matches = count == end || (count < end && !is_kind(rest, 0, NUMBER)); // like `Q,,`
    *index = start > 0 ? cells[start - 1] : slice(line, 0, 0);
    *own = slice(cells[start], 0, matches ? (int)(last.at + last.count - cells[start].at) : 0);
    const bool spaced = table->delimiter == ' ';
    if (is_title(line, 0)) // `2,all` and `all,2` are bad rows, but `Solution 2` is a title.
        return spaced ? is_number(*cells) && matches : is_number(*cells) || is_number(last);
    const bool values = !rest.count || is_kind(line, 0, NUMBER) || is_kind(rest, 0, NUMBER) ||
                        is_sign(rest, 0, PIECE_SIGNS EMPTY_SIGNS);
    if (!values || delimiter_of(line) != table->delimiter)
        return false;
    if (table->after_gap || spaced)
        return matches && (start == 0 || index->count);
    return matches || (!table->further && (start > 0 || table->pairs));
}
