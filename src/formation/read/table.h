// Tables, whose header says which cells hold the placement: "row,col" names a square on each line,
// and a series like "q1,q2,q3" or ",0,1,2" the columns, or a diagram's row. The rest is an index.
#pragma once

#include "base/error.h"
#include "base/lines.h"

struct table {
    char delimiter; // a space for any white space
    int cells;
    int first, count; // the series; none for pairs
    int row_cell, column_cell;
    bool like_placement; // the header could be read as one: 1 2 3 4, or a1 a2 a3 a4
    bool numeric, from_0, has_index;
    long rows, index; // so far, and the number in the last one's first cell, or -1
    bool after_gap;
};

// False if the line cannot be a header.
bool read_header(const char *text, struct table *table);

// The cells of a title that may be a header with an index first, or zero.
int count_unknown_headings(const char *title);

enum table_fit { TABLE_ROW, TABLE_ENDS, TABLE_FAULT };

// Writes a row's own cells into `out`, in a form that needs no header.
enum table_fit read_table_row(struct table *table, const char *text, char out[LONGEST_LINE + 4],
                              struct error *error);
