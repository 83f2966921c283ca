// The turns method in plain C, to check the tuned counter against. It shares only the cases with
// it. It fills the rows of the whole board in order, with every image of each piece, and holds each
// new piece against all the others.
#include "method/turns/cases.h"
#include "method/turns/turns.h"

#include <stdlib.h>

enum plain_map { BY_HALF_TURN, BY_QUARTER_TURN, BY_SHIFT };

struct plain_turns {
    struct counter_setup setup;
    bool attack[MAX_N][MAX_N]; // by rows apart and columns apart
    enum plain_map map;
    struct square shift;
};

struct pieces {
    int count;
    uint64_t rows; // that have one
    struct square at[MAX_N];
};

static struct square image_under(const struct plain_turns *plain, struct square at) {
    const int n = plain->setup.problem->n;
    if (plain->map == BY_HALF_TURN)
        return (struct square){n - 1 - at.row, n - 1 - at.column};
    if (plain->map == BY_QUARTER_TURN)
        return (struct square){n - 1 - at.column, at.row};
    return (struct square){(at.row + plain->shift.row) % n, (at.column + plain->shift.column) % n};
}

// Adds a piece and its images, until one is there already. False if one would be attacked or
// blocked.
static bool add_with_images(const struct plain_turns *plain, struct pieces *pieces,
                            struct square at) {
    for (;; at = image_under(plain, at)) {
        for (const struct square *other = pieces->at; other < pieces->at + pieces->count; other++) {
            if (other->row == at.row && other->column == at.column)
                return true;
            if (plain->attack[abs(other->row - at.row)][abs(other->column - at.column)])
                return false;
        }
        if (has_bit(plain->setup.problem->blocked[at.row], at.column))
            return false;
        pieces->at[pieces->count++] = at;
        pieces->rows |= bit_at_64(at.row);
    }
}

static uint64_t count_completions(const struct plain_turns *plain, struct pieces *pieces) {
    const int n = plain->setup.problem->n, count = pieces->count;
    const uint64_t rows = pieces->rows;
    if (count == n || atomic_load_explicit(plain->setup.cancel, memory_order_relaxed))
        return 1;
    uint64_t found = 0;
    for (int column = 0; column < n; column++) {
        if (add_with_images(plain, pieces, (struct square){lowest_index(~rows), column}))
            found += count_completions(plain, pieces);
        pieces->count = count;
        pieces->rows = rows;
    }
    return found;
}

static u128 weigh_turned(struct plain_turns *plain, enum plain_map map,
                         const struct turns_case *found) {
    struct pieces pieces = {0};
    plain->map = map;
    for (int i = 0; i < found->fixed; i++)
        if (!add_with_images(plain, &pieces, found->squares[i]))
            return 0;
    return found->weight ? (u128)found->weight * count_completions(plain, &pieces) : 0;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct plain_turns *const plain = state;
    const struct question *const question = plain->setup.problem->question;
    const struct turns_case found =
        find_turns_case(plain->setup.problem, plain->setup.scheme.variant, index);
    if (counts_half_turns(question))
        tally[0] += weigh_turned(plain, BY_HALF_TURN, &found);
    tally[quarter_turn_entry(question)] += weigh_turned(plain, BY_QUARTER_TURN, &found);
    if (found.shift.row || found.shift.column) {
        plain->map = BY_SHIFT;
        plain->shift = found.shift;
        tally[SHIFTS_ENTRY] += count_completions(plain, &(struct pieces){0});
    }
    return true;
}

static void *create(const struct counter_setup *setup) {
    struct plain_turns *const plain = calloc(1, sizeof *plain);
    if (!plain)
        return NULL;
    plain->setup = *setup;
    for (int rows = 0; rows < setup->problem->n; rows++)
        for (int columns = 0; columns < setup->problem->n; columns++)
            plain->attack[rows][columns] =
                attack_between(setup->problem, (struct square){0, 0},
                               (struct square){rows, columns}) != ATTACK_NONE;
    return plain;
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return 1 << 20;
}

const struct counter turns_plain = {create, add_case, free, memory_needed};
