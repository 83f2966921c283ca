// Checks that a method counts correctly on a kernel, on this very CPU. A miscount is
// EXIT_DISAGREEMENT.
#pragma once

#include "plan/plan.h"

// Checks the plan's method on small boards, and on the method's rehearsal. It takes under a second.
bool check_before_work(const struct plan *plan, const struct kernel *kernel, struct error *error);

// Checks a method on every kind of problem that it can answer, by each of its plans.
bool check_method(const struct method *method, const struct kernel *kernel, struct error *error);
