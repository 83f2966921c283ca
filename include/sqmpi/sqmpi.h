/* libsqmpi: counts the placements of n non-attacking superqueens or queens on an n x n board.
 * It needs no MPI, writes no file, and may be called from several threads at once. */
#ifndef SQMPI_SQMPI_H
#define SQMPI_SQMPI_H

#ifdef __cplusplus
extern "C" {
#endif

enum sqmpi_piece { SQMPI_SUPERQUEEN = 0, SQMPI_QUEEN = 1 };

/* The values are the sqmpi program's exit codes. */
enum sqmpi_status {
    SQMPI_OK = 0,
    SQMPI_MISCOUNT = 1, /* a self-check failed: this machine cannot be trusted */
    SQMPI_BAD_ARGUMENT = 2,
    SQMPI_NO_RESOURCES = 71 /* memory or threads are short */
};

/* Room for any 128-bit count in decimal, with its zero byte. */
#define SQMPI_COUNT_SIZE 40

/* Such as "1.0.0". */
const char *sqmpi_version(void);

/* Writes the count in decimal, for n from 1 to 32. Zero threads means every allowed core. It
 * returns only when it is done: for a long count, use the program, which can be resumed. */
enum sqmpi_status sqmpi_count(int n, enum sqmpi_piece piece, int threads,
                              char count[SQMPI_COUNT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
