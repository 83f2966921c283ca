// Numbers the subsets of a given size, so that nobody has to hold a list of them.
#pragma once

#include <stdint.h>

// For 0 <= n <= 60.
uint64_t binomial(int n, int k);

// The subsets of {0, ..., n - 1} with k members, in increasing order as masks. n <= 32.
uint32_t nth_subset(int n, int k, uint64_t index);
