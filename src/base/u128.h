// Counts are 128 bits wide from the kernels to the output.
#pragma once

#include <stdbool.h>
#include <stddef.h>

__extension__ typedef unsigned __int128 u128;

struct decimal {
    char digits[40];
};

// Returned by value, so that it can stand in a printf argument: decimal(x).digits.
struct decimal decimal(u128 value);

// Reads the digits at `*cursor` and moves past them. False if there are none, or too many.
bool scan_decimal(const char **cursor, u128 *value);
