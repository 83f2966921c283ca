// Decides where one placement ends and the next begins, among lists on neighbouring lines.
//
// A list is a placement, but lines of one square each add up to one. Such parts are held back for
// as long as they could be a single placement that was broken over lines, which is refused.
#pragma once

#include "formation/read/notation.h"
#include "formation/read/sink.h"

struct part {
    int first, pieces; // among the squares that are held
    long line;
    bool lone;  // it came a square to a line
    bool plain; // with no label or header
};

// Start with {.sink}, and the rest zero.
struct fragments {
    struct sink *sink;
    struct formation held; // as written
    struct part parts[LARGEST_BOARD + 2];
    int part_count;
    uint64_t style;
    bool columns;
    bool bare_pairs; // lines of two numbers, which are columns if there is only one
    char separator;
    bool growing; // the last part takes more lone squares
    bool settled; // the paragraph has shown that each of its lines is a placement
};

// `label` is zero if there is none, and else the same for labels that differ only in their numbers.
bool add_list(struct fragments *fragments, struct list *list, uint64_t label, long line,
              struct error *error);

// At an empty line.
bool pause_lists(struct fragments *fragments, struct error *error);

// At anything else that is no list.
bool end_lists(struct fragments *fragments, struct error *error);

// Before an error is reported: delivers what is held, if that is a whole placement.
void salvage_lists(struct fragments *fragments);
