// Backtracking written another way, to check the tuned search against. The two share the openings
// (cases.c), and those of version 2 read the tuned search's tables of attacks. Below an opening
// nothing is shared: this keeps the open squares of every row, strikes out what each piece attacks
// by walking the piece's moves, and reads symmetry and conflicts off the finished board.
#include "formation/conflicts.h"
#include "method/backtrack/backtrack.h"
#include "method/backtrack/cases.h"

#include <assert.h>
#include <stdlib.h>

struct open_by_row {
    uint64_t open[MAX_N];
};

struct backtrack_plain {
    struct counter_setup setup;
    struct problem board;
    struct rules opening_rules; // the search below an opening never reads them
    int n;
    struct open_by_row attacked[MAX_N][MAX_N]; // by a piece's row and column
    uint64_t must_fill;                        // a bitset of the rows that may not stay empty
    int column[MAX_N];
    unsigned weight;
    u128 *tally;
};

static void walk_move(struct backtrack_plain *plain, struct square from, struct square step,
                      bool repeats) {
    const int n = plain->n;
    struct square at = from;
    for (int steps = repeats ? n : 1; steps > 0; steps--) {
        at = (struct square){at.row + step.row, at.column + step.column};
        if (plain->setup.problem->board == BOARD_TORUS)
            at = (struct square){(at.row % n + n) % n, (at.column % n + n) % n};
        if (at.row >= 0 && at.row < n && at.column >= 0 && at.column < n)
            plain->attacked[from.row][from.column].open[at.row] |= bit_at_64(at.column);
    }
}

static void walk_moves(struct backtrack_plain *plain, struct square from) {
    const struct piece piece = plain->setup.problem->piece;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            walk_move(plain, from, (struct square){down, right}, true);
            if (!down || !right)
                continue;
            walk_move(plain, from, (struct square){down * piece.near, right * piece.far},
                      piece.rides);
            walk_move(plain, from, (struct square){down * piece.far, right * piece.near},
                      piece.rides);
        }
}

// Joins the components of every pair of queens on one wrapped diagonal.
static void add_conflicts(const struct backtrack_plain *plain) {
    const int n = plain->n, *const column = plain->column;
    int value[STATISTICS] = {0}, component[MAX_N], size[MAX_N] = {0};
    for (int a = 0; a < n; a++) {
        component[a] = a;
        for (int b = 0; b < a; b++) {
            if ((a - b + column[a] - column[b]) % n && (a - b - column[a] + column[b]) % n)
                continue;
            value[STATISTIC_CONFLICTS]++;
            for (int c = 0, joined = component[b]; c < a; c++)
                component[c] = component[c] == joined ? a : component[c];
        }
    }
    for (int a = 0; a < n; a++)
        size[component[a]]++;
    for (int a = 0; a < n; a++) {
        value[STATISTIC_ENGAGED] += size[a] > 1 ? size[a] : 0;
        value[STATISTIC_COMPONENTS] += size[a] > 1;
        if (size[a] > value[STATISTIC_LARGEST])
            value[STATISTIC_LARGEST] = size[a];
    }
    for (int statistic = 0; statistic < STATISTICS; statistic++)
        plain->tally[statistic * (n + 1) + value[statistic]] += plain->weight;
}

// The symmetric question has two entries: solutions that a half turn keeps, and a quarter turn.
static void add_solution(const struct backtrack_plain *plain) {
    if (wants_conflicts(plain->setup.problem)) {
        add_conflicts(plain);
        return;
    }
    plain->tally[0] += plain->weight;
    bool turns = plain->setup.problem->question->symmetric;
    for (int row = 0; turns && row < plain->n; row++)
        turns = plain->column[plain->column[row]] == plain->n - 1 - row;
    if (turns)
        plain->tally[1] += plain->weight;
}

// Adds every way to put `pieces` more pieces on the open squares of `row` and the rows below it.
static void fill(struct backtrack_plain *plain, const struct open_by_row *rows, int row,
                 int pieces) {
    const int n = plain->n, last = n - 1;
    assert(row >= 0 && pieces >= 0);
    if (pieces == 0) {
        if (!(plain->must_fill >> row))
            add_solution(plain);
        return;
    }
    if (row + pieces > n || atomic_load_explicit(plain->setup.cancel, memory_order_relaxed))
        return;
    const bool symmetric = plain->setup.problem->question->symmetric;
    for (uint64_t open = rows->open[row]; open; open &= open - 1) {
        const int column = plain->column[row] = lowest_index(open);
        struct open_by_row next;
        for (int below = row + 1; below < n; below++)
            next.open[below] = rows->open[below] & ~plain->attacked[row][column].open[below];
        // Under a half turn the piece has an image, which the rows between them must leave alone.
        for (int below = row + 1; symmetric && below < last - row; below++)
            next.open[below] &= ~plain->attacked[last - row][last - column].open[below];
        if (symmetric && row < last - row)
            next.open[last - row] &= bit_at_64(last - column);
        if (!symmetric || row != last - row || column == last - column)
            fill(plain, &next, row + 1, pieces - 1);
    }
    if (!has_bit(plain->must_fill, row))
        fill(plain, rows, row + 1, pieces);
}

static void add_opening(void *context, const struct first_rows *opening) {
    struct backtrack_plain *const plain = context;
    const struct problem *const problem = &plain->board;
    struct open_by_row rows = {0};
    plain->must_fill = 0;
    for (int row = 0; row < plain->n; row++) {
        const int fixed = opening->placement.column[row];
        const bool filled = problem->given[row] || (row < opening->rows && fixed != NO_PIECE);
        plain->must_fill |= (uint64_t)filled << row;
        rows.open[row] = problem->given[row] ? problem->given[row] : low_bits_64(plain->n);
        rows.open[row] &= ~problem->blocked[row];
        if (row < opening->rows)
            rows.open[row] &= fixed == NO_PIECE ? 0 : bit_at_64(fixed);
    }
    plain->weight = opening->weight;
    fill(plain, &rows, 0, problem->pieces);
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct backtrack_plain *const plain = state;
    plain->tally = tally;
    if (!ruled_out_by_polya(&plain->board))
        visit_openings(&plain->opening_rules, plain->setup.scheme, index, add_opening, plain);
    return true;
}

static void *create(const struct counter_setup *setup) {
    struct backtrack_plain *const plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->setup = *setup;
    plain->board = backtrack_board(setup->problem, setup->scheme);
    work_out_rules(&plain->board, &plain->opening_rules);
    plain->n = setup->problem->n;
    for (int row = 0; row < plain->n; row++)
        for (int column = 0; column < plain->n; column++)
            walk_moves(plain, (struct square){row, column});
    return plain;
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return 1 << 20;
}

const struct counter backtrack_plain = {create, add_case, free, memory_needed};
