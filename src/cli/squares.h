// The value of --given or --blocked: squares as typed, or @FILE.
#pragma once

#include "base/buffer.h"
#include "cli/options.h"

// Start with the first three fields, and free `file.buffer`. Each function does nothing if `value`
// is NULL.
struct squares {
    const char *value;
    bool blocked;
    enum numbering numbering;
    struct bytes file;      // in memory, since it is read twice and may be a pipe
    struct formation first; // of the squares that were read
    int declared;           // the size that the file gave, or zero
};

bool load_squares(struct squares *squares, struct error *error);

// Zero if it declares none. What is wrong with the file is left for read_squares to say.
int size_declared_by(struct squares *squares);

// Adds them to the set. They must fit the range's first board.
bool read_squares(struct squares *squares, struct range range, struct square_set *set,
                  const struct reporter *reporter, struct error *error);

// Says how many there were, the first few, and how they were taken to be numbered.
void echo_squares(const struct squares *squares, int count, const struct reporter *reporter);
