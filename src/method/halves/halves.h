// Shared by the two counters of the halves method.
#pragma once

#include "method/method.h"

enum { HALVES_MAX_N = 32 }; // a row is a 32-bit mask

// The columns of the bottom n / 2 rows in a case of an empty board.
uint32_t halves_bottom_columns(int n, uint64_t index);

// An upper estimate of the halves in the longest top list and the longest bottom list together. On
// an odd board it includes the bottom list from before the middle row has a queen.
double halves_most_listed(const struct problem *problem);

// The method's `rehearsal`.
uint64_t halves_rehearsal(struct problem *problem, struct scheme scheme);

extern const struct method halves_method;
extern const struct counter halves_tuned, halves_plain;
