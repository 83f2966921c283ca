// The backtracking method, which docs/methods/backtrack.md explains. cases.c says what each case
// holds, and is frozen. tuned.c and plain.c count the placements below a case's openings.
#pragma once

#include "method/method.h"

extern const struct method backtrack_method;
extern const struct counter backtrack_tuned, backtrack_plain;
