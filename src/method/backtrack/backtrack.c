// The backtracking method. A case says where the first few pieces stand, in reading order: its
// number has a digit for each, made of the empty rows before the piece and its column.
#include "board/conflicts.h"
#include "method/backtrack/symmetric.h"
#include "method/method.h"

#include <stdlib.h>

struct backtrack {
    const struct problem *problem;
    const atomic_bool *cancel;
    unsigned weight; // of the case in hand
    u128 *tally;
};

static uint64_t digit_base(const struct problem *problem) {
    return (uint64_t)problem->n * (uint64_t)(problem->n - problem->pieces + 1);
}

static bool is_trivial(const struct problem *problem) {
    return problem->pieces == 0 || problem->pieces > problem->n || ruled_out_by_polya(problem);
}

// Enough for some tens of cases in a unit, since symmetry and attacks leave most of them empty.
static int fixed_pieces(const struct problem *problem) {
    if (is_trivial(problem))
        return 0;
    const uint64_t wanted = (uint64_t)32 << wanted_unit_bits(problem);
    int fixed = 1;
    for (uint64_t cases = digit_base(problem); cases < wanted && fixed < problem->pieces / 2;
         fixed++)
        cases *= digit_base(problem);
    return fixed;
}

static uint64_t case_count(const struct problem *problem) {
    uint64_t cases = 1;
    for (int fixed = fixed_pieces(problem); fixed > 0; fixed--)
        cases *= digit_base(problem);
    return cases;
}

// How many placements stand behind one whose i-th piece is in this column. On the plain board the
// first piece keeps to the left half. On the torus it keeps to column 0, and the second to a half.
static unsigned symmetry_weight(const struct problem *problem, int piece, int column) {
    const bool torus = problem->board == BOARD_TORUS;
    if (torus && piece == 0)
        return column == 0 ? (unsigned)problem->n : 0;
    if (piece != (torus ? 1 : 0))
        return 1;
    const int mirrored = torus ? problem->n - column : problem->n - 1 - column;
    return column < mirrored ? 2 : column == mirrored;
}

// Sets the search's first rows, and returns the case's weight: zero if it can be skipped.
static unsigned start_case(struct search *search, uint64_t index) {
    const struct problem *const problem = search->problem;
    const int fixed = fixed_pieces(problem);
    int spare_rows = problem->n - problem->pieces;
    unsigned weight = 1;
    for (int piece = 0; piece < fixed && weight; piece++, index /= digit_base(problem)) {
        const int digit = (int)(index % digit_base(problem));
        for (int empty = digit / problem->n; empty > 0; empty--) {
            if (spare_rows-- == 0)
                return 0;
            search->start.column[search->fixed_rows++] = NO_PIECE;
        }
        search->start.column[search->fixed_rows++] = digit % problem->n;
        weight *= symmetry_weight(problem, piece, digit % problem->n);
    }
    return weight;
}

static bool not_cancelled(void *backtrack) {
    return !atomic_load(((const struct backtrack *)backtrack)->cancel);
}

static bool add_conflicts(void *context, const struct placement *solution) {
    const struct backtrack *const backtrack = context;
    tally_conflicts(solution, backtrack->weight, backtrack->tally);
    return true;
}

static bool add_symmetric(void *context, const struct placement *solution) {
    const struct backtrack *const backtrack = context;
    const struct placement turned = image_of(solution, QUARTER_TURN);
    backtrack->tally[0] += backtrack->weight;
    backtrack->tally[1] += compare_placements(&turned, solution) == 0 ? backtrack->weight : 0;
    return true;
}

static bool add_case(void *state, uint64_t index, u128 *tally) {
    struct backtrack *const backtrack = state;
    struct search search = {
        .problem = backtrack->problem, .keep_going = not_cancelled, .context = backtrack};
    backtrack->weight = start_case(&search, index);
    backtrack->tally = tally;
    if (!backtrack->weight)
        return true;
    switch (backtrack->problem->question) {
    case QUESTION_COUNT:
        *tally += (u128)backtrack->weight * search_placements(&search);
        break;
    case QUESTION_CONFLICTS:
        search.visit = add_conflicts;
        search_placements(&search);
        break;
    case QUESTION_SYMMETRIC:
        search.visit = add_symmetric;
        search_half_turn_solutions(&search);
        break;
    }
    return true;
}

static void *create(const struct problem *problem, const struct kernel *kernel,
                    const atomic_bool *cancel) {
    (void)kernel;
    struct backtrack *const backtrack = malloc(sizeof *backtrack);
    if (backtrack)
        *backtrack = (struct backtrack){.problem = problem, .cancel = cancel};
    return backtrack;
}

static const char *objection(const struct problem *problem) {
    const bool usual = problem->board == BOARD_PLAIN && problem->pieces == problem->n;
    return usual || problem->question == QUESTION_COUNT ? NULL
                                                        : "it needs N pieces on the plain board";
}

static uint64_t memory_needed(const struct problem *problem) {
    (void)problem;
    return 1 << 20;
}

static const struct counter counter = {create, add_case, free};

const struct method backtrack_method = {
    .name = "backtrack",
    .version = 1,
    .divisor = 1,
    .objection = objection,
    .case_count = case_count,
    .memory_needed = memory_needed,
    .tuned = &counter,
    .plain = &counter,
};
