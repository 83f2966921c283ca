// The classes of a board's solutions under the square's symmetries.
//
// No solution of more than one piece is its own mirror image. So with T solutions, of which a half
// turn leaves P unchanged and a quarter turn R, the orbits of 2, 4 and 8 number R / 2, (P - R) / 4
// and (T - P) / 8.
#pragma once

#include "proof/result.h"

enum { TOTAL, FUNDAMENTAL, OF_8, OF_4, OF_2, FIGURES };

// From two complete results. Fails if they do not make whole orbits.
bool find_classes(const struct result *total, const struct result *symmetric, u128 figures[FIGURES],
                  struct error *error);
