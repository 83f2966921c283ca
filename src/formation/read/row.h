// One line of a diagram.
#pragma once

#include "base/lines.h"

// The cells of all the boards that stand abreast. A blank cell's mark is a space.
struct diagram_row {
    int cells;
    int board_width;
    bool spaced;   // its cells do not touch
    bool in_turn;  // not boards abreast but one row after another: [".Q..", "...Q"]
    bool in_doubt; // only dashes, or only separators, so it may be a rule or padding
    char mark[LONGEST_LINE + 2];
};

// False if the line is anything but cells, with perhaps a row number at either end. A line of ones
// is a row only if one is `expected`.
bool read_diagram_row(const char *text, bool expected, struct diagram_row *row);

// Whether the mark is one that diagrams use.
bool is_mark(char c);
