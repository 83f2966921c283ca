// The pruning that openings on the empty torus use. A line's live squares decide how the case
// numbers are dealt, so to strike one square more, or one fewer, would renumber the cases. The
// tuned counter therefore has pruning of its own below the openings (../least_image.h), which may
// change.
//
// Frozen: released plans depend on exactly what this file computes.
#pragma once

#include "method/cover/plan/triples.h"

// Call it after each piece is added to a position that starts with the class's fixed triple and
// then the pivot piece. It strikes live squares that would break rule 1 or 2 (see triples.h). False
// if the pieces already break rule 2.
bool prune_opening(const struct triples *triples, int class_index, struct position *position);
