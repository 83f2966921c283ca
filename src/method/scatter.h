// Thins a board, so that a check can count a case of a large one in a moment.
#pragma once

#include "problem/problem.h"

// Blocks all but about `percent` of the squares, always the same ones. For n <= 32.
void scatter_blocks(struct problem *problem, int percent);
