#include "formation/solve/open_board.h"

#include <assert.h>
#include <stdlib.h>

// A rider on the torus has four lines through a square. Each of their other squares is one step
// away, of up to n - 1 rows and columns either way, and there are four ways to write that step.
enum { MOST_STEPS = 4 * 4 * USUAL_MAX_N };

// What building a board needs, and the searches do not.
struct builder {
    const struct problem *problem;
    int step_count;
    struct square steps[MOST_STEPS]; // the rows and columns that a leap or ride can cross
    int number[];                    // by row * n + column: the open square, or NO_SQUARE
};

static void find_steps(struct builder *builder) {
    const struct problem *const problem = builder->problem;
    const bool unbounded = problem->piece.rides || problem->board == BOARD_TORUS;
    const int reach = unbounded ? problem->n - 1 : problem->piece.far;
    for (int rows = -reach; rows <= reach; rows++)
        for (int columns = -reach; columns <= reach; columns++) {
            const struct square step = {rows, columns};
            const enum attack attack = attack_between(problem, (struct square){0, 0}, step);
            if (attack != ATTACK_LEAP && attack != ATTACK_WRAPPED_LEAP)
                continue;
            assert(builder->step_count < MOST_STEPS);
            builder->steps[builder->step_count++] = step;
        }
}

// The place of a square's line among all those of its kind, open or not. It is under 2n.
static int line_place(const struct problem *problem, int kind, int row, int column) {
    const int n = problem->n;
    const int places[LINE_KINDS] = {row, column, n - 1 + row - column, row + column};
    return problem->board == BOARD_TORUS ? places[kind] % n : places[kind];
}

// Where a step from the square ends, as row * n + column; or -1 if that is off the board.
static int step_from(int n, int row, int column, struct square step) {
    row += step.row;
    column += step.column;
    return row >= 0 && row < n && column >= 0 && column < n ? row * n + column : -1;
}

// Numbers the open squares, and returns how many there are.
static int number_squares(struct builder *builder, const struct marks *marks) {
    const struct problem *const problem = builder->problem;
    const int n = problem->n;
    bool taken[LINE_KINDS][2 * LARGEST_BOARD] = {{false}};
    for (int row = 0; row < n; row++) {
        const int column = given_column(marks, row);
        if (column == NO_PIECE)
            continue;
        for (int kind = 0; kind < LINE_KINDS; kind++)
            taken[kind][line_place(problem, kind, row, column)] = true;
        for (int i = 0; i < builder->step_count; i++) {
            const int reached = step_from(n, row, column, builder->steps[i]);
            if (reached >= 0)
                builder->number[reached] = NO_SQUARE;
        }
    }
    int count = 0;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            int *const number = &builder->number[row * n + column];
            bool shut = *number == NO_SQUARE || is_blocked(marks, row, column);
            for (int kind = 0; kind < LINE_KINDS; kind++)
                shut |= taken[kind][line_place(problem, kind, row, column)];
            *number = shut ? NO_SQUARE : count++;
        }
    return count;
}

// Numbers the lines of one kind, after those of the kinds before it, and lists their squares.
static void list_lines(const struct problem *problem, int kind, struct open_board *board) {
    int length[2 * LARGEST_BOARD] = {0}, line_at[2 * LARGEST_BOARD] = {0};
    int *const start = board->on_line.start, line = board->first_line[kind];
    for (int i = 0; i < board->count; i++)
        length[line_place(problem, kind, board->squares[i].row, board->squares[i].column)]++;
    for (int place = 0; place < 2 * board->n; place++)
        if (length[place]) {
            start[line + 1] = start[line] + length[place];
            line_at[place] = line++;
        }
    board->first_line[kind + 1] = line;
    for (int i = 0; i < board->count; i++) {
        struct open_square *const square = &board->squares[i];
        const int place = line_place(problem, kind, square->row, square->column);
        square->line[kind] = (uint16_t)line_at[place];
        board->on_line.squares[start[line_at[place] + 1] - length[place]--] = i;
    }
}

static void list_leaps(const struct builder *builder, struct open_board *board) {
    int listed = 0;
    for (int i = 0; i < board->count; i++) {
        const struct open_square from = board->squares[i];
        for (int step = 0; step < builder->step_count; step++) {
            const int reached = step_from(board->n, from.row, from.column, builder->steps[step]);
            if (reached >= 0 && builder->number[reached] != NO_SQUARE)
                board->leaps.squares[listed++] = builder->number[reached];
        }
        board->leaps.start[i + 1] = listed;
    }
}

static bool build(struct builder *builder, const struct marks *marks, struct open_board *board) {
    const int n = board->n = builder->problem->n;
    find_steps(builder);
    board->count = number_squares(builder, marks);
    const size_t room = (size_t)board->count + 1; // never zero, for which calloc may give NULL
    board->squares = calloc(room, sizeof *board->squares);
    board->on_line.start = calloc(MOST_LINES + 1, sizeof(int));
    board->on_line.squares = calloc(room * LINE_KINDS, sizeof(int));
    board->leaps.start = calloc(room, sizeof(int));
    board->leaps.squares = calloc(room * (size_t)builder->step_count + 1, sizeof(int));
    if (!board->squares || !board->on_line.start || !board->on_line.squares ||
        !board->leaps.start || !board->leaps.squares)
        return false;
    for (int at = 0; at < n * n; at++)
        if (builder->number[at] != NO_SQUARE)
            board->squares[builder->number[at]] =
                (struct open_square){.row = (uint16_t)(at / n), .column = (uint16_t)(at % n)};
    for (int kind = 0; kind < LINE_KINDS; kind++)
        list_lines(builder->problem, kind, board);
    list_leaps(builder, board);
    return true;
}

struct open_board *open_board_create(const struct problem *problem, const struct marks *marks) {
    assert(problem->n >= 1 && problem->n <= LARGEST_BOARD);
    const size_t squares = (size_t)problem->n * (size_t)problem->n;
    struct builder *const builder = calloc(1, sizeof *builder + squares * sizeof(int));
    struct open_board *const board = calloc(1, sizeof *board);
    if (builder)
        builder->problem = problem;
    const bool built = builder && board && build(builder, marks, board);
    free(builder);
    if (built)
        return board;
    open_board_destroy(board);
    return NULL;
}

void open_board_destroy(struct open_board *board) {
    if (!board)
        return;
    free(board->squares);
    free(board->on_line.start);
    free(board->on_line.squares);
    free(board->leaps.start);
    free(board->leaps.squares);
    free(board);
}
