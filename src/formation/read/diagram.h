// Diagrams, a line at a time. A board is square, so its first row says when it ends.
#pragma once

#include "base/lines.h"
#include "formation/formation.h"

// One line's cells, from all the boards that stand abreast.
struct diagram_row {
    int cells;
    int board_width;
    bool spaced;                // its cells do not touch
    bool has_dash, only_dashes; // such a line may be a rule
    bool piece[LONGEST_LINE];
};

// False if the line is anything but cells, with perhaps a row number at either end.
bool read_diagram_row(const char *text, struct diagram_row *row);

// A line that only rules off: dashes, equals signs, corners.
bool is_rule(const char *text);

// Start from zero.
struct diagram {
    int rows; // so far; zero between diagrams
    int cells, board_width;
    bool dash_is_empty;
    bool piece[MAX_N][LONGEST_LINE];
};

// Visits each board once its last row is in. `size` is what it must be, or zero.
bool add_diagram_row(struct diagram *diagram, const struct diagram_row *row, int size,
                     formation_visitor *visit, void *context, struct error *error);
