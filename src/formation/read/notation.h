// Placements that are written on one line: columns, pairs, chess squares, or FEN.
#pragma once

#include "formation/formation.h"

// A line's numbers, as they are written.
struct list {
    struct formation formation;
    bool columns;   // each square's row is its place in the list
    bool bracketed; // as a whole
    char separator;
    uint64_t style;    // the same for lists that could go on from each other
    const char *doubt; // why the columns cannot be trusted, or NULL
    bool padded;       // its first cell is empty
};

// False if the line is no such list.
bool read_list(const char *text, struct list *list);

// The side of the smallest board that holds the numbers as they are written.
int size_needed(const struct formation *written, bool columns);

// Numbers the squares from 0, and sets the size: `size`, or if that is zero the least that fits.
bool fit_to_board(struct formation *written, bool columns, int size, struct error *error);

// False if the line is not FEN with only queens in it. The first rank is the highest.
bool read_fen(const char *text, struct formation *formation);

// Squares as they are typed for an option: "(1,3) (9,12)", "1,3 9,12" or "c1 l9", numbered from 1.
bool read_typed_squares(const char *text, int size, struct formation *formation,
                        struct error *error);
