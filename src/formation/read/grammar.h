// What the reader's files share. Unless a comment says otherwise, false means the error is set.
#pragma once

#include "base/lines.h"
#include "formation/read/reader.h"
#include "formation/read/tokens.h"

#include <stdlib.h>
#include <sys/param.h>

enum axis { AXIS_NONE, AXIS_ROW, AXIS_COLUMN };

// A square with its numbers as they are written. In a list of columns, its row is zero.
struct written {
    int row, column, gap; // `gap` is the width of what stands before it
    long line;
    bool chess;
    bool starts_part, alone; // in a batch; `alone` if it was the only square of its line
};

struct list {
    struct written *squares;
    int count;
    bool columns, bracketed, ends_in_comma, padded; // the last, if its first cell is empty
    char separator;
    struct span name;  // of its pairs, as in at(1,2)
    const char *doubt; // why its columns cannot be trusted, or NULL
};

// A line of a diagram, with the cells of all the boards abreast. A blank cell's mark is a space.
struct row {
    long line;
    int cells, width;
    bool spaced, faint; // its cells do not touch; it is all dashes or blanks, so it may be a rule
    char mark[LONGEST_LINE + 2];
};

struct table {
    char delimiter;          // a space for any blank
    int cells, first, count; // in the header; and those that hold the placement
    bool pairs, column_first, numeric;
    bool further;    // the header has a cell that is neither the placement's nor an index
    int rows, index; // so far, and the last one's index or -1
    bool after_gap;
};

struct reader {
    struct source source;
    struct line_reader lines;
    struct statement statements[2]; // the one in hand, and that of a header which waits
    struct error *error;
    int size;                    // the source's, or what the text has declared, or zero
    long size_line, board_line;  // of the last declaration and the last placement, or zero
    bool size_is_bare, is_scrap; // of those
    struct formation board;
    struct buffer room; // for a list's squares
    struct row row;
    struct span header; // that waits for the next line to show whether it heads anything
    struct table table;
    bool in_table, below_most; // below solve's `most 1`, a 1x1 board is no scrap
    int headings;              // the cells of the title above
    enum axis axis;            // that the last list's label named

    struct batch {
        struct bytes squares;
        struct list first; // of the lists that are held, for its style only
        unsigned label;
        int parts;
        bool bare, chess, open; // of two numbers a line; the last list ended in a comma
        bool growing, settled;  // the last part takes more squares; each list is known to be whole
    } batch;
    struct diagram {
        struct buffer marks;
        int rows, cells, width; // the rows so far, of up to two boards; zero between diagrams
        long line, line_of_mark[128];
        int faint_rows, faint_cells; // above it, which are its own unless it has enough without
        char faint_mark;
    } diagram;
};

// prose.c: titles, labels and sizes. A stem is a hash of the text without its digits.
enum axis axis_named(struct span span, int place);
bool has_name(struct span span, const char *names);
bool has_digit(struct span span);
bool names_coordinates(struct span span);
bool is_title(struct span span, int size);
int label_length(struct span span, int size);
const struct token *declared_size(struct span span);
unsigned stem_of(struct span span);

// list.c and table.c. These only say whether the span fits the rule, and so does read_row.
bool read_list(const struct reader *reader, struct span span, struct list *list);
bool read_header(struct span line, struct table *table);
bool cut_row(const struct table *table, struct span line, struct span *index, struct span *cells);

// diagram.c and batch.c add lines up. They pause at an empty line, and end at another kind of line.
bool read_row(struct reader *reader, struct span span);
bool add_row(struct reader *reader, const struct row *row);
bool pause_diagram(struct reader *reader);
bool end_diagram(struct reader *reader);
bool deliver_fen(struct reader *reader, const struct token *fen);
bool add_list(struct reader *reader, struct list *list, unsigned label);
bool pause_batch(struct reader *reader);
bool end_batch(struct reader *reader);

// board.c. A scrap is so small that it may be clutter, like `1`, `*`, `a1` or `2 4`. It counts as a
// placement only if the text holds no other, so it is kept until the end.
bool start_board(struct reader *reader, int n, bool scrap, long line);
void place(struct reader *reader, struct square square);
bool finish_board(struct reader *reader);
bool deliver_list(struct reader *reader, struct list list, bool scrap);
int board_size(const struct reader *reader, struct list list); // if unknown, the least that fits
struct short_text quote(struct span span);
PRINTF_LIKE(3) bool refuse(struct reader *reader, long line, const char *format, ...);
