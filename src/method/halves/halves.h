// Shared by the two counters of the halves method.
#pragma once

#include "method/method.h"

// The columns of the bottom n / 2 rows in a case.
uint32_t halves_bottom_columns(int n, uint64_t index);

extern const struct counter halves_plain;
