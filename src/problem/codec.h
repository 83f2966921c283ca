// A problem as text. That text is its identity: checkpoints and messages between ranks carry it,
// and default file names come from it. Its spellings are fixed: tests/unit/test_problem.c has them
// all.
#pragma once

#include "problem/problem.h"

struct problem_text {
    char text[128 + 2 * 12 * MAX_N]; // a row's squares are 10 hexadecimal digits at most
};

// Like "n=8 pieces=8 piece=queen board=plain question=count".
struct problem_text encode_problem(const struct problem *problem);

// Takes only what encode_problem writes, up to the end of a line.
bool decode_problem(const char *text, struct problem *problem);

bool same_problem(const struct problem *a, const struct problem *b);

// For a file's name, like "superqueen-24", "queen-8-torus-k5" or "queen-8-k0to8".
struct phrase problem_stem(const struct problem *problem);
