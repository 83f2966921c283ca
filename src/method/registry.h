// The list of methods.
#pragma once

#include "method/method.h"

// NULL past the last.
const struct method *method_at(int index);

// NULL if there is none.
const struct method *method_named(const char *name);

// NULL if none can answer the problem.
const struct method *fastest_method(const struct problem *problem);

// The largest N at which some method can answer a problem that is otherwise like this one. All the
// limits on the size of a count come from here.
int largest_countable(const struct problem *problem);

const struct counter *counter_of(const struct method *method, bool plain);
