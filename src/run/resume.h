// Finds what earlier runs have saved of a request, and the plan to go on with.
#pragma once

#include "checkpoint/contents.h"
#include "run/run.h"

// Afterwards the contents have a plan. Unless the request has no checkpoint or is a dry run, the
// checkpoint is locked and ready to be added to. No file is changed.
bool resume(const struct run_request *request, struct contents *contents,
            struct checkpoint *checkpoint, struct error *error);
