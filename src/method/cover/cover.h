// The cover method, which docs/methods/cover.md explains.
//
//   plan/          says what each case holds. It is frozen, and includes nothing from the rest.
//                  Both counters open their cases with it.
//   plain.c        counts the solutions below an opening, simply
//   tuned.c        counts them fast, with least_image.c, end_game.c and loops/. These four may be
//                  tuned freely: they cannot change which solutions a case holds.
#pragma once

#include "method/method.h"

extern const struct method cover_method;
extern const struct counter cover_tuned, cover_plain;
