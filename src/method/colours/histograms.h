// Counts a case of queens as a dot product of two histograms.
#pragma once

#include "method/colours/case.h"

// Adds the case that has been started to the tally. False when memory is short.
bool multiply_colour_histograms(struct colours *colours, u128 *tally);
