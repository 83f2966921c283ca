// The sieve, which docs/methods/sieve.md explains. cases.c says what each case holds, and is
// frozen. tuned.c and loops/list_tops.c list a case's tops, and loops/sift.c tries its bottoms on
// them.
#pragma once

#include "method/method.h"

extern const struct method sieve_method;
extern const struct counter sieve_tuned, sieve_plain;
