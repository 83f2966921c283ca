// Reads placements as people paste them. docs/commands.md lists the forms.
#pragma once

#include "formation/formation.h"

#include <stdio.h>

// Visits each placement in turn. `size` is the board's, or zero if each placement is to say. What
// is ambiguous or unreadable is an error with its line number, and so is a file with no placement.
bool read_formations(FILE *file, const char *name, int size, formation_visitor *visit,
                     void *context, struct error *error);

// Squares as they are typed for an option: "(1,3) (9,12)", "1,3 9,12" or "c1 l9", numbered from 1.
bool read_typed_squares(const char *text, int size, struct formation *formation,
                        struct error *error);
