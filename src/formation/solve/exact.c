// A square is *live* from the start, if the board has it open, until the search closes it. A placed
// piece closes its own square and all that it attacks. A choice is a square on which a piece is
// tried; if that fails, the search undoes it, closes the square, and chooses again.
//
// Each piece still to be placed needs a live line of each kind. The lines beyond that number are
// spare: a full board has no spare row or column. With none to spare, a line's last square must
// take a piece, and a line that runs out of squares is a dead end.
#include "formation/solve/exact.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The first run may undo so many choices, and each later one so many times more.
enum { FIRST_RUN = 100, RUN_GROWTH = 4 };

// How far the search has come. Undoing a choice puts this back.
struct progress {
    int placed, closed; // the lengths of the two stacks
    int spare[LINE_KINDS];
};

struct choice {
    int square;
    struct progress before;
};

struct exact {
    const struct open_board *board;
    int pieces;       // that are wanted; -1 before the first search
    int kinds, lines; // that are counted: the rows and columns, and perhaps the diagonals too
    struct progress now;
    int placed[LARGEST_BOARD]; // a stack of squares
    int *closed;               // a stack of squares, with room for one more than there are
    bool *live;                // by square
    int depth;
    struct choice choices[LARGEST_BOARD];
    // The live squares of each counted line, LARGEST_BOARD at most. Each depth has its own copy of
    // all the counts, so they need no undoing.
    uint16_t *counts;
    int single_count;
    uint16_t singles[MOST_LINES + 1]; // a stack of lines whose count has just fallen to one
    // By line: the squares that it lost in dead ends, plus a random 1 to 2; and one over that. A
    // line is tight if its count times its weight is small.
    float failures[MOST_LINES], weight[MOST_LINES];
    uint64_t work;               // the squares and lines looked at in this call
    uint64_t undone, run_length; // choices undone in this run, and how many it may undo
};

static uint16_t *counts_now(const struct exact *search) {
    return search->counts + (size_t)search->depth * (size_t)search->lines;
}

static int kind_of(const struct open_board *board, int line) {
    int kind = ROWS;
    while (line >= board->first_line[kind + 1])
        kind++;
    return kind;
}

// Closes the live squares of a list. Whether one is live cannot be predicted, so each is written to
// the stack, and only a live one moves its top.
static void close_list(struct exact *search, struct square_lists lists, int list) {
    bool *const live = search->live;
    int *top = search->closed + search->now.closed;
    const int *const end = list_end(lists, list);
    for (const int *at = list_begin(lists, list); at < end; at++) {
        const int square = *at;
        *top = square;
        top += live[square];
        live[square] = false;
    }
    search->now.closed = (int)(top - search->closed);
    search->work += (uint64_t)list_length(lists, list);
}

// Takes the squares closed since `first` off the counts of two kinds of line.
static inline void count_two_kinds(struct exact *search, int first, int kind) {
    const struct open_square *const squares = search->board->squares;
    uint16_t *const counts = counts_now(search), *top = search->singles + search->single_count;
    int emptied[2] = {0};
    const int *const end = search->closed + search->now.closed;
    for (const int *square = search->closed + first; square < end; square++)
        for (int i = 0; i < 2; i++) {
            const uint16_t line = squares[*square].line[kind + i], left = --counts[line];
            *top = line;
            top += left == 1;
            emptied[i] += left == 0;
        }
    search->single_count = (int)(top - search->singles);
    search->now.spare[kind] -= emptied[0];
    search->now.spare[kind + 1] -= emptied[1];
}

// Records a failure for each square that was just closed, against its line of this kind if that has
// run out of squares. The line of the piece on `filled` is not at fault.
static void blame(struct exact *search, int first, int kind, int filled) {
    const struct open_square *const squares = search->board->squares;
    const uint16_t *const counts = counts_now(search);
    const int innocent = filled == NO_SQUARE ? -1 : squares[filled].line[kind];
    for (int i = first; i < search->now.closed; i++) {
        const int line = squares[search->closed[i]].line[kind];
        if (counts[line] == 0 && line != innocent)
            search->weight[line] = 1 / ++search->failures[line];
    }
}

// Brings the counts up to date with the squares closed since `first`. False at a dead end.
static bool recount(struct exact *search, int first, int filled) {
    count_two_kinds(search, first, ROWS);
    if (search->kinds == LINE_KINDS)
        count_two_kinds(search, first, DIAGONALS);
    bool possible = true;
    for (int kind = 0; kind < search->kinds; kind++)
        if (search->now.spare[kind] < 0) {
            blame(search, first, kind, filled);
            possible = false;
        }
    return possible;
}

// Places a piece. Like the next two functions, it returns false at a dead end.
static bool place(struct exact *search, int square) {
    const struct open_board *const board = search->board;
    const int first = search->now.closed;
    search->placed[search->now.placed++] = square;
    for (int kind = 0; kind < LINE_KINDS; kind++) {
        close_list(search, board->on_line, board->squares[square].line[kind]);
        search->now.spare[kind]++; // its line is about to be emptied, but one less is needed
    }
    close_list(search, board->leaps, square);
    return recount(search, first, square);
}

static bool rule_out(struct exact *search, int square) {
    search->live[square] = false;
    search->closed[search->now.closed++] = square;
    return recount(search, search->now.closed - 1, NO_SQUARE);
}

static bool place_forced(struct exact *search) {
    const struct open_board *const board = search->board;
    const uint16_t *const counts = counts_now(search);
    for (int i = 0; i < search->single_count; i++) {
        const int line = search->singles[i];
        if (counts[line] != 1 || search->now.spare[kind_of(board, line)] > 0)
            continue;
        const int *square = list_begin(board->on_line, line);
        while (!search->live[*square])
            square++;
        if (!place(search, *square))
            return false;
    }
    return true;
}

// The line to branch on: the tightest, among the kinds that have the fewest lines to spare.
static int choose_line(struct exact *search) {
    const int *const first_line = search->board->first_line, *const spare = search->now.spare;
    const uint16_t *const counts = counts_now(search);
    int least_spare = spare[ROWS], tightest = -1;
    for (int kind = COLUMNS; kind < search->kinds; kind++)
        least_spare = spare[kind] < least_spare ? spare[kind] : least_spare;
    float least = INFINITY;
    for (int kind = 0; kind < search->kinds; kind++) {
        if (spare[kind] > least_spare)
            continue;
        for (int line = first_line[kind]; line < first_line[kind + 1]; line++) {
            const float score = (float)counts[line] * search->weight[line];
            if (score < least && counts[line]) {
                least = score;
                tightest = line;
            }
        }
    }
    search->work += (uint64_t)search->lines;
    assert(tightest >= 0);
    return tightest;
}

// The line's live square whose crossing row or column is tightest.
static int choose_square(const struct exact *search, int line) {
    const struct open_board *const board = search->board;
    const uint16_t *const counts = counts_now(search);
    int best = NO_SQUARE;
    float least = INFINITY;
    for (const int *at = list_begin(board->on_line, line); at < list_end(board->on_line, line);
         at++) {
        if (!search->live[*at])
            continue;
        const int row = board->squares[*at].line[ROWS], column = board->squares[*at].line[COLUMNS];
        const int crossing = row == line ? column : row;
        const float score = (float)counts[crossing] * search->weight[crossing];
        if (score < least) {
            least = score;
            best = *at;
        }
    }
    return best;
}

static bool try_a_square(struct exact *search) {
    const int square = choose_square(search, choose_line(search));
    const uint16_t *const counts = counts_now(search);
    search->choices[search->depth++] = (struct choice){square, search->now};
    memcpy(counts_now(search), counts, (size_t)search->lines * sizeof *counts);
    search->single_count = 0;
    return place(search, square) && place_forced(search);
}

// Goes back to just before the choice at this depth was made.
static void undo_to(struct exact *search, int depth) {
    const struct progress before = search->choices[depth].before;
    bool *const live = search->live;
    const int *const end = search->closed + search->now.closed;
    for (const int *square = search->closed + before.closed; square < end; square++)
        live[*square] = true;
    search->now = before;
    search->depth = depth;
    search->single_count = 0;
}

// Leaves a dead end, by ruling out the latest choices. False if there is none left to undo.
static bool back_out(struct exact *search) {
    do {
        if (search->depth == 0)
            return false;
        search->undone++;
        undo_to(search, search->depth - 1);
    } while (!rule_out(search, search->choices[search->depth].square) || !place_forced(search));
    return true;
}

// Squares that were ruled out before any choice stay so. Each run is longer than the last, so one
// of them will be long enough to finish.
static void restart_if_due(struct exact *search) {
    if (search->undone < search->run_length)
        return;
    search->undone = 0;
    search->run_length *= RUN_GROWTH;
    if (search->depth > 0)
        undo_to(search, 0);
}

// Counting the diagonals doubles the work. It pays only if they are nearly as scarce as the pieces
// need, as on the torus.
static bool diagonals_are_scarce(const struct open_board *board, int pieces) {
    const int plenty = pieces + pieces / 4;
    return lines_of_kind(board, DIAGONALS) <= plenty ||
           lines_of_kind(board, ANTIDIAGONALS) <= plenty;
}

static void start(struct exact *search, int pieces) {
    const struct open_board *const board = search->board;
    search->pieces = pieces;
    enum { ROWS_AND_COLUMNS = DIAGONALS }; // the number of kinds that come before the diagonals
    search->kinds = diagonals_are_scarce(board, pieces) ? LINE_KINDS : ROWS_AND_COLUMNS;
    search->lines = board->first_line[search->kinds];
    search->now = (struct progress){0};
    search->depth = 0;
    search->undone = 0;
    search->run_length = FIRST_RUN;
    for (int kind = 0; kind < LINE_KINDS; kind++)
        search->now.spare[kind] = lines_of_kind(board, kind) - pieces;
    for (int line = 0; line < search->lines; line++)
        search->counts[line] = (uint16_t)list_length(board->on_line, line);
    for (int square = 0; square < board->count; square++)
        search->live[square] = true;
}

enum fit exact_search(struct exact *search, int pieces, uint64_t work) {
    assert(pieces >= 0);
    if (pieces != search->pieces)
        start(search, pieces);
    for (int kind = 0; kind < search->kinds; kind++)
        if (search->now.spare[kind] < 0)
            return CANNOT_FIT;
    for (search->work = 0; search->now.placed < pieces;) {
        if (search->work >= work)
            return UNDECIDED;
        restart_if_due(search);
        if (!try_a_square(search) && !back_out(search))
            return CANNOT_FIT;
    }
    return FITS;
}

void exact_formation(const struct exact *search, int *column) {
    assert(search->now.placed == search->pieces);
    for (int i = 0; i < search->now.placed; i++) {
        const struct open_square square = search->board->squares[search->placed[i]];
        column[square.row] = square.column;
    }
}

struct exact *exact_create(const struct open_board *board, uint64_t seed) {
    struct exact *const search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    const int lines = board->first_line[LINE_KINDS];
    const size_t depths = (size_t)lines_of_kind(board, ROWS) + 1; // a choice fills a row
    search->board = board;
    search->pieces = -1;
    search->closed = calloc((size_t)board->count + 1, sizeof *search->closed);
    search->live = calloc((size_t)board->count + 1, sizeof *search->live);
    search->counts = calloc(depths * (size_t)lines + 1, sizeof *search->counts);
    if (!search->closed || !search->live || !search->counts) {
        exact_destroy(search);
        return NULL;
    }
    for (int line = 0; line < lines; line++) {
        search->failures[line] = 1 + (float)(scramble(++seed) % 65536) / 65536;
        search->weight[line] = 1 / search->failures[line];
    }
    return search;
}

void exact_destroy(struct exact *search) {
    if (!search)
        return;
    free(search->closed);
    free(search->live);
    free(search->counts);
    free(search);
}
