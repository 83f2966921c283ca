// A placement as someone wrote it down. It may break every rule.
#pragma once

#include "base/error.h"
#include "formation/placement.h"

enum notation { NOTATION_FROM_1, NOTATION_FROM_0, NOTATION_CHESS };

struct formation {
    int n;
    size_t pieces;
    // The first of them. If there are more, two of these share a row.
    struct square squares[MAX_N + 1];
    enum notation notation;
};

static inline void add_piece(struct formation *formation, struct square square) {
    if (formation->pieces <= MAX_N)
        formation->squares[formation->pieces] = square;
    formation->pieces++;
}

// Returns false to stop the reading, with the error set.
typedef bool formation_visitor(void *context, const struct formation *formation,
                               struct error *error);
