#include "formation/lookahead.h"

#include "formation/solve/small_board.h"

#include <assert.h>
#include <stdlib.h>

enum { PIECES_HANDED_OVER = 9 }; // for so few, looking ahead costs more than it saves

struct lookahead {
    const struct search *wanted;
    struct search last_rows; // its start has the rows that are filled here
    struct small_board board;
    uint32_t steps;
    bool ended;
};

static bool visit(void *context, const struct placement *placement) {
    struct lookahead *const ahead = context;
    ahead->ended = !ahead->wanted->visit(ahead->wanted->context, placement);
    return !ahead->ended;
}

static bool keep_going(void *context) {
    struct lookahead *const ahead = context;
    ahead->ended |= !ahead->wanted->keep_going(ahead->wanted->context);
    return !ahead->ended;
}

// Whether enough rows and columns have an open square, from this row down.
static bool has_room(int n, const uint32_t *open, int row, int pieces) {
    int rows = 0;
    uint32_t columns = 0;
    for (; row < n; row++) {
        rows += open[row] != 0;
        columns |= open[row];
    }
    return rows >= pieces && bit_count(columns) >= pieces;
}

// Lists the ways to put so many more pieces in this row and those below.
static void fill_from(struct lookahead *ahead, const uint32_t *open, int row, int pieces) {
    enum { STEPS_PER_POLL = 256 }; // a step may be a whole search of the last rows
    const int n = ahead->board.n;
    const uint64_t given_rows = ahead->wanted->rules->given_rows;
    if (ahead->ended || (++ahead->steps % STEPS_PER_POLL == 0 && !keep_going(ahead)) ||
        pieces < bit_count(given_rows >> row) || !has_room(n, open, row, pieces))
        return;
    if (pieces <= PIECES_HANDED_OVER) {
        ahead->last_rows.fixed_rows = row;
        search_placements(&ahead->last_rows);
        return;
    }
    for (uint32_t left = open[row]; left; left &= left - 1) {
        const int column = ahead->last_rows.start.column[row] = lowest_index(left);
        uint32_t below[USUAL_MAX_N];
        for (int other = 0; other < USUAL_MAX_N; other++)
            below[other] = open[other] & ~ahead->board.attacked[row][column][other];
        fill_from(ahead, below, row + 1, pieces - 1);
    }
    ahead->last_rows.start.column[row] = NO_PIECE;
    if (!has_bit(given_rows, row))
        fill_from(ahead, open, row + 1, pieces);
}

bool list_looking_ahead(const struct search *search) {
    const struct problem *const problem = search->rules->problem;
    assert(search->visit && search->keep_going && search->fixed_rows == 0);
    if (ruled_out_by_polya(problem))
        return true;
    struct lookahead *const ahead = calloc(1, sizeof *ahead);
    if (!ahead)
        return false;
    ahead->wanted = search;
    ahead->last_rows = (struct search){.rules = search->rules,
                                       .visit = visit,
                                       .keep_going = keep_going,
                                       .context = ahead,
                                       .start = empty_placement(problem->n)};
    small_board_start(problem, &ahead->board);
    uint32_t open[USUAL_MAX_N] = {0}; // here a given piece is placed like any other
    for (int row = 0; row < problem->n; row++)
        open[row] = (uint32_t)search->rules->usable[row];
    fill_from(ahead, open, 0, problem->pieces);
    free(ahead);
    return true;
}
