// Checks that a method counts correctly on a kernel, on this very CPU. A miscount is
// EXIT_DISAGREEMENT.
#pragma once

#include "plan/plan.h"

// On small boards, and on a case of the plan's own. It takes under a second.
bool check_before_work(const struct plan *plan, const struct kernel *kernel, struct error *error);

// On every kind of problem that the method can answer, by each of its plans.
bool check_method(const struct method *method, const struct kernel *kernel, struct error *error);
