// Chooses which of a marked board's eight images a plan counts. Plans depend on all of this file.
//
// A given queen in an even column halves the sets Y, and each of them is a search of its own. In an
// odd column she only shortens each search, which leaves about 1.5 times as much work. So both
// plans take an image with the most given queens in even columns: the first such, and the last.
// These are never the same, because turning an image upside down keeps its columns.
#include "method/colours/colours.h"

enum { UPSIDE_DOWN = 1, MIRRORED = 2, TRANSPOSED = 4, IMAGES = 8 };

static struct problem image_of_marks(const struct problem *problem, int image) {
    const int n = problem->n;
    struct problem turned = *problem;
    for (int row = 0; row < n; row++) {
        turned.given[row] = turned.blocked[row] = 0;
        for (int column = 0; column < n; column++) {
            const int down = image & UPSIDE_DOWN ? n - 1 - row : row;
            const int across = image & MIRRORED ? n - 1 - column : column;
            const int from_row = image & TRANSPOSED ? across : down;
            const int from_column = image & TRANSPOSED ? down : across;
            turned.given[row] |= has_bit(problem->given[from_row], from_column) << column;
            turned.blocked[row] |= has_bit(problem->blocked[from_row], from_column) << column;
        }
    }
    return turned;
}

static int given_in_even_columns(const struct problem *problem) {
    int given = 0;
    for (int row = 0; row < problem->n; row++)
        given += bit_count(problem->given[row] & EVEN_LINES);
    return given;
}

struct problem colours_board(const struct problem *problem, struct scheme scheme) {
    struct problem best = *problem;
    for (int image = 1; scheme.marked && image < IMAGES; image++) {
        const struct problem next = image_of_marks(problem, image);
        const int gain = given_in_even_columns(&next) - given_in_even_columns(&best);
        if (gain > 0 || (gain == 0 && scheme.variant == VARIANT_SECOND))
            best = next;
    }
    return best;
}
