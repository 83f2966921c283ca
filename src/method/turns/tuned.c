// The tuned counter of the turns method. For each map it tabulates what every square's orbit
// attacks, so that the search (loops/loops.h) places a whole orbit with one AND for each row.
#include "method/turns/cases.h"
#include "method/turns/loops/loops.h"
#include "method/turns/turns.h"

#include <stdlib.h>
#include <string.h>

LOOP_TABLES(turns_loops);

struct tuned_turns {
    struct counter_setup setup;
    uint64_t attacks[MAX_N][MAX_N]; // by rows apart and a piece's column; its own square too
    struct orbit_table half, quarter, shift;
};

// It turns the board by so many quarters, and then shifts it round the torus.
struct board_map {
    int quarters;
    struct square shift;
};

static struct square moved(int n, struct board_map map, struct square at) {
    for (int i = 0; i < map.quarters; i++)
        at = (struct square){at.column, n - 1 - at.row};
    return (struct square){(at.row + map.shift.row) % n, (at.column + map.shift.column) % n};
}

static void tabulate_attacks(struct tuned_turns *turns) {
    const struct problem *const problem = turns->setup.problem;
    const int n = problem->n, wrap = problem->board == BOARD_TORUS ? n : 0;
    for (int rows = 0; rows < n; rows++)
        for (int from = 0; from < n; from++)
            for (int to = 0; to < n; to++) {
                const int columns = abs(from - to);
                if (!rows || !columns || rows == columns || rows + columns == wrap ||
                    leap_joins(problem->piece, rows, columns, wrap))
                    turns->attacks[rows][from] |= bit_at_64(to);
            }
}

// False if the orbit has a blocked square, or attacks itself. By symmetry it is enough to ask
// whether its first square is attacked.
static bool trace_orbit(const struct tuned_turns *turns, struct board_map map, int lead_rows,
                        struct square first, struct orbit *orbit) {
    *orbit = (struct orbit){0};
    for (struct square at = first;;) {
        if (has_bit(turns->setup.problem->blocked[at.row], at.column))
            return false;
        if (at.row < lead_rows) {
            orbit->rows |= bit_at(at.row);
            orbit->column[at.row] = (uint8_t)at.column;
        }
        for (int row = 0; row < lead_rows; row++)
            orbit->attacked[row] |= turns->attacks[abs(row - at.row)][at.column];
        at = moved(turns->setup.problem->n, map, at);
        if (at.row == first.row && at.column == first.column)
            return true;
        if (has_bit(turns->attacks[abs(first.row - at.row)][at.column], first.column))
            return false;
    }
}

static void tabulate_orbits(const struct tuned_turns *turns, struct board_map map, int lead_rows,
                            struct orbit_table *table) {
    table->lead_rows = lead_rows;
    memset(table->usable, 0, sizeof table->usable);
    for (int row = 0; row < lead_rows; row++)
        for (int column = 0; column < turns->setup.problem->n; column++)
            if (trace_orbit(turns, map, lead_rows, (struct square){row, column},
                            &table->of[row][column]))
                table->usable[row] |= bit_at_64(column);
}

// The solutions that a map keeps, and that have pieces on the fixed squares, all in lead rows.
static uint64_t count_kept(const struct tuned_turns *turns, const struct orbit_table *table,
                           const struct square *fixed, int count) {
    uint64_t open[MOST_LEAD_ROWS];
    memcpy(open, table->usable, sizeof open);
    uint32_t filled = 0;
    uint8_t column_of[MOST_LEAD_ROWS] = {0};
    for (const struct square *at = fixed; at < fixed + count; at++) {
        // A quarter turn of an earlier fixed square may have filled this row already.
        if (has_bit(filled, at->row) && column_of[at->row] == at->column)
            continue;
        if (!has_bit(open[at->row], at->column))
            return 0;
        const struct orbit *const orbit = &table->of[at->row][at->column];
        filled |= orbit->rows;
        for (int row = 0; row < table->lead_rows; row++) {
            open[row] &= ~orbit->attacked[row];
            column_of[row] |= orbit->column[row];
        }
    }
    struct rows_left left = {0};
    for (int row = 0; row < table->lead_rows; row++)
        if (!has_bit(filled, row)) {
            left.row[left.count] = (uint8_t)row;
            left.open[left.count++] = open[row];
        }
    return turns_loops_by_kernel[turns->setup.kernel->id]->search_orbits(table, &left,
                                                                         turns->setup.cancel);
}

static int common_divisor(int a, int b) { return b ? common_divisor(b, a % b) : a; }

// A shift along the rows keeps no solution.
static uint64_t count_shifted(struct tuned_turns *turns, struct square shift) {
    if (shift.row == 0)
        return 0;
    const int lead_rows = common_divisor(turns->setup.problem->n, shift.row);
    tabulate_orbits(turns, (struct board_map){0, shift}, lead_rows, &turns->shift);
    return count_kept(turns, &turns->shift, &shift, 0);
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct tuned_turns *const turns = state;
    const struct problem *const problem = turns->setup.problem;
    const struct turns_case found = find_turns_case(problem, turns->setup.scheme.variant, index);
    if (found.weight && counts_half_turns(problem->question))
        tally[0] +=
            (u128)found.weight * count_kept(turns, &turns->half, found.squares, found.fixed);
    if (found.weight && problem->n % 4 < 2)
        tally[quarter_turn_entry(problem->question)] +=
            (u128)found.weight * count_kept(turns, &turns->quarter, found.squares, found.fixed);
    if (counts_shifts(problem->question))
        tally[SHIFTS_ENTRY] += count_shifted(turns, found.shift);
    return true;
}

static void *create(const struct counter_setup *setup) {
    struct tuned_turns *const turns = calloc(1, sizeof *turns);
    if (!turns)
        return NULL;
    turns->setup = *setup;
    tabulate_attacks(turns);
    const int top_half = (setup->problem->n + 1) / 2;
    tabulate_orbits(turns, (struct board_map){.quarters = 2}, top_half, &turns->half);
    tabulate_orbits(turns, (struct board_map){.quarters = 1}, top_half, &turns->quarter);
    return turns;
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return sizeof(struct tuned_turns) + (1 << 20);
}

const struct counter turns_tuned = {create, add_case, free, memory_needed};
