/* libsqmpi: counts the placements of non-attacking superqueens, queens and their kin.
 * It needs no MPI, writes no file, and may be called from several threads at once. */
#ifndef SQMPI_SQMPI_H
#define SQMPI_SQMPI_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum sqmpi_piece { SQMPI_SUPERQUEEN = 0, SQMPI_QUEEN = 1 };

/* The values are the sqmpi program's exit codes. */
enum sqmpi_status {
    SQMPI_OK = 0,
    SQMPI_MISCOUNT = 1, /* a self-check failed: this machine cannot be trusted */
    SQMPI_BAD_ARGUMENT = 2,
    SQMPI_NO_RESOURCES = 71, /* memory or threads are short */
    SQMPI_CANCELLED = 75
};

/* Room for any 128-bit count in decimal, with its zero byte. */
#define SQMPI_COUNT_SIZE 40

/* Such as "1.0.0". */
const char *sqmpi_version(void);

/* Writes the count in decimal, for n from 1 to 32. Zero threads means every allowed core. It
 * returns only when it is done: for a long count, use the program, which can be resumed. */
enum sqmpi_status sqmpi_count(int n, enum sqmpi_piece piece, int threads,
                              char count[SQMPI_COUNT_SIZE]);

/* Called on the caller's thread, ten to twenty times a second, with the share of the work that is
 * done, from 0 to 1. Any result but zero cancels the count. */
typedef int sqmpi_progress(void *context, double done);

/* Counts any problem that the program can. The description is like "n=13 piece=queen board=torus".
 * Its keys are n, piece, board, k, given, blocked, by and threads, with the values and defaults of
 * the program's options. A key that this version does not know is SQMPI_BAD_ARGUMENT.
 *
 * `answer` gets the count in decimal; or, with spaces between them, n + 1 counts for a triangle of
 * conflicts, or one for each k of a range like k=4..8 or k=all. Its `size` must be at least
 * SQMPI_COUNT_SIZE for each. After a failure it has as much of the cause as fits. `progress` may be
 * NULL. */
enum sqmpi_status sqmpi_count_problem(const char *description, sqmpi_progress *progress,
                                      void *context, char *answer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
