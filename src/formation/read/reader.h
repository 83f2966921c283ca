// Reads placements as people paste them. docs/formations.md lists the forms.
#pragma once

#include "formation/formation.h"

#include <stdio.h>

struct source {
    FILE *file;
    const char *name; // for messages
    int size;         // of the board, or zero if each placement is to say
    bool just_one;    // lists of squares add up to one set, on however many lines
};

// Visits each placement in turn. What is ambiguous or unreadable is an error with its line number,
// and so is a file with no placement.
bool read_formations(struct source source, formation_visitor *visit, void *context,
                     struct error *error);
