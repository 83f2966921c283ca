#include "formation/solve/repair.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

// A square that has lost its piece is barred for up to LONGEST_BAR moves, or the piece would come
// straight back. Both numbers are from trials on boards with few completions.
enum { LONGEST_BAR = 4, MOVES_PER_LOSS = 16 };

struct repair {
    const struct open_board *board;
    int pieces;
    uint64_t moves, draws;
    int piece_on[MOST_LINES]; // by line: its piece's square, or NO_SQUARE
    // The rows and columns that have no piece, in any order, and each one's place among them.
    int gap_count, gaps[2 * LARGEST_BOARD], gap_place[2 * LARGEST_BOARD];
    uint8_t *leapers;       // by square: the pieces that attack it by a leap, eight at most
    uint64_t *barred_until; // by square: the move from which it may take a piece again
};

static int draw(struct repair *repair, int limit) {
    return (int)((scramble(++repair->draws) >> 32) * (uint64_t)limit >> 32);
}

static void add_gap(struct repair *repair, int line) {
    repair->gap_place[line] = repair->gap_count;
    repair->gaps[repair->gap_count++] = line;
}

static void remove_gap(struct repair *repair, int line) {
    const int last = repair->gaps[--repair->gap_count];
    repair->gaps[repair->gap_place[line]] = last;
    repair->gap_place[last] = repair->gap_place[line];
}

static void put(struct repair *repair, int square) {
    const struct open_board *const board = repair->board;
    const uint16_t *const lines = board->squares[square].line;
    for (int kind = 0; kind < LINE_KINDS; kind++)
        repair->piece_on[lines[kind]] = square;
    for (const int *at = list_begin(board->leaps, square); at < list_end(board->leaps, square);
         at++)
        repair->leapers[*at]++;
    remove_gap(repair, lines[ROWS]);
    remove_gap(repair, lines[COLUMNS]);
    repair->pieces++;
}

static void lift(struct repair *repair, int square) {
    const struct open_board *const board = repair->board;
    const uint16_t *const lines = board->squares[square].line;
    for (int kind = 0; kind < LINE_KINDS; kind++)
        repair->piece_on[lines[kind]] = NO_SQUARE;
    for (const int *at = list_begin(board->leaps, square); at < list_end(board->leaps, square);
         at++)
        repair->leapers[*at]--;
    add_gap(repair, lines[ROWS]);
    add_gap(repair, lines[COLUMNS]);
    repair->pieces--;
    repair->barred_until[square] = repair->moves + 1 + (uint64_t)draw(repair, LONGEST_BAR);
}

// On a flat board, a piece attacks a square in one way at most, so none is counted twice.
static int attackers_of(const struct repair *repair, int square) {
    int attackers = repair->leapers[square];
    for (int kind = 0; kind < LINE_KINDS; kind++)
        attackers += repair->piece_on[repair->board->squares[square].line[kind]] != NO_SQUARE;
    return attackers;
}

static void lift_attackers(struct repair *repair, int square) {
    const struct open_board *const board = repair->board;
    for (int kind = 0; kind < LINE_KINDS; kind++) {
        const int attacker = repair->piece_on[board->squares[square].line[kind]];
        if (attacker != NO_SQUARE)
            lift(repair, attacker);
    }
    for (const int *at = list_begin(board->leaps, square); repair->leapers[square]; at++)
        if (repair->piece_on[board->squares[*at].line[ROWS]] == *at)
            lift(repair, *at);
}

int repair_move(struct repair *repair) {
    const struct square_lists on_line = repair->board->on_line;
    assert(repair->gap_count > 0);
    const int line = repair->gaps[draw(repair, repair->gap_count)];
    int fewest = INT_MAX, ties = 0, tied[LARGEST_BOARD];
    repair->moves++;
    for (const int *at = list_begin(on_line, line); at < list_end(on_line, line); at++) {
        const int attackers = attackers_of(repair, *at);
        if (attackers > fewest || repair->barred_until[*at] > repair->moves)
            continue;
        ties = attackers < fewest ? 0 : ties;
        fewest = attackers;
        tied[ties++] = *at;
    }
    // A move that loses pieces is the way out of a corner. The more gaps there are, the more other
    // moves are worth trying first.
    if (ties && (fewest <= 1 || draw(repair, MOVES_PER_LOSS * repair->gap_count) == 0)) {
        const int square = tied[draw(repair, ties)];
        lift_attackers(repair, square);
        put(repair, square);
    }
    return list_length(on_line, line);
}

int repair_pieces(const struct repair *repair) { return repair->pieces; }

void repair_formation(const struct repair *repair, int *column) {
    for (int line = 0; line < lines_of_kind(repair->board, ROWS); line++)
        if (repair->piece_on[line] != NO_SQUARE) {
            const struct open_square square = repair->board->squares[repair->piece_on[line]];
            column[square.row] = square.column;
        }
}

struct repair *repair_create(const struct open_board *board, uint64_t seed) {
    assert(board->count > 0);
    struct repair *const repair = calloc(1, sizeof *repair);
    if (!repair)
        return NULL;
    repair->board = board;
    repair->draws = seed;
    repair->leapers = calloc((size_t)board->count, sizeof *repair->leapers);
    repair->barred_until = calloc((size_t)board->count, sizeof *repair->barred_until);
    if (!repair->leapers || !repair->barred_until) {
        repair_destroy(repair);
        return NULL;
    }
    for (int line = 0; line < board->first_line[LINE_KINDS]; line++)
        repair->piece_on[line] = NO_SQUARE;
    for (int line = 0; line < board->first_line[DIAGONALS]; line++)
        add_gap(repair, line);
    return repair;
}

void repair_destroy(struct repair *repair) {
    if (!repair)
        return;
    free(repair->leapers);
    free(repair->barred_until);
    free(repair);
}
