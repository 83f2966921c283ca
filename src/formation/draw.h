// Placements as text, numbered from 1. A failed write shows in the stream's error flag.
#pragma once

#include "formation/placement.h"

#include <stdio.h>

// "2 4 1 3". Every row must have a piece.
void print_columns(FILE *out, const struct placement *placement);

// "(1,2), (2,4)"; or "()" if there is no piece.
void print_pairs(FILE *out, const struct placement *placement);

// Diagrams of * and ., side by side.
void print_boards(FILE *out, const struct placement *placements, int count);

// How many diagrams fit side by side in so many characters; at least one.
int boards_abreast(int n, int width);
