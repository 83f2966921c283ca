// Diagrams, a line at a time. A board is square, so its first row says when it ends; but it is held
// back until it is clear that no stray row follows.
#pragma once

#include "base/buffer.h"
#include "formation/read/row.h"
#include "formation/read/sink.h"

// Start with {.sink}, and the rest zero. End with buffer_free(&marks).
struct diagram {
    struct sink *sink;
    int rows; // so far, of up to two boards; zero between diagrams
    int cells, board_width;
    struct buffer marks;
    long line, line_of_mark[128];
    bool may_be_tiny; // a 1x1 board is no scrap here
    // Lines of dashes or bare separators are empty rows if the board draws empty squares so. Those
    // above a board are counted in, until it proves to have enough rows without them.
    char doubtful_mark;
    int doubtful_cells, doubtful_rows;
};

bool add_diagram_row(struct diagram *diagram, const struct diagram_row *row, long line,
                     struct error *error);

// At an empty line, which may stand between the rows.
bool pause_diagram(struct diagram *diagram, struct error *error);

// At anything else that is no row.
bool end_diagram(struct diagram *diagram, struct error *error);

static inline bool lacks_rows(const struct diagram *diagram) {
    return diagram->rows > 0 && diagram->rows != diagram->board_width;
}
