#include "formation/exhaust.h"

#include <assert.h>
#include <string.h>

enum { STEPS_PER_POLL = 1 << 13, LINE_KINDS = 4, MOST_LINES = 2 * USUAL_MAX_N };

void open_up(const struct problem *problem, struct open_board *board) {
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

static int line_through(const struct open_board *board, int kind, int row, int column) {
    const int lines[LINE_KINDS] = {row, column, row + column, board->n - 1 - row + column};
    return board->torus ? lines[kind] % board->n : lines[kind];
}

// Kuhn's augmenting path.
static bool find_partner(const uint64_t *crossings, int line, uint64_t *tried, int *partner) {
    for (uint64_t left; (left = crossings[line] & ~*tried);) {
        const int other = lowest_index(left);
        *tried |= bit_at_64(other);
        if (partner[other] < 0 || find_partner(crossings, partner[other], tried, partner)) {
            partner[other] = line;
            return true;
        }
    }
    return false;
}

static int match_lines(const struct open_board *board, int kind, int other_kind) {
    uint64_t crossings[MOST_LINES] = {0};
    for (int row = 0; row < board->n; row++)
        for (uint32_t left = board->open[row]; left; left &= left - 1)
            crossings[line_through(board, kind, row, lowest_index(left))] |=
                bit_at_64(line_through(board, other_kind, row, lowest_index(left)));
    int partner[MOST_LINES], matched = 0;
    memset(partner, -1, sizeof partner);
    for (int line = 0; line < MOST_LINES; line++)
        matched += find_partner(crossings, line, &(uint64_t){0}, partner);
    return matched;
}

int matching_bound(const struct open_board *board) {
    int bound = board->n;
    for (int kind = 0; kind < LINE_KINDS; kind++)
        for (int other = 0; other < kind; other++) {
            const int matched = match_lines(board, kind, other);
            bound = matched < bound ? matched : bound;
        }
    return bound;
}

struct hunt {
    const struct exhaustion *task;
    struct placement *placement;
    uint32_t steps;
};

// What the open squares leave.
struct room {
    int lines; // the fewest, of any one kind, that have an open square
    int tightest_row;
    uint32_t columns, lone_columns; // that have an open square, and exactly one
};

static int diagonals_among(const struct open_board *board, uint64_t diagonals) {
    return bit_count(board->torus ? (diagonals | diagonals >> board->n) & low_bits(board->n)
                                  : diagonals);
}

static struct room measure(const struct open_board *board, const uint32_t *open) {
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

static enum finding extend(struct hunt *hunt, uint32_t *open, int pieces);

static enum finding try_square(struct hunt *hunt, const uint32_t *open, int pieces, int row,
                               int column) {
    const struct open_board *const board = hunt->task->board;
    uint32_t left[USUAL_MAX_N];
    for (int other = 0; other < USUAL_MAX_N; other++)
        left[other] = open[other] & ~board->attacked[row][column][other];
    const enum finding finding = extend(hunt, left, pieces - 1);
    if (finding == FOUND)
        hunt->placement->column[row] = column;
    return finding;
}

// It uses up `open`: a row that has been tried in every way is left empty.
static enum finding extend(struct hunt *hunt, uint32_t *open, int pieces) {
    const struct exhaustion *const task = hunt->task;
    while (pieces > 0) {
        if (++hunt->steps % STEPS_PER_POLL == 0 && !task->keep_going(task->context))
            return CUT_SHORT;
        const struct room room = measure(task->board, open);
        if (room.lines < pieces)
            return NONE_EXISTS;
        int row = room.tightest_row;
        if (room.lone_columns && bit_count(room.columns) == pieces) { // each column needs a piece
            const int column = lowest_index(room.lone_columns);
            for (row = 0; !has_bit(open[row], column);)
                row++;
            return try_square(hunt, open, pieces, row, column);
        }
        const uint32_t first =
            ~low_bits((int)(scramble(task->shuffle + (uint64_t)row) % (uint64_t)task->board->n));
        while (open[row]) {
            const int column = lowest_index(open[row] & first ? open[row] & first : open[row]);
            const enum finding finding = try_square(hunt, open, pieces, row, column);
            if (finding != NONE_EXISTS)
                return finding;
            open[row] ^= bit_at(column);
        }
    }
    return FOUND;
}

enum finding exhaust(const struct exhaustion *task, struct placement *found) {
    *found = empty_placement(task->board->n);
    struct hunt hunt = {task, found, 0};
    uint32_t open[USUAL_MAX_N];
    memcpy(open, task->board->open, sizeof open);
    return task->in_corner ? try_square(&hunt, open, task->pieces, 0, 0)
                           : extend(&hunt, open, task->pieces);
}
