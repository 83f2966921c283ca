// The sieve's entry in the table of methods: what it can count, and when it is the best at it.
#include "method/sieve/sieve.h"

#include "method/sieve/cases.h"

static const struct ability abilities[] = {
    {ASKS_COUNT | ON_FLAT_BOARD | ON_TORUS | WITH_N_PIECES | WITH_K_PIECES | WITH_RANGE_OF_K |
         UNMARKED | MARKED | OF_QUEENS_OR_LEAPERS | OF_RIDERS | ANY_N,
     SIEVE_MAX_N},
    {0},
};

// The sieve searches the bottoms afresh for each set of columns, which pays only if many tops share
// the search. They are few when the pieces are, and when a large board is nearly as full as it can
// be. Backtracking then does better, since its first pieces prune the search for all the others.
// No other method takes a range of k, so the sieve gets those whatever its merit.
static int merit(const struct problem *problem) {
    enum { SMALLEST_N = 11, FEWEST_PIECES = 4, ROOMY_N = 18, ROOMY_TORUS_N = 22 };
    const int n = problem->n, k = problem->pieces;
    int given = 0, blocked = 0;
    for (int row = 0; row < n; row++) {
        given += bit_count(problem->given[row]);
        blocked += bit_count(problem->blocked[row]);
    }
    const bool cramped = problem->piece.rides || given || blocked
                             ? n > ROOMY_N
                             : problem->board == BOARD_TORUS && n > ROOMY_TORUS_N;
    const bool pays = n >= SMALLEST_N && k - given >= FEWEST_PIECES && k < n &&
                      3 * blocked <= n * n && !(cramped && 3 * k > 2 * n);
    return pays ? MERIT_FAST : MERIT_SLOW;
}

static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    if (problem->board == BOARD_TORUS)
        return (struct known_answers){11 + 2 * thorough, 11};
    return (struct known_answers){10 + thorough, 9 + thorough};
}

const struct method sieve_method = {
    .name = "sieve",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 1,
    .uses_kernel = true,
    .abilities = abilities,
    .merit = merit,
    .size = sieve_plan_size,
    .known_answers = known_answers,
    .tuned = &sieve_tuned,
    .plain = &sieve_plain,
};
