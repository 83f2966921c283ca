// A sheet of boards as SVG, written as the boards come. A failed write shows in the stream's error
// flag.
#pragma once

#include "formation/marks.h"

#include <stdio.h>

enum overlay {
    OVERLAY_NONE,
    OVERLAY_CONFLICTS, // the pairs that would share a diagonal on the torus
    OVERLAY_ATTACKS,   // the pairs that attack each other
    OVERLAY_ZONE,      // the squares that the first piece attacks
};

struct picture {
    const struct problem *board;
    const struct formation *formation;
    enum overlay overlay;
    const char *caption; // the program's own words, which need no escaping; NULL for its number
};

// Start with {.out, .title, .marks}, and the rest zero.
struct sheet {
    FILE *out;
    struct phrase title;               // needs no escaping either
    const struct marks *marks;         // drawn on every board; or NULL
    uint64_t boards;                   // drawn so far
    uint64_t x, y, width, height;      // in pixels: the next board's place, and the extent so far
    bool has_board[LARGEST_BOARD + 1]; // by size: whether its shape is defined
    // The sheet's size goes in its first line, so boards are held back to learn it. A longer sheet
    // states its height in a style rule at its end.
    FILE *held;
    char *held_text;
    size_t held_length;
    bool streaming;
};

// Both fail only when memory is short.
bool sheet_add(struct sheet *sheet, struct picture picture, struct error *error);
bool sheet_finish(struct sheet *sheet, struct error *error);

// In place of sheet_finish, after a failure: what is held back is never written.
void sheet_abandon(struct sheet *sheet);
