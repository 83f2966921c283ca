// The list of methods.
#pragma once

#include "method/method.h"

// NULL past the last.
const struct method *method_at(int index);

// NULL if there is none.
const struct method *method_named(const char *name);

// NULL if none can answer the problem.
const struct method *fastest_method(const struct problem *problem);

const struct counter *counter_of(const struct method *method, bool plain);
