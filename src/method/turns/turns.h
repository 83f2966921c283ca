// The turns method counts the solutions that a turn or a shift of the board leaves unchanged.
// docs/methods/turns.md explains it.
#pragma once

#include "method/method.h"

extern const struct method turns_method;
extern const struct counter turns_tuned, turns_plain;
