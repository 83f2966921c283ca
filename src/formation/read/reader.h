// Reads placements as people paste them. docs/commands.md lists the forms.
#pragma once

#include "formation/read/formation.h"

#include <stdio.h>

// Visits each placement in turn. `size` is the board's, or zero if each placement is to say. What
// is ambiguous or unreadable is an error with its line number, and so is a file with no placement.
bool read_formations(FILE *file, const char *name, int size, formation_visitor *visit,
                     void *context, struct error *error);
