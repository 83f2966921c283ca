// Checks that a method counts correctly on a kernel, on this very CPU.
#pragma once

#include "base/error.h"
#include "method/method.h"

// A miscount is EXIT_DISAGREEMENT.

// Counts a whole problem, and holds it against the published count.
bool check_whole_count(const struct problem *problem, const struct method *method,
                       const struct kernel *kernel, struct error *error);

// Holds the first few nonempty cases against the method's plain counter.
bool check_cases(const struct problem *problem, const struct method *method,
                 const struct kernel *kernel, int cases, struct error *error);

// Both, on boards that take the same paths as the problem's. It takes some milliseconds.
bool check_before_work(const struct problem *problem, const struct method *method,
                       const struct kernel *kernel, struct error *error);
