// The loop of every rank but rank 0: it takes units from the master, and returns their tallies.
#pragma once

#include "run/link.h"

// Does what the master asks until it says to quit. False if the link fails.
bool serve_master(const struct link *link, struct error *error);

// Starts a message with the rank and its host.
void blame_rank(const struct link *link, struct error *error);
