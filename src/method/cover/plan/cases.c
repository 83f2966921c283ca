// Opens a case from its number alone. A list of cases would not fit in memory, since there may be
// 2^36 of them. Reading the number as one digit for each row would leave nearly all of them empty.
//
// So each root of the search gets a range of numbers. A position deals its numbers out in turn,
// like cards, among the live squares of its tightest line. Each child renumbers its share from 0
// and does the same, until it has only one. To open number 9 of 28:
//
//   line of 4 squares    0 4 8 .. 24 | 1 5 [9] .. 25 | 2 6 .. 26 | 3 7 .. 27    now number 2 of 7
//   line of 3 squares    0 3 6       | 1 4           | [2] 5                    now number 0 of 2
//   line of 2 squares    [0]         | 1                                        the only one: stop
//
// If a line has more squares than there are numbers, the squares are dealt among the numbers. No
// piece is placed then, and each opening bars the squares that went to the others.
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/cover/plan/cases.h"

#include "method/cover/plan/pruning.h"

#include <assert.h>
#include <stdlib.h>

// A root's share is a guess at its cost, so that cases cost much the same. A class costs more the
// larger it is, and less the more triples of earlier classes prune it. Each share is under 2^50.
static void share_among_classes(const struct triples *triples, uint64_t *shares) {
    const uint64_t usual_size = 6 * (uint64_t)triples->map_count;
    uint64_t before = 0;
    for (int i = 0; i < triples->class_count; i++) {
        const uint64_t size = (uint64_t)triples->classes[i].size;
        shares[i] = size << 38;
        for (int power = 0; power < 4; power++)
            shares[i] = shares[i] * (2 * usual_size) / (2 * usual_size + before);
        before += size;
    }
}

// A side that ties with the top has its margin fixed. Any other has `nearer` squares to choose
// from.
static void share_round_ring(int n, uint64_t *shares) {
    for (int root = 0; root < n / 2 * TIE_PATTERNS; root++) {
        const uint64_t nearer = (uint64_t)(n - 2 - root / TIE_PATTERNS * 2);
        shares[root] = 1;
        for (int side = 0; side < 3; side++)
            shares[root] *= has_bit((uint64_t)root, side) ? 1 : nearer;
    }
}

// Fills first_opening. Every root gets one number, and the rest go by the roots' shares.
static void deal_openings(struct cover_cases *cases, uint64_t count) {
    uint64_t *const first = cases->first_opening, *const shares = first + 1;
    cases->roots = cases->triples ? cases->triples->class_count : (int)most_roots(cases->problem);
    if (cases->triples)
        share_among_classes(cases->triples, shares);
    else if (cases->symmetry == SYMMETRY_RING)
        share_round_ring(cases->problem->n, shares);
    else
        shares[0] = 1;
    assert(count >= (uint64_t)cases->roots);
    u128 total = 0, so_far = 0;
    for (int root = 0; root < cases->roots; root++)
        total += shares[root];
    // A torus has fewer classes than most_roots allows for, so its last numbers are empty.
    const uint64_t to_share = count - most_roots(cases->problem);
    for (int root = 0; root < cases->roots; root++) {
        so_far += shares[root];
        first[root + 1] = (uint64_t)(root + 1) + (uint64_t)(to_share * so_far / total);
    }
}

struct cover_cases *new_cases(const struct problem *problem, struct scheme scheme) {
    struct cover_cases *const cases = calloc(1, sizeof *cases);
    if (!cases)
        return NULL;
    cases->problem = problem;
    cases->scheme = scheme;
    cases->symmetry = symmetry_of(problem);
    assert(scheme.version == 1 || cases->symmetry == SYMMETRY_NONE);
    cases->parts = scheme.version == 1 ? 1 : 2;
    if (ruled_out_by_polya(problem))
        return cases;
    // Affine maps do not keep a leap, so the torus is searched for queens.
    const bool affine = cases->symmetry == SYMMETRY_AFFINE;
    draw_grid(&cases->grid, problem->n, problem->board,
              affine && !problem->piece.rides ? QUEEN : problem->piece);
    if (affine) {
        cases->triples = classify_triples(&cases->grid, scheme.variant);
        if (!cases->triples) {
            free_cases(cases);
            return NULL;
        }
    }
    deal_openings(cases, cover_plan_size(problem).cases * (uint64_t)cases->parts);
    return cases;
}

void free_cases(struct cover_cases *cases) {
    if (!cases)
        return;
    free(cases->triples);
    free(cases);
}

// False if the square is not live, or if a piece there is known to leave nothing to count.
static bool place_piece(const struct cover_cases *cases, struct opening *opening, spot at) {
    if (!has_spot(opening->position.live, at))
        return false;
    add_piece(&cases->grid, &opening->position, at);
    return !cases->triples ||
           prune_opening(cases->triples, opening->class_index, &opening->position);
}

struct choices next_choices(const struct cover_cases *cases, const struct opening *opening,
                            const struct position *position) {
    const struct grid *const grid = &cases->grid;
    if (!cases->triples || position->placed != PIVOT_PIECE)
        return tightest_line(grid, position, 0, grid->exact_families * grid->n);
    const int row = pivot_row(cases->triples->classes[opening->class_index]);
    return tightest_line(grid, position, row, row + 1);
}

static void bar(struct opening *opening, spot at) {
    opening->barred[row_of_spot(at)] |= bit_at_64(column_of_spot(at));
    remove_spot(opening->position.live, at);
}

// The ring is two rows and two columns near the middle, and a piece's margin is its distance from
// the nearer end of its side. Root 8 * margin + ties puts the top side's piece in column `margin`.
// Bits 0, 1 and 2 of `ties` say whether the bottom, left and right sides' pieces have that margin
// too; otherwise theirs must be greater.
static bool open_ring(const struct cover_cases *cases, int root, struct opening *opening) {
    const int n = cases->grid.n, top = n / 2 - (cases->scheme.variant == VARIANT_FIRST ? 1 : 2);
    const int margin = root / TIE_PATTERNS, ties = root % TIE_PATTERNS;
    for (int i = 0; i < n; i++) {
        const spot sides[] = {spot_at(n - 1 - top, i), spot_at(i, top), spot_at(i, n - 1 - top)};
        const int own_margin = i < n - 1 - i ? i : n - 1 - i;
        for (int side = 0; side < 3; side++)
            if (has_bit((uint64_t)ties, side) ? own_margin != margin : own_margin <= margin)
                bar(opening, sides[side]);
    }
    opening->weight = 8 * RING_DIVISOR / (1 + (unsigned)bit_count((uint64_t)ties));
    return place_piece(cases, opening, spot_at(top, margin));
}

static bool open_root(const struct cover_cases *cases, int root, struct opening *opening) {
    const struct problem *const problem = cases->problem;
    *opening = (struct opening){.class_index = root, .weight = 1};
    for (int row = 0; row < problem->n; row++)
        opening->position.live[row] = low_bits_64(problem->n) & ~problem->blocked[row];
    if (cases->symmetry == SYMMETRY_RING)
        return open_ring(cases, root, opening);
    if (cases->symmetry == SYMMETRY_AFFINE) {
        return place_piece(cases, opening, 0) &&
               place_piece(cases, opening, cases->triples->classes[root].second) &&
               place_piece(cases, opening, cases->triples->classes[root].third);
    }
    for (int row = 0; row < problem->n; row++)
        if (problem->given[row] &&
            !place_piece(cases, opening, spot_at(row, lowest_index(problem->given[row]))))
            return false;
    return true;
}

// With no symmetry to choose another image by, the second plan opens on other lines. Version 1
// avoids the rows. Version 2 avoids the line that the first plan would take, unless that is forced.
static struct choices opening_choices(const struct cover_cases *cases,
                                      const struct opening *opening) {
    const struct grid *const grid = &cases->grid;
    const struct position *const position = &opening->position;
    if (cases->symmetry != SYMMETRY_NONE || cases->scheme.variant == VARIANT_FIRST)
        return next_choices(cases, opening, position);
    if (cases->scheme.version == 1)
        return tightest_line(grid, position, grid->n, grid->exact_families * grid->n);
    const struct choices usual = next_choices(cases, opening, position);
    return usual.count > 1 ? tightest_other_line(grid, position, usual.line) : usual;
}

// Goes down from a root, as the top of this file shows. The position has `width` numbers, and the
// one being opened is the `index`th of them.
static bool narrow(const struct cover_cases *cases, uint64_t index, uint64_t width,
                   struct opening *opening) {
    struct position *const position = &opening->position;
    // Version 2 starts each line further along by the choices so far, or the two parts of a case
    // would often agree on every choice but their first.
    uint64_t turn = 0;
    while (width > 1 && position->placed < cases->grid.n) {
        const struct choices choices = opening_choices(cases, opening);
        const uint64_t count = (uint64_t)choices.count;
        if (count == 0)
            return false;
        if (width < count) {
            for (uint64_t i = 0; i < count; i++)
                if (i % width != index)
                    bar(opening, choices.at[(i + turn) % count]);
            return true;
        }
        const uint64_t choice = index % count;
        if (!place_piece(cases, opening, choices.at[(choice + turn) % count]))
            return false;
        turn += cases->scheme.version == 1 ? 0 : choice;
        index /= count;
        width = (width - choice + count - 1) / count;
    }
    return index == 0; // a full board may still have several numbers, and the first one holds it
}

bool open_case(const struct cover_cases *cases, uint64_t index, int part, struct opening *opening) {
    assert(part >= 0 && part < cases->parts);
    const uint64_t *const first = cases->first_opening;
    const uint64_t number = index * (uint64_t)cases->parts + (uint64_t)part;
    if (number >= first[cases->roots])
        return false;
    int root = 0;
    while (number >= first[root + 1])
        root++;
    return open_root(cases, root, opening) &&
           narrow(cases, number - first[root], first[root + 1] - first[root], opening);
}
