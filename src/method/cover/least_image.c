#include "method/cover/least_image.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SQUARES = MAX_N * MAX_N, MOST_CLASSES = 2 * SQUARES };

// The third corner of a triple whose first is (0, 0).
struct third {
    spot at;
    uint16_t class;
};

// An image of the fixed triple, with one corner at (0, 0).
struct copy {
    spot second, third;
    spot pivot_start, pivot_step; // the image of the pivot row
    uint8_t pivot_family;
    uint8_t per_row, per_column; // a step along that image is so many columns of the pivot row
};

// Steps on the torus index these tables as row * n + column.
struct least_image {
    const struct grid *grid;
    const struct triples *triples;
    int n;
    bool leaps;
    // For each linear map: the steps that it takes to leaps, and where it takes each fixed triple.
    uint16_t to_leap[MOST_MAPS][LEAPS];
    uint16_t corners[MOST_CLASSES][MOST_MAPS][2];

    int class, pivot_row;
    uint16_t first_copy[SQUARES + 2]; // by the second corner
    struct copy copies[6 * MOST_MAPS];

    const struct position *position;
    uint64_t taken[MAX_N];
    spot piece_on[MOST_EXACT_LINES]; // or NO_SPOT

    // n * n entries for each second corner, by rising class. A class that is too great ends them.
    struct third thirds[];
};

static uint16_t step_number(int n, spot step) {
    return (uint16_t)(row_of_spot(step) * n + column_of_spot(step));
}

static void list_thirds(const struct triples *triples, spot second, struct third *thirds) {
    const int n = triples->n, classes = triples->classes;
    uint16_t next[MOST_CLASSES + 1];
    memset(next, 0, (size_t)(classes + 1) * sizeof *next);
    for (int pass = 0; pass < 2; pass++) {
        for (int row = 0; row < n; row++)
            for (int column = 0; column < n; column++) {
                const spot at = spot_at(row, column);
                const uint16_t class = triples->class_at[triple_number(n, second, at)];
                if (class < classes && pass == 0)
                    next[class + 1]++;
                else if (class < classes)
                    thirds[next[class]++] = (struct third){at, class};
            }
        for (int class = 0; pass == 0 && class < classes; class ++)
            next[class + 1] = (uint16_t)(next[class + 1] + next[class]);
    }
    thirds[next[classes]].class = UINT16_MAX;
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
    rule->class = -1;
    rule->leaps = has_leap(piece) && !piece.rides;
    const spot leaps[LEAPS] = {spot_at(piece.near, piece.far), spot_at(piece.near, n - piece.far),
                               spot_at(piece.far, piece.near), spot_at(piece.far, n - piece.near)};
    for (int map = 0; map < triples->maps; map++) {
        for (int i = 0; i < LEAPS; i++)
            rule->to_leap[map][i] = step_number(n, mapped(n, triples->inverse[map], leaps[i]));
        for (int class = 0; class < triples->classes; class ++) {
            uint16_t *const corners = rule->corners[class][map];
            corners[0] = step_number(n, mapped(n, triples->map[map], triples->class[class].second));
            corners[1] = step_number(n, mapped(n, triples->map[map], triples->class[class].third));
        }
    }
    for (int i = 0; i < n * n; i++)
        list_thirds(triples, spot_at(i / n, i % n), rule->thirds + (size_t)i * squares);
    return rule;
}

int pivot_row(struct triple_class class) {
    return lowest_index(
        ~(1 | bit_at_64(row_of_spot(class.second)) | bit_at_64(row_of_spot(class.third))));
}

// The fixed triple under a linear map, with its corners in each of the six orders.
static void list_copies(const struct least_image *rule, int map, struct copy copies[6]) {
    const int n = rule->n;
    const struct linear_map forth = rule->triples->map[map], back = rule->triples->inverse[map];
    const struct triple_class fixed = rule->triples->class[rule->class];
    const spot corner[] = {0, mapped(n, forth, fixed.second), mapped(n, forth, fixed.third)};
    const spot pivot = mapped(n, forth, spot_at(rule->pivot_row, 0));
    uint8_t family = 0;
    while (rule->grid->line[forth.right][family] != rule->grid->line[0][family])
        family++;
    assert(family < QUEEN_FAMILIES);
    for (int order = 0; order < 6; order++) {
        const int first = order / 2, second = (first + 1 + order % 2) % 3;
        copies[order] = (struct copy){spot_difference(n, corner[second], corner[first]),
                                      spot_difference(n, corner[3 - first - second], corner[first]),
                                      spot_difference(n, pivot, corner[first]),
                                      forth.right,
                                      family,
                                      (uint8_t)column_of_spot(back.down),
                                      (uint8_t)column_of_spot(back.right)};
    }
}

void enter_class(struct least_image *rule, int class) {
    if (class == rule->class)
        return;
    const int n = rule->n, copies = 6 * rule->triples->maps;
    rule->class = class;
    rule->pivot_row = pivot_row(rule->triples->class[class]);
    struct copy unsorted[6 * MOST_MAPS];
    for (int i = 0; i < copies; i += 6)
        list_copies(rule, i / 6, unsorted + i);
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

static void strike(struct strikes *strikes, spot at) {
    strikes->at[strikes->count] = at;
    strikes->count += has_spot(strikes->live, at);
    remove_spot(strikes->live, at);
}

// A solution that holds this copy has another image with the fixed triple. That one's pivot piece
// must not be left of our own.
static bool strike_by_copy(const struct least_image *rule, spot at, const struct copy *copy,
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
    if ((row_of_spot(step) * copy->per_row + column_of_spot(step) * copy->per_column) % n >=
        own_column)
        return true;
    strike(strikes, third);
    return !whole;
}

bool strike_squares(const struct least_image *rule, spot at, int partners,
                    struct strikes *strikes) {
    const int n = rule->n;
    bool possible = true;
    for (int i = 0; i < partners; i++) {
        const size_t step = step_number(n, spot_difference(n, rule->position->piece[i], at));
        for (const struct third *third = rule->thirds + step * (size_t)(n * n);
             third->class < rule->class; third++)
            strike(strikes, spot_sum(n, at, third->at));
        if (rule->position->placed <= PIVOT_PIECE)
            continue;
        for (int copy = rule->first_copy[step]; copy < rule->first_copy[step + 1]; copy++)
            possible &= strike_by_copy(rule, at, &rule->copies[copy], strikes);
    }
    return possible;
}

// Negative if the image that takes `origin` to (0, 0), and then goes by `map`, is the lesser.
static int compare_image(const struct least_image *rule, const uint8_t column[MAX_N], spot origin,
                         struct linear_map map) {
    const int n = rule->n;
    uint8_t image[MAX_N] = {0};
    for (int row = 0; row < n; row++) {
        const spot at = mapped(n, map, spot_difference(n, spot_at(row, column[row]), origin));
        image[row_of_spot(at)] = (uint8_t)column_of_spot(at);
    }
    // The rows above the pivot are the fixed triple's, and so are alike.
    return memcmp(image, column, (size_t)n);
}

// For each step, the rows whose piece has another so far away.
static void list_steps(int n, const uint8_t column[MAX_N], uint64_t from_rows[SQUARES]) {
    memset(from_rows, 0, (size_t)(n * n) * sizeof *from_rows);
    for (int row = 1; row < n; row++)
        for (int above = 0; above < row; above++) {
            const int right = column[row] - column[above] + (column[row] < column[above] ? n : 0);
            const int step = (row - above) * n + right;
            from_rows[step] |= bit_at_64(above);
            from_rows[n * n + n - step] |= bit_at_64(row);
        }
}

uint64_t weigh_solution(const struct least_image *rule, const uint8_t column[MAX_N]) {
    const int n = rule->n, maps = rule->triples->maps;
    uint64_t from_rows[SQUARES];
    list_steps(n, column, from_rows);
    for (int class = 0; class < rule->class; class ++)
        for (int map = 0; map < maps; map++)
            if (from_rows[rule->corners[class][map][0]] & from_rows[rule->corners[class][map][1]])
                return 0;
    int symmetries = 0, safe_maps = 0;
    for (int map = 0; map < maps; map++) {
        const uint16_t *const corners = rule->corners[rule->class][map];
        for (uint64_t rows = from_rows[corners[0]] & from_rows[corners[1]]; rows;
             rows &= rows - 1) {
            const spot origin = spot_at(lowest_index(rows), column[lowest_index(rows)]);
            const int order = compare_image(rule, column, origin, rule->triples->inverse[map]);
            if (order < 0)
                return 0;
            symmetries += order == 0;
        }
    }
    for (int map = 0; map < maps; map++) {
        const uint16_t *const step = rule->to_leap[map];
        safe_maps += !rule->leaps || !(from_rows[step[0]] | from_rows[step[1]] |
                                       from_rows[step[2]] | from_rows[step[3]]);
    }
    assert(symmetries > 0 && n * n * safe_maps % symmetries == 0);
    return (uint64_t)(n * n * safe_maps / symmetries);
}
