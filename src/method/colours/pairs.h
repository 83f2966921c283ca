// Counts a case of superqueens, or its conflicts, by visiting pairs of placements.
#pragma once

#include "method/colours/case.h"

// Adds the case that has been started to the tally. False when memory is short.
bool pair_colour_placements(struct colours *colours, u128 *tally);
