// The classes of a board's solutions under its symmetries, from the number T of all of them, the
// number H that a half turn leaves unchanged, and the number R that a quarter turn does.
//
// No solution of more than one piece is its own mirror image. So on the flat board, the orbits of
// 2, 4 and 8 number R / 2, (H - R) / 4 and (T - H) / 8. The torus has 8n^2 symmetries, and by
// Burnside's lemma (T + S + n^2 H + 2n^2 R) / 8n^2 classes, where S adds up the solutions that each
// shift keeps.
#pragma once

#include "proof/result.h"

// Whether a figure takes the whole count, and whether it takes a symmetric search.
static inline bool needs_total(enum figure figure) { return figure <= FIGURE_OF_8; }
static inline bool needs_symmetric(enum figure figure) { return figure != FIGURE_TOTAL; }

static inline bool is_torus_figure(enum figure figure) {
    return figure <= FIGURE_FUNDAMENTAL || figure >= FIGURE_HALF_TURN;
}

// The cheapest symmetric search that serves for a figure.
const struct question *search_for(enum figure figure, enum board board);

// Works out every figure that the complete results allow; either may be NULL. Fails if they do not
// make whole orbits, or if a figure contradicts the published one.
bool find_classes(const struct result *total, const struct result *symmetric,
                  u128 figures[FIGURE_KINDS], struct error *error);
