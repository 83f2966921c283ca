#include "formation/solve/exhaust.h"

#include <string.h>

enum { STEPS_PER_POLL = 1 << 13 };

struct hunt {
    const struct exhaustion *task;
    struct placement *placement;
    uint32_t steps;
};

// How much room the open squares leave.
struct room {
    int lines;        // the fewest rows, columns or diagonals of one slope that have an open square
    int tightest_row; // the row with the fewest open squares, if it has any
    uint32_t columns, lone_columns; // that have an open square, and exactly one
};

// Counts a set of diagonals, of which those n apart are one on the torus.
static int diagonals_among(const struct small_board *board, uint64_t diagonals) {
    return bit_count(board->torus ? (diagonals | diagonals >> board->n) & low_bits(board->n)
                                  : diagonals);
}

static struct room measure(const struct small_board *board, const uint32_t *open) {
    struct room room = {0};
    uint64_t rising = 0, falling = 0;
    uint32_t twice = 0;
    for (int row = 0, fewest = board->n + 1; row < board->n; row++) {
        if (!open[row])
            continue;
        room.lines++;
        twice |= room.columns & open[row];
        room.columns |= open[row];
        rising |= (uint64_t)open[row] << row;
        falling |= (uint64_t)open[row] << (board->n - 1 - row);
        const int squares = bit_count(open[row]);
        room.tightest_row = squares < fewest ? row : room.tightest_row;
        fewest = squares < fewest ? squares : fewest;
    }
    room.lone_columns = room.columns & ~twice;
    const int others[] = {bit_count(room.columns), diagonals_among(board, rising),
                          diagonals_among(board, falling)};
    for (int i = 0; i < 3; i++)
        room.lines = others[i] < room.lines ? others[i] : room.lines;
    return room;
}

static enum fit extend(struct hunt *hunt, uint32_t *open, int pieces);

static enum fit try_square(struct hunt *hunt, const uint32_t *open, int pieces, int row,
                           int column) {
    const struct small_board *const board = hunt->task->board;
    uint32_t left[USUAL_MAX_N];
    for (int other = 0; other < USUAL_MAX_N; other++)
        left[other] = open[other] & ~board->attacked[row][column][other];
    const enum fit fit = extend(hunt, left, pieces - 1);
    if (fit == FITS)
        hunt->placement->column[row] = column;
    return fit;
}

// Puts so many more pieces on the squares of `open`. It changes `open`: once a row has been tried
// in every way it is cleared, and the loop goes on to the formations that leave that row empty.
static enum fit extend(struct hunt *hunt, uint32_t *open, int pieces) {
    const struct exhaustion *const task = hunt->task;
    while (pieces > 0) {
        if (++hunt->steps % STEPS_PER_POLL == 0 && !task->keep_going(task->context))
            return UNDECIDED;
        const struct room room = measure(task->board, open);
        if (room.lines < pieces)
            return CANNOT_FIT;
        int row = room.tightest_row;
        if (room.lone_columns && bit_count(room.columns) == pieces) { // each column needs a piece
            const int column = lowest_index(room.lone_columns);
            for (row = 0; !has_bit(open[row], column);)
                row++;
            return try_square(hunt, open, pieces, row, column);
        }
        // The columns from a random one onwards are tried first.
        const uint32_t first =
            ~low_bits((int)(scramble(task->shuffle + (uint64_t)row) % (uint64_t)task->board->n));
        while (open[row]) {
            const int column = lowest_index(open[row] & first ? open[row] & first : open[row]);
            const enum fit fit = try_square(hunt, open, pieces, row, column);
            if (fit != CANNOT_FIT)
                return fit;
            open[row] ^= bit_at(column);
        }
    }
    return FITS;
}

enum fit exhaust(const struct exhaustion *task, struct placement *found) {
    *found = empty_placement(task->board->n);
    struct hunt hunt = {task, found, 0};
    uint32_t open[USUAL_MAX_N];
    memcpy(open, task->board->open, sizeof open);
    return task->in_corner ? try_square(&hunt, open, task->pieces, 0, 0)
                           : extend(&hunt, open, task->pieces);
}
