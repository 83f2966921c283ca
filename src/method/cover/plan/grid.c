// Numbers the lines of a board by walking along them, and finds a position's tightest line.
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/cover/plan/grid.h"

#include <assert.h>

struct board_step {
    int rows, columns;
};

static spot stepped(int n, enum board board, spot from, struct board_step step) {
    const int row = row_of_spot(from) + step.rows, column = column_of_spot(from) + step.columns;
    if (board == BOARD_TORUS)
        return spot_at((row + n) % n, (column + n) % n);
    return row >= 0 && row < n && column >= 0 && column < n ? spot_at(row, column) : NO_SPOT;
}

// Numbers the lines of one direction, and records that the squares of each attack each other. Every
// step goes forward in reading order, so on the flat board a line is met at its start.
static void draw_family(struct grid *grid, enum board board, struct board_step step) {
    const int n = grid->n, family = grid->families++;
    uint64_t drawn[MAX_N] = {0};
    for (int start = 0; start < n * n; start++) {
        spot on_line[MAX_N], at = spot_at(start / n, start % n);
        int length = 0;
        for (; at != NO_SPOT && !has_spot(drawn, at); at = stepped(n, board, at, step)) {
            drawn[row_of_spot(at)] |= bit_at_64(column_of_spot(at));
            grid->line[at][family] = (uint16_t)grid->lines;
            on_line[length++] = at;
        }
        grid->lines += length > 0;
        for (int i = 0; i < length; i++) {
            uint64_t *const rows =
                grid->attacked[row_of_spot(on_line[i])][column_of_spot(on_line[i])];
            for (int j = 0; j < length; j++)
                rows[row_of_spot(on_line[j])] |= bit_at_64(column_of_spot(on_line[j]));
        }
    }
}

static void draw_leap(struct grid *grid, enum board board, int leap, struct board_step step) {
    for (int row = 0; row < grid->n; row++)
        for (int column = 0; column < grid->n; column++) {
            const spot to = stepped(grid->n, board, spot_at(row, column), step);
            grid->leap[spot_at(row, column)][leap] = to;
            if (to == NO_SPOT)
                continue;
            grid->attacked[row][column][row_of_spot(to)] |= bit_at_64(column_of_spot(to));
            grid->attacked[row_of_spot(to)][column_of_spot(to)][row] |= bit_at_64(column);
        }
}

void draw_grid(struct grid *grid, int n, enum board board, struct piece piece) {
    static const struct board_step queen[QUEEN_FAMILIES] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const int near = piece.near, far = piece.far;
    const struct board_step leaps[LEAPS] = {{near, far}, {near, -far}, {far, near}, {far, -near}};
    assert(n > LONGEST_LEAP && n <= MAX_N);
    grid->n = n;
    grid->exact_families = board == BOARD_TORUS ? QUEEN_FAMILIES : 2;
    grid->leaps = has_leap(piece) && !piece.rides;
    for (int i = 0; i < QUEEN_FAMILIES; i++)
        draw_family(grid, board, queen[i]);
    for (int i = 0; i < LEAPS; i++)
        if (piece.rides)
            draw_family(grid, board, leaps[i]);
        else if (grid->leaps)
            draw_leap(grid, board, i, leaps[i]);
    assert(grid->lines <= MOST_LINES);
}

int list_live(const struct grid *grid, const struct position *position, spot live[MAX_N * MAX_N]) {
    int count = 0;
    for (int row = 0; row < grid->n; row++)
        for (uint64_t rest = position->live[row]; rest; rest &= rest - 1)
            live[count++] = spot_at(row, lowest_index(rest));
    return count;
}

static struct choices tightest_of(const struct grid *grid, const struct position *position,
                                  int first, int end, int skipped) {
    spot live[MAX_N * MAX_N];
    const int squares = list_live(grid, position, live);
    uint8_t counts[MOST_EXACT_LINES] = {0};
    int coverable = 0, best = NO_LINE;
    for (int i = 0; i < squares; i++)
        for (int family = 0; family < grid->exact_families; family++)
            coverable += counts[grid->line[live[i]][family]]++ == 0;
    struct choices choices = {0};
    if (coverable < grid->exact_families * (grid->n - position->placed))
        return choices;
    for (int line = first; line < end; line++)
        if (counts[line] && line != skipped && (best == NO_LINE || counts[line] < counts[best]))
            best = line;
    choices.line = best;
    for (int i = 0; best != NO_LINE && i < squares; i++)
        if (grid->line[live[i]][best / grid->n] == best)
            choices.at[choices.count++] = live[i];
    return choices;
}

struct choices tightest_line(const struct grid *grid, const struct position *position, int first,
                             int end) {
    return tightest_of(grid, position, first, end, NO_LINE);
}

struct choices tightest_other_line(const struct grid *grid, const struct position *position,
                                   int skipped) {
    return tightest_of(grid, position, 0, grid->exact_families * grid->n, skipped);
}
