// Placements as text, numbered from 1. Each is the column of each of its n rows, or NO_PIECE. A
// failed write shows in the stream's error flag.
#pragma once

#include <stdio.h>

// "2 4 1 3". Every row must have a piece.
void print_columns(FILE *out, int n, const int *column);

// "(1,2), (2,4)"; or "()" if there is no piece.
void print_pairs(FILE *out, int n, const int *column);

// Diagrams of * and ., side by side.
void print_boards(FILE *out, int n, const int *const *boards, int count);

// How many diagrams fit side by side in so many characters; at least one.
int boards_abreast(int n, int width);
