#include "formation/solve/small_board.h"

#include <assert.h>
#include <string.h>

void small_board_start(const struct problem *problem, struct small_board *board) {
    const int n = problem->n;
    assert(n <= USUAL_MAX_N);
    memset(board, 0, sizeof *board);
    board->n = n;
    board->torus = problem->board == BOARD_TORUS;
    for (int rows = 0; rows < n; rows++)
        for (int columns = 0; columns < n; columns++) {
            if (!attack_between(problem, (struct square){0, 0}, (struct square){rows, columns}))
                continue;
            for (int row = 0; row + rows < n; row++)
                for (int column = 0; column < n; column++) {
                    const uint32_t reached = both_sides(bit_at(column), columns) & low_bits(n);
                    board->attacked[row][column][row + rows] |= reached;
                    board->attacked[row + rows][column][row] |= reached;
                }
        }
    for (int row = 0; row < n; row++) {
        board->open[row] = low_bits(n) & ~(uint32_t)problem->blocked[row];
        for (int other = 0; other < n; other++)
            if (problem->given[other])
                board->open[row] &=
                    ~board->attacked[other][lowest_index(problem->given[other])][row];
    }
}

struct placement progression(const struct small_board *board, int step, int offset) {
    struct placement placement = empty_placement(board->n);
    uint32_t attacked[USUAL_MAX_N] = {0};
    for (int row = 0; row < board->n; row++) {
        const int column = (step * row + offset) % board->n;
        if (!has_bit(board->open[row] & ~attacked[row], column))
            continue;
        placement.column[row] = column;
        for (int other = 0; other < board->n; other++)
            attacked[other] |= board->attacked[row][column][other];
    }
    return placement;
}
