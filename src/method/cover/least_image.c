// Weighs solutions and prunes the search, for the tuned counter on the empty torus; no other board
// uses this file. A solution counts, for all of its images, only if
//
//   rule 1: it has no triple of a class before the one being searched, and
//   rule 2: it is the least of its images that hold that class's fixed triple.
//
// The *pivot* row is the first that the fixed triple leaves empty, so the first in which those
// images can differ. "The empty torus" in docs/methods/cover.md explains all three.
//
// The obvious way to apply the rules is to make all 8 n^2 phi(n) images of each solution, as the
// plain counter does. That is slow, and it lets the search finish many solutions that weigh
// nothing.
//
// Pruning looks at one pair of pieces at a time. The step from one to the other indexes two lists:
//
//   thirds[step]   | class 0 | class 1 | class 2 | ...    every third corner, sorted by class
//                  '-- struck by rule 1 --'               (here class 2 is being searched)
//   copies[step]   the *copies* of the fixed triple, its images under the maps, that have this side
//
// A solution that holds a copy has another image with the fixed triple, found by undoing the copy's
// map. By rule 2, that image's pivot piece must not be left of ours. It comes from the line onto
// which the map takes the pivot row:
//
//   the pivot row     . . . Q . . .
//   its image         x x x . . . .      a solution cannot hold both the whole copy and an x
//
// Weighing first makes, for each step, a bitset of the rows whose piece has another piece that step
// away. One AND of two such bitsets then finds every shift of a triple in the solution. So only the
// few images that hold the fixed triple are ever made.
#include "method/cover/least_image.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SQUARES = MAX_N * MAX_N };

// With (0, 0) and some second corner, the square `at` makes a triple of this class.
struct third_corner {
    spot at;
    uint16_t class_index;
};

// A copy of the fixed triple, shifted so that its first corner is (0, 0).
struct triple_copy {
    spot second, third;
    // The copy's map takes the pivot row to a line. It starts here, runs in this direction, and is
    // of this family.
    spot pivot_start, pivot_step;
    uint8_t pivot_family;
    // The inverse map takes a step of r rows and c columns along that line to one of
    // r * per_row + c * per_column columns along the pivot row, mod n.
    uint8_t per_row, per_column;
};

// A step is the difference of two squares, mod n. Tables hold it, or are indexed by it, as its
// step_number.
struct least_image {
    const struct grid *grid;
    const struct triples *triples;
    int n;
    bool leaps; // the counted piece has a leap that the search ignores
    // For each linear map: the steps that it takes to leaps, and where it takes the second and
    // third corners of each fixed triple.
    uint16_t to_leap[MOST_MAPS][LEAPS];
    uint16_t corners[MOST_CLASSES][MOST_MAPS][2];

    // Set by enter_class. The copies whose second corner is step s are those from first_copy[s] up
    // to first_copy[s + 1].
    int class_index, pivot_row;
    uint16_t first_copy[SQUARES + 2];
    struct triple_copy copies[6 * MOST_MAPS];

    // Set by enter_position.
    const struct position *position;
    uint64_t taken[MAX_N];           // the pieces, as a set of squares
    spot piece_on[MOST_EXACT_LINES]; // each line's piece, or NO_SPOT

    // A list for each second corner, n * n entries apart. Each is sorted by class, and ends with
    // the class UINT16_MAX.
    struct third_corner thirds[];
};

static uint16_t step_number(int n, spot step) {
    return (uint16_t)(row_of_spot(step) * n + column_of_spot(step));
}

// A counting sort: the first pass counts the triples of each class, and the second places them.
static void list_thirds(const struct triples *triples, spot second, struct third_corner *thirds) {
    const int n = triples->n, classes = triples->class_count;
    uint16_t next[MOST_CLASSES + 1];
    memset(next, 0, (size_t)(classes + 1) * sizeof *next);
    for (int pass = 0; pass < 2; pass++) {
        for (int row = 0; row < n; row++)
            for (int column = 0; column < n; column++) {
                const spot at = spot_at(row, column);
                const uint16_t class_index = triples->class_at[triple_number(n, second, at)];
                if (class_index < classes && pass == 0)
                    next[class_index + 1]++;
                else if (class_index < classes)
                    thirds[next[class_index]++] = (struct third_corner){at, class_index};
            }
        for (int i = 0; pass == 0 && i < classes; i++)
            next[i + 1] = (uint16_t)(next[i + 1] + next[i]);
    }
    thirds[next[classes]].class_index = UINT16_MAX;
}

struct least_image *new_least_image(const struct grid *grid, const struct triples *triples,
                                    struct piece piece) {
    const int n = grid->n;
    const size_t squares = (size_t)n * (size_t)n;
    struct least_image *const rule =
        calloc(1, sizeof *rule + squares * squares * sizeof *rule->thirds);
    if (!rule)
        return NULL;
    rule->grid = grid;
    rule->triples = triples;
    rule->n = n;
    rule->class_index = -1;
    rule->leaps = has_leap(piece) && !piece.rides;
    const spot leaps[LEAPS] = {spot_at(piece.near, piece.far), spot_at(piece.near, n - piece.far),
                               spot_at(piece.far, piece.near), spot_at(piece.far, n - piece.near)};
    for (int map = 0; map < triples->map_count; map++) {
        for (int i = 0; i < LEAPS; i++)
            rule->to_leap[map][i] = step_number(n, mapped(n, triples->inverse[map], leaps[i]));
        for (int class_index = 0; class_index < triples->class_count; class_index++) {
            uint16_t *const corners = rule->corners[class_index][map];
            corners[0] =
                step_number(n, mapped(n, triples->map[map], triples->classes[class_index].second));
            corners[1] =
                step_number(n, mapped(n, triples->map[map], triples->classes[class_index].third));
        }
    }
    for (int i = 0; i < n * n; i++)
        list_thirds(triples, spot_at(i / n, i % n), rule->thirds + (size_t)i * squares);
    return rule;
}

// Lists the fixed triple's copy under one linear map, with its corners in each of the six orders.
static void list_copies(const struct least_image *rule, int map, struct triple_copy copies[6]) {
    const int n = rule->n;
    const struct linear_map forth = rule->triples->map[map], back = rule->triples->inverse[map];
    const struct triple_class fixed = rule->triples->classes[rule->class_index];
    const spot corner[] = {0, mapped(n, forth, fixed.second), mapped(n, forth, fixed.third)};
    const spot pivot = mapped(n, forth, spot_at(rule->pivot_row, 0));
    // The pivot row's image is of the family whose line through (0, 0) also holds forth.right.
    uint8_t family = 0;
    while (rule->grid->line[forth.right][family] != rule->grid->line[0][family])
        family++;
    assert(family < QUEEN_FAMILIES);
    for (int order = 0; order < 6; order++) {
        const int first = order / 2, second = (first + 1 + order % 2) % 3;
        copies[order] = (struct triple_copy){
            .second = spot_difference(n, corner[second], corner[first]),
            .third = spot_difference(n, corner[3 - first - second], corner[first]),
            .pivot_start = spot_difference(n, pivot, corner[first]),
            .pivot_step = forth.right,
            .pivot_family = family,
            .per_row = (uint8_t)column_of_spot(back.down),
            .per_column = (uint8_t)column_of_spot(back.right)};
    }
}

void enter_class(struct least_image *rule, int class_index) {
    if (class_index == rule->class_index)
        return;
    const int n = rule->n, copies = 6 * rule->triples->map_count;
    rule->class_index = class_index;
    rule->pivot_row = pivot_row(rule->triples->classes[class_index]);
    struct triple_copy unsorted[6 * MOST_MAPS];
    for (int i = 0; i < copies; i += 6)
        list_copies(rule, i / 6, unsorted + i);
    // A counting sort by the second corner. Placing the copies moves each start down one entry.
    memset(rule->first_copy, 0, sizeof rule->first_copy);
    for (int i = 0; i < copies; i++)
        rule->first_copy[step_number(n, unsorted[i].second) + 2]++;
    for (int i = 2; i < n * n + 2; i++)
        rule->first_copy[i] = (uint16_t)(rule->first_copy[i] + rule->first_copy[i - 1]);
    for (int i = 0; i < copies; i++)
        rule->copies[rule->first_copy[step_number(n, unsorted[i].second) + 1]++] = unsorted[i];
}

void enter_position(struct least_image *rule, const struct position *position) {
    rule->position = position;
    memset(rule->taken, 0, sizeof rule->taken);
    for (int line = 0; line < QUEEN_FAMILIES * rule->n; line++)
        rule->piece_on[line] = NO_SPOT;
    for (int i = 0; i < position->placed; i++) {
        const spot at = position->piece[i];
        rule->taken[row_of_spot(at)] = bit_at_64(column_of_spot(at));
        for (int family = 0; family < QUEEN_FAMILIES; family++)
            rule->piece_on[rule->grid->line[at][family]] = at;
    }
}

// Lists the square if it was live. To save a branch it is always written, and only then counted, so
// the array strikes->at has one spare entry.
static void strike(struct strikes *strikes, spot at) {
    strikes->at[strikes->count] = at;
    strikes->count += has_spot(strikes->live, at);
    remove_spot(strikes->live, at);
}

// Applies rule 2 to a copy whose first corner is `at`, and whose second has a piece. The copy is
// whole if the third has one too. False if the pieces break the rule. With x as drawn above:
//
//   the pivot row's image has     whole copy       third corner still live
//   no piece                      strike each x    nothing
//   its piece on no x             nothing          nothing
//   its piece on an x             false            strike the third corner
static bool strike_by_copy(const struct least_image *rule, spot at, const struct triple_copy *copy,
                           struct strikes *strikes) {
    const int n = rule->n, own_column = column_of_spot(rule->position->piece[PIVOT_PIECE]);
    const spot third = spot_sum(n, at, copy->third);
    const bool whole = has_spot(rule->taken, third);
    if (!whole && !has_spot(strikes->live, third))
        return true;
    spot along = spot_sum(n, at, copy->pivot_start);
    const spot pivot = rule->piece_on[rule->grid->line[along][copy->pivot_family]];
    if (pivot == NO_SPOT) {
        for (int column = 0; whole && column < own_column; column++) {
            strike(strikes, along);
            along = spot_sum(n, along, copy->pivot_step);
        }
        return true;
    }
    const spot step = spot_difference(n, pivot, along);
    const int image_column =
        (row_of_spot(step) * copy->per_row + column_of_spot(step) * copy->per_column) % n;
    if (image_column >= own_column)
        return true;
    // The piece is on an x. A whole copy's third corner is taken, so striking it does nothing.
    strike(strikes, third);
    return !whole;
}

bool strike_squares(const struct least_image *rule, spot at, int partners,
                    struct strikes *strikes) {
    const int n = rule->n;
    bool possible = true;
    for (int i = 0; i < partners; i++) {
        const size_t step = step_number(n, spot_difference(n, rule->position->piece[i], at));
        for (const struct third_corner *third = rule->thirds + step * (size_t)(n * n);
             third->class_index < rule->class_index; third++)
            strike(strikes, spot_sum(n, at, third->at));
        if (rule->position->placed <= PIVOT_PIECE)
            continue;
        for (int copy = rule->first_copy[step]; copy < rule->first_copy[step + 1]; copy++)
            possible &= strike_by_copy(rule, at, &rule->copies[copy], strikes);
    }
    return possible;
}

// Shifts the solution so that `origin` is (0, 0), and applies `map`. Negative if this image is less
// than the solution, and 0 if they are the same.
static int compare_image(const struct least_image *rule, const uint8_t column[MAX_N], spot origin,
                         struct linear_map map) {
    const int n = rule->n;
    uint8_t image[MAX_N] = {0};
    for (int row = 0; row < n; row++) {
        const spot at = mapped(n, map, spot_difference(n, spot_at(row, column[row]), origin));
        image[row_of_spot(at)] = (uint8_t)column_of_spot(at);
    }
    return memcmp(image, column, (size_t)n);
}

// For each step, makes a bitset of the rows whose piece has another piece that step away.
static void list_steps(int n, const uint8_t column[MAX_N], uint64_t from_rows[SQUARES]) {
    memset(from_rows, 0, (size_t)(n * n) * sizeof *from_rows);
    for (int row = 1; row < n; row++)
        for (int above = 0; above < row; above++) {
            const int right = column[row] - column[above] + (column[row] < column[above] ? n : 0);
            const int step = (row - above) * n + right;
            from_rows[step] |= bit_at_64(above);
            // The step back is n - (row - above) rows and n - right columns. Neither needs reducing
            // mod n, since two pieces never share a row or a column.
            from_rows[n * n + n - step] |= bit_at_64(row);
        }
}

uint64_t weigh_solution(const struct least_image *rule, const uint8_t column[MAX_N]) {
    const int n = rule->n, maps = rule->triples->map_count;
    uint64_t from_rows[SQUARES];
    list_steps(n, column, from_rows);
    // Rule 1.
    for (int class_index = 0; class_index < rule->class_index; class_index++)
        for (int map = 0; map < maps; map++)
            if (from_rows[rule->corners[class_index][map][0]] &
                from_rows[rule->corners[class_index][map][1]])
                return 0;
    // Rule 2. An image that equals the solution comes from one of its symmetries.
    int symmetries = 0, safe_maps = 0;
    for (int map = 0; map < maps; map++) {
        const uint16_t *const corners = rule->corners[rule->class_index][map];
        for (uint64_t rows = from_rows[corners[0]] & from_rows[corners[1]]; rows;
             rows &= rows - 1) {
            const spot origin = spot_at(lowest_index(rows), column[lowest_index(rows)]);
            const int order = compare_image(rule, column, origin, rule->triples->inverse[map]);
            if (order < 0)
                return 0;
            symmetries += order == 0;
        }
    }
    // A map is safe if no leap attacks in its image. Each has n * n shifts, which are safe with it.
    for (int map = 0; map < maps; map++) {
        const uint16_t *const step = rule->to_leap[map];
        safe_maps += !rule->leaps || !(from_rows[step[0]] | from_rows[step[1]] |
                                       from_rows[step[2]] | from_rows[step[3]]);
    }
    assert(symmetries > 0 && n * n * safe_maps % symmetries == 0);
    return (uint64_t)(n * n * safe_maps / symmetries);
}
