// From the On-Line Encyclopedia of Integer Sequences (oeis.org), starting at n = 1.
#include "problem/published.h"

static const uint64_t superqueens[] = {1,
                                       0,
                                       0,
                                       0,
                                       0,
                                       0,
                                       0,
                                       0,
                                       0,
                                       4,
                                       44,
                                       156,
                                       1876,
                                       5180,
                                       32516,
                                       202900,
                                       1330622,
                                       8924976,
                                       64492432,
                                       495864256,
                                       3977841852,
                                       34092182276,
                                       306819842212,
                                       2883202816808,
                                       28144109776812,
                                       286022102245804};

static const uint64_t queens[] = {1,
                                  0,
                                  0,
                                  2,
                                  10,
                                  4,
                                  40,
                                  92,
                                  352,
                                  724,
                                  2680,
                                  14200,
                                  73712,
                                  365596,
                                  2279184,
                                  14772512,
                                  95815104,
                                  666090624,
                                  4968057848,
                                  39029188884,
                                  314666222712,
                                  2691008701644,
                                  24233937684440,
                                  227514171973736,
                                  2207893435808352,
                                  22317699616364044,
                                  234907967154122528};

static const uint64_t toroidal_queens[] = {1,
                                           0,
                                           0,
                                           0,
                                           10,
                                           0,
                                           28,
                                           0,
                                           0,
                                           0,
                                           88,
                                           0,
                                           4524,
                                           0,
                                           0,
                                           0,
                                           140692,
                                           0,
                                           820496,
                                           0,
                                           0,
                                           0,
                                           128850048,
                                           0,
                                           1957725000,
                                           0,
                                           0,
                                           0,
                                           605917055356,
                                           0,
                                           13404947681712};

#define TERMS(array) array, (int)(sizeof(array) / sizeof *(array))

struct published published_count(const struct problem *problem) {
    static const struct {
        struct piece piece;
        enum board board;
        const char *name;
        const uint64_t *terms;
        int length;
    } sequences[] = {
        {{1, 2, false}, BOARD_FLAT, "A051223", TERMS(superqueens)},
        {{0, 0, false}, BOARD_FLAT, "A000170", TERMS(queens)},
        {{0, 0, false}, BOARD_TORUS, "A051906", TERMS(toroidal_queens)},
    };
    for (size_t i = 0; i < sizeof sequences / sizeof *sequences; i++)
        if (same_piece(sequences[i].piece, problem->piece) &&
            sequences[i].board == problem->board && problem->pieces == problem->n &&
            !problem->question->symmetric && !has_marked_squares(problem) &&
            problem->n <= sequences[i].length)
            return (struct published){sequences[i].name, sequences[i].terms[problem->n - 1]};
    return (struct published){0};
}
