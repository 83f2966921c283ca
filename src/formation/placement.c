#include "formation/placement.h"

#include <stdlib.h>

enum attack attack_between(const struct problem *problem, struct square a, struct square b) {
    const int rows = abs(a.row - b.row), columns = abs(a.column - b.column), n = problem->n;
    if (rows == 0)
        return columns == 0 ? ATTACK_SAME_SQUARE : ATTACK_ROW;
    if (columns == 0)
        return ATTACK_COLUMN;
    if (rows == columns)
        return ATTACK_DIAGONAL;
    if (leap_joins(problem->piece, rows, columns, 0))
        return ATTACK_LEAP;
    if (problem->board == BOARD_FLAT)
        return ATTACK_NONE;
    if (rows + columns == n)
        return ATTACK_WRAPPED_DIAGONAL;
    return leap_joins(problem->piece, rows, columns, n) ? ATTACK_WRAPPED_LEAP : ATTACK_NONE;
}

struct placement empty_placement(int n) {
    struct placement placement = {.n = n};
    for (int row = 0; row < MAX_N; row++)
        placement.column[row] = NO_PIECE;
    return placement;
}

struct placement image_of(const struct placement *placement, int symmetry) {
    const int last = placement->n - 1;
    struct placement image = empty_placement(placement->n);
    for (int row = 0; row <= last; row++) {
        if (placement->column[row] == NO_PIECE)
            continue;
        const int down = symmetry & 1 ? last - row : row;
        const int across = symmetry & 2 ? last - placement->column[row] : placement->column[row];
        image.column[symmetry & 4 ? across : down] = symmetry & 4 ? down : across;
    }
    return image;
}

int compare_placements(const struct placement *a, const struct placement *b) {
    for (int row = 0; row < a->n; row++)
        if (a->column[row] != b->column[row]) // as unsigned, an empty row comes last
            return (unsigned)a->column[row] < (unsigned)b->column[row] ? -1 : 1;
    return 0;
}

bool is_fundamental(const struct placement *placement) {
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        const struct placement image = image_of(placement, symmetry);
        if (compare_placements(&image, placement) < 0)
            return false;
    }
    return true;
}
