// The classes of a board's solutions under the square's symmetries.
//
// No solution of more than one piece is its own mirror image. So with T solutions, of which a half
// turn leaves P unchanged and a quarter turn R, the orbits of 2, 4 and 8 number R / 2, (P - R) / 4
// and (T - P) / 8.
#pragma once

#include "proof/result.h"

// Whether a figure takes the whole count, and whether it takes the symmetric search.
static inline bool needs_total(enum figure figure) { return figure <= FIGURE_OF_8; }
static inline bool needs_symmetric(enum figure figure) { return figure != FIGURE_TOTAL; }

// Works out every figure that the complete results allow; either may be NULL. Fails if they do not
// make whole orbits, or if a figure contradicts the published one.
bool find_classes(const struct result *total, const struct result *symmetric,
                  u128 figures[FIGURE_KINDS], struct error *error);
