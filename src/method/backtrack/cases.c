// Numbers the cases. A case says where the first few pieces stand, in reading order.
//
// In version 1 its number has a digit for each of those pieces, the first piece's lowest. A digit
// is n * (the empty rows just before the piece) + its column. With n pieces no row is empty:
//
//   n = 6, case 199 = 1 + 3 * 6 + 5 * 36      columns 1, 3 and 5 of rows 0, 1 and 2
//
// Any such numbering groups the solutions by their first pieces, so a second plan of this kind only
// mirrors the first. Version 2 deals a range of numbers out in turn, like cards, among the squares
// that the next piece may take. Each square renumbers its share from 0 and does the same. Case i
// joins the numbers 2i and 2i + 1, which differ at the first *choice*: a piece with several squares
// to take. docs/methods/backtrack.md works an example of each version.
//
// Frozen: released plans depend on exactly what this file computes.
#include "method/backtrack/cases.h"

static uint64_t digit_base(const struct problem *problem) {
    return (uint64_t)problem->n * (uint64_t)(problem->n - problem->pieces + 1);
}

bool has_nothing_to_search(const struct problem *problem) {
    return problem->pieces == 0 || problem->pieces > problem->n || ruled_out_by_polya(problem);
}

// log2 of the number of units, which is kept between 6 and 20. The formulas are rules of thumb that
// give a larger search more units, and no count depends on them: 4n/3 - 16 for n pieces, and for
// fewer, 2 for each piece, up to n - 2.
static int unit_bits(const struct problem *problem) {
    const int n = problem->n, k = problem->pieces;
    if (problem->question->symmetric)
        return bounded_unit_bits(n - 16); // a search for half turns fills only half the rows
    return bounded_unit_bits(k >= n ? 4 * n / 3 - 16 : 2 * k < n - 2 ? 2 * k : n - 2);
}

// How many pieces a case of version 1 fixes: enough for some tens of cases in a unit, since
// symmetry and attacks leave most of them empty.
static int fixed_pieces(const struct problem *problem) {
    if (has_nothing_to_search(problem))
        return 0;
    const uint64_t wanted = (uint64_t)32 << unit_bits(problem);
    int fixed = 1;
    for (uint64_t cases = digit_base(problem); cases < wanted && fixed < problem->pieces / 2;
         fixed++)
        cases *= digit_base(problem);
    return fixed;
}

// The factor that a piece in this column gives to the weight; `piece` counts from 0 in reading
// order. On the flat board the first piece keeps to the left half. On the torus it keeps to column
// 0, and the second to the columns up to n/2. A column that is its own mirror image weighs 1.
static unsigned symmetry_weight(const struct problem *problem, int piece, int column) {
    const bool torus = problem->board == BOARD_TORUS;
    if (torus && piece == 0)
        return column == 0 ? (unsigned)problem->n : 0;
    if (piece != (torus ? 1 : 0))
        return 1;
    const int mirrored = torus ? problem->n - column : problem->n - 1 - column;
    return column < mirrored ? 2 : column == mirrored;
}

// The same for the second plan, which counts columns from the right. On the torus the first piece
// keeps to column n - 1. The piece that keeps to a half is the last of the first `weighed` pieces:
// in version 1 those are all that a case fixes, and in version 2 at most two, or three on the
// torus.
static unsigned second_weight(const struct problem *problem, int piece, int weighed, int column) {
    const bool torus = problem->board == BOARD_TORUS;
    if (piece == 0 && torus)
        return symmetry_weight(problem, 0, problem->n - 1 - column);
    const int halved_piece = torus ? 1 : 0; // the one that the first plan keeps to a half
    return piece == weighed - 1 ? symmetry_weight(problem, halved_piece, problem->n - 1 - column)
                                : 1;
}

struct first_rows backtrack_opening(const struct problem *problem, enum variant variant,
                                    uint64_t index) {
    const int fixed = fixed_pieces(problem);
    const bool unmarked = !has_marked_squares(problem);
    int spare_rows = problem->n - problem->pieces;
    struct first_rows opening = {.weight = 1};
    for (int piece = 0; piece < fixed && opening.weight; piece++, index /= digit_base(problem)) {
        const int digit = (int)(index % digit_base(problem)), column = digit % problem->n;
        for (int empty = digit / problem->n; empty > 0; empty--) {
            if (spare_rows-- == 0)
                return (struct first_rows){0};
            opening.placement.column[opening.rows++] = NO_PIECE;
        }
        opening.placement.column[opening.rows++] = column;
        if (unmarked)
            opening.weight *= variant == VARIANT_FIRST
                                  ? symmetry_weight(problem, piece, column)
                                  : second_weight(problem, piece, fixed, column);
    }
    return opening;
}

enum { PARTS = 2, CASES_IN_A_UNIT = 8 }; // in version 2

// Version 2 has CASES_IN_A_UNIT cases for each unit, but never more cases than version 1.
static uint64_t case_count(const struct problem *problem, int version) {
    const uint64_t enough = (uint64_t)CASES_IN_A_UNIT << unit_bits(problem);
    uint64_t cases = 1;
    for (int fixed = fixed_pieces(problem); fixed > 0; fixed--)
        cases *= digit_base(problem);
    return version == 1 || cases < enough ? cases : enough;
}

// What stays the same while a case of version 2 is opened.
struct opening_dealer {
    const struct rules *rules;
    int weighed;      // pieces that every opening fixes, since their columns give its weight
    int most_pieces;  // that an opening may fix
    int most_choices; // that it may make: a piece with one open square is no choice
    opening_visitor *visit;
    void *context;
};

// An opening so far. It has been dealt `numbers` numbers, renumbered from 0, and the one being
// opened is `number`.
struct partial_opening {
    struct first_rows opening;
    int pieces, choices; // how many it has placed, and made
    uint64_t number, numbers;
    uint64_t start; // the sum of the remainders so far: the next deal starts so many squares along
};

// The squares of a row below the opening that are not blocked, and that neither its pieces nor the
// given ones attack. The plan needs exactly these, so `rules` must never prune any further.
static uint64_t open_squares(const struct rules *rules, const struct first_rows *opening, int row) {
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

static unsigned piece_weight(const struct opening_dealer *dealer, int piece, int column) {
    return piece < dealer->weighed
               ? second_weight(dealer->rules->problem, piece, dealer->weighed, column)
               : 1;
}

// Lists the squares with weight that the next piece in reading order may take.
static uint64_t list_squares(const struct opening_dealer *dealer,
                             const struct partial_opening *partial,
                             struct square squares[MAX_N * MAX_N]) {
    const struct problem *const problem = dealer->rules->problem;
    uint64_t count = 0;
    for (int row = partial->opening.rows; row + problem->pieces - partial->pieces <= problem->n;
         row++) {
        for (uint64_t open = open_squares(dealer->rules, &partial->opening, row); open;
             open &= open - 1)
            if (piece_weight(dealer, partial->pieces, lowest_index(open)))
                squares[count++] = (struct square){row, lowest_index(open)};
        if (problem->given[row])
            break;
    }
    return count;
}

// Deals the opening's numbers out in turn among the next piece's `count` squares, and follows the
// one that is wanted. The numbers with remainder r, mod count, go to the square r + start, mod
// count, where each is renumbered as its quotient. With 8 numbers, 3 squares and a start of 1:
//
//   square       0      1        2
//   remainder    2      0        1
//   numbers      2 5    0 3 6    1 4 7      so number 5 of 8 becomes number 1 of 2, on square 0
//
// The loop then runs once. If the squares are more than the numbers, it runs for each remainder
// that is `number` mod `numbers`, and each of those squares gets number 0 of 1.
static void deal(const struct opening_dealer *dealer, const struct partial_opening *partial) {
    const bool deep_enough = partial->numbers == 1 || partial->choices == dealer->most_choices;
    if (partial->pieces == dealer->most_pieces ||
        (deep_enough && partial->pieces >= dealer->weighed)) {
        if (partial->number == 0) // any other numbers that it still has are empty
            dealer->visit(dealer->context, &partial->opening);
        return;
    }
    struct square squares[MAX_N * MAX_N];
    const uint64_t count = list_squares(dealer, partial, squares);
    for (uint64_t remainder = count ? partial->number % count : 0; remainder < count;
         remainder += partial->numbers) {
        const struct square at = squares[(remainder + partial->start) % count];
        struct partial_opening next = *partial;
        next.opening.placement.column[at.row] = at.column;
        next.opening.rows = at.row + 1;
        next.opening.weight *= piece_weight(dealer, next.pieces++, at.column);
        next.choices += count > 1;
        next.number = partial->number / count;
        // This square's share is remainder, remainder + count, and so on, below `numbers`.
        next.numbers =
            partial->numbers < count ? 1 : (partial->numbers - remainder + count - 1) / count;
        next.start += remainder;
        deal(dealer, &next);
    }
}

void visit_openings(const struct rules *rules, struct scheme scheme, uint64_t index,
                    opening_visitor *visit, void *context) {
    const struct problem *const problem = rules->problem;
    if (scheme.version == 1) {
        const struct first_rows opening = backtrack_opening(problem, scheme.variant, index);
        if (opening.weight)
            visit(context, &opening);
        return;
    }
    const int fixed = fixed_pieces(problem), most_weighed = problem->board == BOARD_TORUS ? 3 : 2;
    const int weighed = fixed < most_weighed ? fixed : most_weighed;
    const struct opening_dealer dealer = {
        .rules = rules,
        .weighed = has_marked_squares(problem) ? 0 : weighed,
        .most_pieces = problem->question->symmetric ? problem->n / 2 : problem->pieces,
        .most_choices = fixed,
        .visit = visit,
        .context = context};
    struct partial_opening partial = {
        .opening = {.placement = empty_placement(problem->n), .weight = 1},
        .numbers = PARTS * case_count(problem, scheme.version)};
    for (partial.number = PARTS * index; partial.number < PARTS * (index + 1); partial.number++)
        deal(&dealer, &partial);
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

struct plan_size backtrack_plan_size(const struct problem *problem, struct scheme scheme) {
    // Weights are whole numbers, so the sum of the tallies needs no dividing.
    return (struct plan_size){.cases = case_count(problem, scheme.version),
                              .unit_bits = unit_bits(problem),
                              .divisor = 1};
}
