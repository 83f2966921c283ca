// Computes the terms of an OEIS sequence, by the same counts that the other commands run.
#pragma once

#include "cli/cli.h"
#include "problem/sequence.h"

// The largest board whose terms can be computed.
int largest_board_of(const struct sequence *sequence);

// Prints the terms of each board of the range that has any. The options say how to count; this sets
// those that say what.
bool compute_terms(struct cli *cli, const struct sequence *sequence, struct range boards,
                   struct error *error);
