// What the reader's files share. Marks are given or blocked squares; a diagram is drawn in signs.
#pragma once

#include "base/lines.h"
#include "formation/read/reader.h"
#include "formation/read/tokens.h"

#define ROWS "row|rows|rank|r|i|y"
#define COLUMNS "col|cols|column|columns|file|c|j|x"
enum axis { AXIS_NONE, AXIS_ROW, AXIS_COLUMN };
static inline enum axis axis_named(struct span span) { // anywhere in it; the row, if it names both
    return has_name(span, ROWS) ? AXIS_ROW : has_name(span, COLUMNS) ? AXIS_COLUMN : AXIS_NONE;
}

// A square with its numbers as they are written. In a list of columns, its row is zero.
struct written {
    int row, column, gap; // `gap` is the width of what stands before it
    long line;
    bool chess;
    bool starts_part, single; // in a batch; `single` if it was added as a line of one square
};

struct list {
    struct written *squares;
    int count;
    bool columns, two_numbers; // `2 4 1 3`, not squares; `2 4`, which is held as one square
    bool bracketed, ends_in_comma, first_cell_empty;
    char separator;
    struct span name;  // of its pairs, as in at(1,2)
    unsigned family;   // a hash of its label, its name and being in a table; zero for none of them
    const char *doubt; // why its columns cannot be trusted, or NULL
};

// A line of a diagram, with the cells of all the boards abreast. `width` is one board's.
struct drawn_row {
    long line;
    int cells, width;
    bool spaced, faint; // its cells do not touch; it is all dashes or blanks, so it may be a rule
    char sign[LONGEST_LINE + 2]; // of each cell, as a string; a space for a blank one
};

struct table {
    char delimiter;             // a space for any gap
    int headings, start, width; // the placement is in `width` cells, from number `start` on
    bool pairs, column_first;   // the header is like `row,col`; like `col,row`
    bool numeric, like_list;    // its series is like `0,1,2`; it is a list too, like `a1,a2,a3`
    bool further;               // it has a cell that is neither the placement's nor an index
    int last_index;             // -1 if the last row had none, and less before the first row
    bool after_gap;             // an empty line came after the last row
};

struct reader {
    struct source source;
    struct line_reader lines;
    struct statement statements[2]; // the one in hand, and that of a header which waits
    struct error *error;
    int size;                   // the source's, or what the text has declared, or zero
    long size_line, board_line; // of the last declaration and the last placement, or zero
    bool is_scrap;              // that placement is a scrap
    struct formation board;
    struct buffer room; // for the squares of the list in hand
    struct drawn_row row;
    struct span header; // that waits for the next line to show whether it heads anything
    struct table table;
    bool in_table, below_most; // below solve's `most 1`, a 1x1 board is no scrap
    int title_cells;           // of the title above, which may be a header of unknown words
    enum axis axis;            // that the last list's label named
    bool column_first;         // a label or title like `col,row` has come, and heads no table

    struct batch {
        struct list held; // the squares of all its parts, with the style of the first
        struct bytes room;
        int parts;
        bool growing, ends_in_comma; // the last part may take more squares; it promised more
        bool settled;                // lists of this style have proved whole, so none is held
    } batch;
    struct diagram {
        struct buffer signs;
        int rows, cells, width;       // the rows so far, of up to two boards; zero between diagrams
        long line, line_of_sign[128]; // where it starts, and where each sign is first seen
        int faint_rows, faint_cells;  // of the faint rows just above it: see add_rule
        char faint_sign;
    } diagram;
};

// prose.c. These only look at the tokens. A `size` is the board's, or zero if that is unknown.
bool has_digit(struct span span);
bool names_coordinates(struct span span);
bool holds_data(struct span span, int size);
bool is_title(struct span span, int size);
int label_length(struct span span, int size);
const struct token *declared_size(struct span span);
unsigned stem_of(struct span span); // a hash of the text without its digits; zero if all digits

// These say whether the span has a form, and set no error. They write their result even if not.
bool read_list(struct reader *reader, struct span span, struct list *list); // and reader->room
bool read_row(struct reader *reader, struct span span);                     // into reader->row
bool read_header(struct span line, int size, struct table *table);
bool is_row_of(const struct table *table, struct span line, struct span *index, struct span *own);

// From here on, false means that the error is set. diagram.c and batch.c add lines up to
// placements. An empty line pauses them, which delivers what is complete; other lines end them.
bool add_row(struct reader *reader, const struct drawn_row *row);
bool pause_diagram(struct reader *reader);
bool end_diagram(struct reader *reader);
bool deliver_fen(struct reader *reader, const struct token *fen);
bool add_list(struct reader *reader, struct list list);
bool pause_batch(struct reader *reader);
bool end_batch(struct reader *reader);

// board.c. A scrap is so small that it may be clutter, like `1`, `*`, `a1` or `2 4`. It counts as a
// placement only if the text holds no other, so it is kept until the end.
bool start_board(struct reader *reader, int n, bool scrap, long line);
void place(struct reader *reader, struct square square);
bool finish_board(struct reader *reader); // hands it to the visitor
bool deliver_list(struct reader *reader, struct list list, bool scrap);
int board_size(const struct reader *reader, struct list list); // if unknown, the least that fits
struct short_text quote(struct span span);
bool locate(struct reader *reader, long line); // adds the file and line to the error, and fails
#define REFUSE(r, line, ...) (set_error((r)->error, EXIT_USAGE, __VA_ARGS__), locate(r, line))
