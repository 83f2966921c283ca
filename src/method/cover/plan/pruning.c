// Applies the two rules of triples.h straight from their definitions. It runs once for each piece
// of an opening, so it needs no tables of its own.
//
// Rule 1: two pieces rule out every square that would make a triple of an earlier class with them.
//
// Rule 2: a *copy* is the image of the fixed triple under some affine map. If a solution holds a
// copy, undoing the map gives another solution with the fixed triple, which must not be the lesser.
// Its pivot piece comes from the line onto which the map takes the pivot row. So if our own pivot
// piece is in column c, the first c squares of that line must be empty:
//
//   the pivot row     . . . Q . . .      c = 3
//   its image         x x x . . . .      no piece on an x, if the whole copy is on the board
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/cover/plan/pruning.h"

static void strike_earlier_triples(const struct triples *triples, int class_index, spot a, spot b,
                                   uint64_t live[MAX_N]) {
    const int n = triples->n, shift = column_of_spot(a);
    const spot second = spot_difference(n, b, a);
    for (int row = 0; row < n; row++) {
        const spot row_start = spot_at((row + n - row_of_spot(a)) % n, 0);
        const uint16_t *const by_column = triples->class_at + triple_number(n, second, row_start);
        uint64_t struck = 0;
        for (uint64_t rest = live[row]; rest; rest &= rest - 1) {
            const int right = lowest_index(rest) - shift;
            struck |= by_column[right < 0 ? right + n : right] < class_index ? rest & -rest : 0;
        }
        live[row] &= ~struck;
    }
}

// A copy that has pieces on two of its corners.
struct begun_copy {
    spot third;                   // the other corner
    spot pivot_start, pivot_step; // the image of the pivot row: its first square, and its direction
};

// `taken` has the squares of all the pieces. False if they break rule 2.
static bool strike_for_copy(int n, struct begun_copy copy, const uint64_t taken[MAX_N],
                            struct position *position) {
    const bool whole = has_spot(taken, copy.third);
    spot along = copy.pivot_start;
    for (int column = 0; column < column_of_spot(position->piece[PIVOT_PIECE]); column++) {
        if (has_spot(taken, along)) {
            remove_spot(position->live, copy.third);
            return !whole;
        }
        if (whole)
            remove_spot(position->live, along);
        along = spot_sum(n, along, copy.pivot_step);
    }
    return true;
}

// Finds each copy that has one corner on the given piece, and another on a piece before it.
static bool strike_for_copies(const struct triples *triples, struct triple_class fixed, int piece,
                              struct position *position) {
    const int n = triples->n;
    uint64_t taken[MAX_N] = {0}, before[MAX_N] = {0};
    for (int i = 0; i < position->placed; i++) {
        const spot at = position->piece[i];
        taken[row_of_spot(at)] = bit_at_64(column_of_spot(at));
        before[row_of_spot(at)] = i < piece ? taken[row_of_spot(at)] : 0;
    }
    for (int i = 0; i < triples->map_count; i++) {
        const struct linear_map map = triples->map[i];
        const spot corner[] = {0, mapped(n, map, fixed.second), mapped(n, map, fixed.third)};
        for (int first = 0; first < 3; first++) {
            const spot shift = spot_difference(n, position->piece[piece], corner[first]);
            for (int second = 0; second < 3; second++) {
                if (second == first || !has_spot(before, spot_sum(n, corner[second], shift)))
                    continue;
                const spot pivot_start = mapped(n, map, spot_at(pivot_row(fixed), 0));
                const struct begun_copy copy = {spot_sum(n, corner[3 - first - second], shift),
                                                spot_sum(n, pivot_start, shift), map.right};
                if (!strike_for_copy(n, copy, taken, position))
                    return false;
            }
        }
    }
    return true;
}

bool prune_opening(const struct triples *triples, int class_index, struct position *position) {
    const int newest = position->placed - 1;
    for (int i = 0; class_index > 0 && i < newest; i++)
        strike_earlier_triples(triples, class_index, position->piece[newest], position->piece[i],
                               position->live);
    if (newest < PIVOT_PIECE)
        return true;
    // Rule 2 needs the pivot piece, so the pairs of the fixed triple have waited for it.
    for (int piece = newest == PIVOT_PIECE ? 1 : newest; piece <= newest; piece++)
        if (!strike_for_copies(triples, triples->classes[class_index], piece, position))
            return false;
    return true;
}
