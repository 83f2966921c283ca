// Where the placements go once they are understood.
#pragma once

#include "formation/formation.h"

// Start with the first four fields, and the rest zero.
struct sink {
    int size;      // of the board, or zero if each placement is to say
    bool just_one; // the whole text is one set of squares, on however many lines
    formation_visitor *visit;
    void *context;
    long blamed_line; // for an error, if it is not the line in hand
    bool found_any;
    struct formation scrap;
    long scrap_line;
};

bool deliver(struct sink *sink, const struct formation *formation, long line, struct error *error);

// A scrap is so small that it is more likely clutter or a fragment: `1`, `*`, `a1`, `2 4`. It
// counts as a placement only if the text holds no other.
bool deliver_scrap(struct sink *sink, const struct formation *formation, long line,
                   struct error *error);

// At the end of the text.
bool close_sink(struct sink *sink, struct error *error);

#define REFUSE_LINE(sink, line, error, ...)                                                        \
    ((sink)->blamed_line = (line), FAIL(error, EXIT_USAGE, __VA_ARGS__))
