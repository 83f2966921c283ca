// Placements that are written on one line: columns, pairs, or chess squares.
#pragma once

#include "formation/formation.h"

enum line_kind {
    KIND_UNKNOWN, // none of the three
    KIND_FAULTY,  // one of them, but ambiguous or off the board; the error says why
    KIND_COLUMNS,
    KIND_SQUARES,
};

// `size` is the board's, or zero if the line is to say.
enum line_kind read_notation(const char *text, int size, struct formation *formation,
                             struct error *error);

// Whether a line that is no placement reads as words, and not as a placement with a slip in it.
bool is_title(const char *text);
