#include "base/version.h"
#include "run/run.h"

#include <math.h>
#include <string.h>

#pragma GCC visibility push(default)
#include <sqmpi/sqmpi.h>
#pragma GCC visibility pop

const char *sqmpi_version(void) { return program_version(); }

enum sqmpi_status sqmpi_count(int n, enum sqmpi_piece piece, int threads,
                              char count[SQMPI_COUNT_SIZE]) {
    if (n < 1 || n > USUAL_MAX_N || (piece != SQMPI_SUPERQUEEN && piece != SQMPI_QUEEN) ||
        threads < 0 || threads > MAX_THREADS || !count)
        return SQMPI_BAD_ARGUMENT;
    const struct run_request request = {
        .problem = usual_problem(n, piece == SQMPI_QUEEN ? QUEEN : SUPERQUEEN),
        .threads = threads,
        .shard = {0, 1},
        .deadline = INFINITY,
    };
    struct link link = solitary_link();
    struct run_outcome outcome;
    struct error error;
    u128 answer[MAX_TALLY];
    if (!run_count(&link, &request, &outcome, &error) ||
        !final_tally(&outcome.plan, &outcome.totals, answer, &error))
        return error.code == EXIT_DISAGREEMENT ? SQMPI_MISCOUNT : SQMPI_NO_RESOURCES;
    memcpy(count, decimal(answer[0]).digits, SQMPI_COUNT_SIZE);
    return SQMPI_OK;
}
