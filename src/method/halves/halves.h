// Shared by the two counters of the halves method.
#pragma once

#include "method/method.h"

enum { HALVES_MAX_N = 32 }; // a row is a 32-bit mask

// The columns of the bottom n / 2 rows in a case.
uint32_t halves_bottom_columns(int n, uint64_t index);

// The method's `rehearsal`.
uint64_t halves_rehearsal(struct problem *problem, struct scheme scheme);

extern const struct method halves_method;
extern const struct counter halves_tuned, halves_plain;
