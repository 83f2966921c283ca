#include "method/scatter.h"

#include "base/bits.h"

void scatter_blocks(struct problem *problem, int percent) {
    for (int row = 0; row < problem->n; row++)
        for (int column = 0; column < problem->n; column++)
            if (scramble(1 + (uint64_t)row * 32 + (uint64_t)column) % 100 >= (uint64_t)percent)
                problem->blocked[row] |= bit_at_64(column);
}
