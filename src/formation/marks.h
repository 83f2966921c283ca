// The rules for a problem's given and blocked squares.
#pragma once

#include "formation/formation.h"

// Refuses a square that is both, given pieces that attack each other, and more of them than are to
// be placed. The squares must be on the board. Messages name given pieces in that notation.
bool check_marks(const struct problem *problem, enum notation notation, struct error *error);

// Adds the squares to a problem's given or blocked ones. They must be on its board.
bool mark_rows(const struct formation *squares, uint64_t rows[MAX_N], struct error *error);
