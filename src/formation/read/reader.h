// Reads placements as people paste them, by the grammar in docs/formations.md. Each line is read
// whole, or is a title or header, or is refused with its number.
// tokens.c cuts a line into tokens. reader.c tries the forms on them, which are in prose.c, list.c,
// table.c and diagram.c. batch.c adds lists up to placements, and board.c hands those out.
#pragma once

#include "formation/marks.h"

#include <stdio.h>

struct source {
    FILE *file;               // or NULL, to read `typed`: one list of squares, from 1 by default
    const char *name, *typed; // the file's name is for messages
    int size;                 // of the board, or zero if the text is to say
    enum numbering numbering;
    struct square_set *marks;        // if not NULL, the text is given or blocked squares, put here
    bool blocked;                    // the squares are blocked ones, not pieces
    int *declared;                   // if not NULL, it gets any size that the text declares
    const struct reporter *reporter; // is warned of what is passed over
    formation_visitor *visit;        // gets each placement in turn, with the context
    void *context;
};

bool read_formations(struct source source, struct error *error);
