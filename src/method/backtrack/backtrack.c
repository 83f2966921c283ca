// The backtracking method. A case says where the first few pieces stand, in reading order. In
// version 1 its number has a digit for each, made of the empty rows before the piece and its
// column. In version 2 it joins two numbers of a range that is dealt out among the pieces' open
// squares.
#include "method/backtrack/backtrack.h"

#include "method/backtrack/symmetric.h"

static uint64_t digit_base(const struct problem *problem) {
    return (uint64_t)problem->n * (uint64_t)(problem->n - problem->pieces + 1);
}

static bool is_trivial(const struct problem *problem) {
    return problem->pieces == 0 || problem->pieces > problem->n || ruled_out_by_polya(problem);
}

static int unit_bits(const struct problem *problem) {
    const int n = problem->n, k = problem->pieces;
    if (problem->question->symmetric)
        return bounded_unit_bits(n - 16); // these searches are half as deep
    return bounded_unit_bits(k >= n ? 4 * n / 3 - 16 : 2 * k < n - 2 ? 2 * k : n - 2);
}

// Enough for some tens of cases in a unit, since symmetry and attacks leave most of them empty.
static int fixed_pieces(const struct problem *problem) {
    if (is_trivial(problem))
        return 0;
    const uint64_t wanted = (uint64_t)32 << unit_bits(problem);
    int fixed = 1;
    for (uint64_t cases = digit_base(problem); cases < wanted && fixed < problem->pieces / 2;
         fixed++)
        cases *= digit_base(problem);
    return fixed;
}

// How many placements stand behind one whose i-th piece is in this column. On the flat board the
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

// The second plan keeps other images: on the flat board the last piece that a case fixes keeps to
// the right half, and on the torus the first keeps to column n - 1 and the last to a half.
static unsigned second_weight(const struct problem *problem, int piece, int fixed, int column) {
    const bool torus = problem->board == BOARD_TORUS;
    if (piece == 0 && torus)
        return symmetry_weight(problem, 0, problem->n - 1 - column);
    return piece == fixed - 1 ? symmetry_weight(problem, torus, problem->n - 1 - column) : 1;
}

struct opening backtrack_opening(const struct problem *problem, enum variant variant,
                                 uint64_t index) {
    const int fixed = fixed_pieces(problem);
    const bool symmetric = !has_marked_squares(problem);
    int spare_rows = problem->n - problem->pieces;
    struct opening opening = {.weight = 1};
    for (int piece = 0; piece < fixed && opening.weight; piece++, index /= digit_base(problem)) {
        const int digit = (int)(index % digit_base(problem)), column = digit % problem->n;
        for (int empty = digit / problem->n; empty > 0; empty--) {
            if (spare_rows-- == 0)
                return (struct opening){0};
            opening.placement.column[opening.rows++] = NO_PIECE;
        }
        opening.placement.column[opening.rows++] = column;
        if (symmetric)
            opening.weight *= variant == VARIANT_FIRST
                                  ? symmetry_weight(problem, piece, column)
                                  : second_weight(problem, piece, fixed, column);
    }
    return opening;
}

enum { PARTS = 2, CASES_IN_A_UNIT = 8 }; // in version 2

static uint64_t case_count(const struct problem *problem, int version) {
    const uint64_t enough = (uint64_t)CASES_IN_A_UNIT << unit_bits(problem);
    uint64_t cases = 1;
    for (int fixed = fixed_pieces(problem); fixed > 0; fixed--)
        cases *= digit_base(problem);
    return version == 1 || cases < enough ? cases : enough;
}

// What it takes to open a case of version 2.
struct dealer {
    const struct rules *rules;
    int weighed;      // pieces that every opening fixes, since their columns give its weight
    int most_pieces;  // that an opening may fix
    int most_choices; // that it may make: a piece with one open square is no choice
    opening_visitor *visit;
    void *context;
};

// An opening so far. It has `width` numbers, and the one that is wanted is the `index`th.
struct hand {
    struct opening opening;
    int pieces, choices;
    uint64_t index, width;
    uint64_t turn; // how far along its squares the next piece starts
};

static uint64_t open_squares(const struct rules *rules, const struct opening *opening, int row) {
    const int n = rules->problem->n, *const column = opening->placement.column;
    uint64_t open = rules->usable[row] & ~under_leaps(rules, column, row);
    for (int above = 0; above < opening->rows; above++) {
        if (column[above] == NO_PIECE)
            continue;
        const uint64_t piece = bit_at_64(column[above]);
        const int apart = row - above;
        open &= ~(piece | piece << apart | piece >> apart);
        if (rules->problem->board == BOARD_TORUS)
            open &= ~(piece << (n - apart) | piece >> (n - apart));
    }
    return open;
}

static unsigned piece_weight(const struct dealer *dealer, int piece, int column) {
    return piece < dealer->weighed
               ? second_weight(dealer->rules->problem, piece, dealer->weighed, column)
               : 1;
}

// Lists the squares with weight that the next piece in reading order may take.
static uint64_t list_choices(const struct dealer *dealer, const struct hand *hand,
                             struct square choices[MAX_N * MAX_N]) {
    const struct problem *const problem = dealer->rules->problem;
    uint64_t count = 0;
    for (int row = hand->opening.rows; row + problem->pieces - hand->pieces <= problem->n; row++) {
        for (uint64_t open = open_squares(dealer->rules, &hand->opening, row); open;
             open &= open - 1)
            if (piece_weight(dealer, hand->pieces, lowest_index(open)))
                choices[count++] = (struct square){row, lowest_index(open)};
        if (problem->given[row])
            break;
    }
    return count;
}

// Deals the hand's numbers out in turn among the next piece's squares, and follows the one that is
// wanted. If the squares are more than the numbers, each number has several.
static void deal(const struct dealer *dealer, const struct hand *hand) {
    const bool deep_enough = hand->width == 1 || hand->choices == dealer->most_choices;
    if (hand->pieces == dealer->most_pieces || (deep_enough && hand->pieces >= dealer->weighed)) {
        if (hand->index == 0)
            dealer->visit(dealer->context, &hand->opening);
        return;
    }
    struct square choices[MAX_N * MAX_N];
    const uint64_t count = list_choices(dealer, hand, choices);
    for (uint64_t choice = count ? hand->index % count : 0; choice < count; choice += hand->width) {
        const struct square at = choices[(choice + hand->turn) % count];
        struct hand next = *hand;
        next.opening.placement.column[at.row] = at.column;
        next.opening.rows = at.row + 1;
        next.opening.weight *= piece_weight(dealer, next.pieces++, at.column);
        next.choices += count > 1;
        next.index = hand->index / count;
        next.width = hand->width < count ? 1 : (hand->width - choice + count - 1) / count;
        next.turn += choice;
        deal(dealer, &next);
    }
}

void visit_openings(const struct rules *rules, struct scheme scheme, uint64_t index,
                    opening_visitor *visit, void *context) {
    const struct problem *const problem = rules->problem;
    if (scheme.version == 1) {
        const struct opening opening = backtrack_opening(problem, scheme.variant, index);
        if (opening.weight)
            visit(context, &opening);
        return;
    }
    const int fixed = fixed_pieces(problem), halved = problem->board == BOARD_TORUS ? 3 : 2;
    const int weighed = fixed < halved ? fixed : halved;
    const struct dealer dealer = {.rules = rules,
                                  .weighed = has_marked_squares(problem) ? 0 : weighed,
                                  .most_pieces = problem->question->symmetric ? problem->n / 2
                                                                              : problem->pieces,
                                  .most_choices = fixed,
                                  .visit = visit,
                                  .context = context};
    struct hand hand = {.opening = {.placement = empty_placement(problem->n), .weight = 1},
                        .width = PARTS * case_count(problem, scheme.version)};
    for (hand.index = PARTS * index; hand.index < PARTS * (index + 1); hand.index++)
        deal(&dealer, &hand);
}

static uint64_t mirrored_row(int n, uint64_t squares) {
    uint64_t image = 0;
    for (; squares; squares &= squares - 1)
        image |= bit_at_64(n - 1 - lowest_index(squares));
    return image;
}

struct problem backtrack_board(const struct problem *problem, struct scheme scheme) {
    struct problem board = *problem;
    const int n = problem->n;
    const bool upside_down = scheme.version == 1;
    for (int row = 0; scheme.variant == VARIANT_SECOND && row < n; row++) {
        board.given[row] =
            upside_down ? problem->given[n - 1 - row] : mirrored_row(n, problem->given[row]);
        board.blocked[row] =
            upside_down ? problem->blocked[n - 1 - row] : mirrored_row(n, problem->blocked[row]);
    }
    return board;
}

enum { ANY_COUNT = ASKS_COUNT | WITH_N_PIECES | WITH_K_PIECES | UNMARKED | MARKED | ANY_N };

static const struct ability abilities[] = {
    {ANY_COUNT | ON_FLAT_BOARD | OF_QUEENS_OR_LEAPERS, USUAL_MAX_N},
    {ANY_COUNT | ON_FLAT_BOARD | OF_RIDERS, MAX_N},
    {ANY_COUNT | ON_TORUS | OF_QUEENS_OR_LEAPERS | OF_RIDERS, MAX_N},
    {ASKS_CONFLICTS | ON_USUAL_BOARD | OF_QUEENS_OR_LEAPERS | OF_RIDERS | ANY_N, USUAL_MAX_N},
    {ASKS_SYMMETRIC | ON_USUAL_BOARD | OF_QUEENS_OR_LEAPERS | OF_RIDERS | ANY_N, SYMMETRIC_MAX_N},
    {0},
};

static int merit(const struct problem *problem) {
    (void)problem;
    return MERIT_FALLBACK;
}

// Version 1 has the first plan's cases, mirrored, shifted or upside down.
static bool second_plan_may_repeat(const struct problem *problem) { return !is_trivial(problem); }

static int newest_version(const struct problem *problem, enum variant variant) {
    return variant == VARIANT_SECOND && second_plan_may_repeat(problem) ? 2 : 1;
}

static struct plan_size size(const struct problem *problem, struct scheme scheme) {
    return (struct plan_size){case_count(problem, scheme.version), unit_bits(problem), 1};
}

// The torus has no solution on most sizes.
static struct known_answers known_answers(const struct problem *problem, bool thorough) {
    if (problem->board == BOARD_TORUS)
        return (struct known_answers){thorough ? 13 : 11, 13};
    return (struct known_answers){10 + problem->n % 2 + 2 * thorough, 11};
}

const struct method backtrack_method = {
    .name = "backtrack",
    .last_variant = VARIANT_SECOND,
    .smallest_n = 1,
    .abilities = abilities,
    .merit = merit,
    .newest_version = newest_version,
    .second_plan_may_repeat = second_plan_may_repeat,
    .size = size,
    .known_answers = known_answers,
    .tuned = &backtrack_tuned,
    .plain = &backtrack_plain,
};
