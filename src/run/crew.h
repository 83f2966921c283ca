// The worker threads of one process, with a queue of units in and a pile of records out.
#pragma once

#include "base/buffer.h"
#include "run/job.h"

struct crew;

// First makes sure that the job fits in memory, and that this CPU counts a known case right: a
// miscount is EXIT_DISAGREEMENT. NULL on failure.
struct crew *crew_start(const struct job *job, const struct link *link, struct error *error);

int crew_threads(const struct crew *crew);
struct phrase crew_identity(const struct crew *crew);

bool crew_give(struct crew *crew, const uint64_t *units, size_t count, struct error *error);

// Waits at most so long for a record, then swaps all that there are, packed, into `records`.
// Those are sound even if it fails.
bool crew_collect(struct crew *crew, double seconds, struct bytes *records, struct error *error);

// Abandons the units in hand, within a moment. `crew` may be NULL.
void crew_stop(struct crew *crew);
