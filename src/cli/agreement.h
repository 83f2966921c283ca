// Tells the user how a result stands against the other countings of its problem.
#pragma once

#include "cli/cli.h"
#include "proof/comparison.h"

// Fails with EXIT_DISAGREEMENT if the plans differ. It names both, and says what to do.
bool refuse_differing_plans(const struct comparison *comparison, struct error *error);

// Says on stderr what has confirmed a complete result, if anything.
void announce_agreement(const struct cli *cli, const struct comparison *comparison);
