#include "method/halves/marked_cases.h"

#include "base/subsets.h"
#include "method/marked.h"

#include <stdlib.h>

// A symmetry of the square that turns columns into rows: a transposition, and then these mirrors.
struct exchange {
    bool upside_down, right_to_left;
};

static struct problem exchanged(const struct problem *board, struct exchange exchange) {
    const int n = board->n;
    struct problem image = *board;
    for (int column = 0; column < n; column++) {
        uint64_t blocked = 0;
        for (int row = 0; row < n; row++)
            if (has_bit(board->blocked[row], column))
                blocked |= bit_at_64(exchange.right_to_left ? n - 1 - row : row);
        image.blocked[exchange.upside_down ? n - 1 - column : column] = blocked;
    }
    return image;
}

struct problem transposed_board(const struct problem *board) {
    return exchanged(board, (struct exchange){false, false});
}

// Finds the first exchange that leaves the board as it is. False if there is none.
static bool find_exchange(const struct problem *board, struct exchange *exchange) {
    for (int mirrors = 0; mirrors < 4; mirrors++) {
        *exchange = (struct exchange){.upside_down = mirrors / 2, .right_to_left = mirrors % 2};
        const struct problem image = exchanged(board, *exchange);
        int row = 0;
        while (row < board->n && open_columns(&image, row) == open_columns(board, row))
            row++;
        if (row == board->n)
            return true;
    }
    return false;
}

// The lesser of a column's open squares in the bottom half, and in the other rows.
static int balance(const struct problem *board, int column) {
    int open[2] = {0, 0};
    for (int row = 0; row < board->n; row++)
        open[row >= board->n - board->n / 2] += !has_bit(board->blocked[row], column);
    return open[0] < open[1] ? open[0] : open[1];
}

// Any column gives the right total, but weight moves only if its queen may be above or below the
// middle. Of the columns with at least 50% of the best balance, the most central is the quickest,
// since its image is a row that the listing searches early.
static int column_to_reweigh(const struct problem *board) {
    const int n = board->n;
    int best = 0, chosen = -1;
    for (int column = 0; column < n; column++)
        best = balance(board, column) > best ? balance(board, column) : best;
    for (int column = 0; column < n; column++)
        if (2 * balance(board, column) >= best &&
            (chosen < 0 || abs(2 * column - (n - 1)) < abs(2 * chosen - (n - 1))))
            chosen = column;
    return chosen;
}

void marked_cases_init(struct marked_cases *cases, const struct problem *problem,
                       enum variant variant) {
    const int n = problem->n, h = n / 2;
    const struct problem board = with_only_blocks(problem);
    struct exchange exchange = {0};
    *cases = (struct marked_cases){.variant = variant,
                                   .reweighed = variant == VARIANT_SECOND &&
                                                find_exchange(&board, &exchange),
                                   .boards = {board, board}};
    if (!cases->reweighed) {
        cases->boards[1] = transposed_board(&board);
        return;
    }
    cases->column = column_to_reweigh(&board);
    const int row = exchange.upside_down ? n - 1 - cases->column : cases->column;
    const uint32_t half_row = low_bits(h) << (exchange.right_to_left ? 0 : n - h);
    cases->boards[0].blocked[row] |= low_bits(n) ^ half_row;
    cases->boards[1].blocked[row] |= half_row;
}

uint32_t marked_bottom_columns(int n, uint64_t index) { return nth_subset(n, n / 2, index); }

// The first plan transposes a case if its bottom right quadrant has an odd number of queens, and
// the second if even. A transposition keeps that number.
bool is_transposed_case(int n, enum variant variant, uint32_t bottom_columns) {
    return bit_count(bottom_columns >> (n - n / 2)) % 2 != (variant == VARIANT_SECOND);
}

int marked_case_terms(const struct marked_cases *cases, uint32_t bottom_columns,
                      struct case_term terms[MOST_TERMS]) {
    const struct problem *const boards = cases->boards;
    if (!cases->reweighed) {
        const bool transposed = is_transposed_case(boards->n, cases->variant, bottom_columns);
        terms[0] = (struct case_term){&boards[transposed], 1};
        return 1;
    }
    // A solution weighs 1, less 1 if the case has the losing column, plus 1 if it is of boards[0].
    const unsigned weight = !has_bit(bottom_columns, cases->column);
    terms[0] = (struct case_term){&boards[0], weight + 1};
    terms[1] = (struct case_term){&boards[1], weight};
    return weight ? 2 : 1;
}
