#include "formation/formation.h"

_Static_assert(MOST_SQUARES >= MAX_N * MAX_N && MOST_SQUARES > LARGEST_BOARD, "room for squares");

void formation_of_rows(int n, const int *column, struct formation *formation) {
    start_formation(formation, n);
    for (int row = 0; row < n; row++)
        if (column[row] != NO_PIECE)
            add_piece(formation, (struct square){row, column[row]});
}

int engaged_pieces(const struct formation *solution) {
    const int n = solution->n;
    int on_diagonal[LARGEST_BOARD] = {0}, on_antidiagonal[LARGEST_BOARD] = {0}, engaged = 0;
    for (const struct square *at = solution->squares; at < solution->squares + n; at++) {
        on_diagonal[(n + at->row - at->column) % n]++;
        on_antidiagonal[(at->row + at->column) % n]++;
    }
    for (const struct square *at = solution->squares; at < solution->squares + n; at++)
        engaged += on_diagonal[(n + at->row - at->column) % n] > 1 ||
                   on_antidiagonal[(at->row + at->column) % n] > 1;
    return engaged;
}

// No solution of more than one piece is its own mirror image.
int orbit_size(const struct formation *solution) {
    const int last = solution->n - 1;
    int column[LARGEST_BOARD] = {0};
    for (int i = 0; i <= last; i++)
        column[solution->squares[i].row] = solution->squares[i].column;
    bool half_turn = true, quarter_turn = true;
    for (int row = 0; row <= last; row++) {
        half_turn &= column[last - row] == last - column[row];
        quarter_turn &= column[column[row]] == last - row;
    }
    return last == 0 ? 1 : quarter_turn ? 2 : half_turn ? 4 : 8;
}

bool next_attack(const struct problem *board, const struct formation *formation,
                 struct attacking_pair *pair) {
    const struct square *const squares = formation->squares;
    int earlier = pair->earlier + 1;
    for (int later = pair->later; later < squares_held(formation); later++, earlier = 0)
        for (; earlier < later; earlier++) {
            const enum attack attack = attack_between(board, squares[earlier], squares[later]);
            if (attack) {
                *pair = (struct attacking_pair){earlier, later, attack};
                return true;
            }
        }
    return false;
}

struct short_text name_square(enum notation notation, struct square square) {
    struct short_text name = {0};
    const int first = notation != NOTATION_FROM_0;
    if (notation == NOTATION_CHESS && square.column <= 'z' - 'a')
        APPEND(name.text, "%c%d", 'a' + square.column, square.row + 1);
    else
        APPEND(name.text, "(%d,%d)", square.row + first, square.column + first);
    return name;
}

struct phrase describe_attack(const struct problem *board, const struct formation *formation,
                              struct attacking_pair pair) {
    static const char *const kinds[] = {
        [ATTACK_SAME_SQUARE] = "are the same square",
        [ATTACK_ROW] = "attack along a row",
        [ATTACK_COLUMN] = "attack along a column",
        [ATTACK_DIAGONAL] = "attack along a diagonal",
        [ATTACK_LEAP] = "attack by a ",
        [ATTACK_WRAPPED_DIAGONAL] = "attack along a wrapped diagonal",
        [ATTACK_WRAPPED_LEAP] = "attack by a wrapped ",
    };
    const struct piece piece = board->piece;
    struct phrase phrase = {0};
    APPEND(phrase.text, "%s and %s %s",
           name_square(formation->notation, formation->squares[pair.earlier]).text,
           name_square(formation->notation, formation->squares[pair.later]).text,
           kinds[pair.attack]);
    if (pair.attack != ATTACK_LEAP && pair.attack != ATTACK_WRAPPED_LEAP)
        return phrase;
    if (same_piece(piece, SUPERQUEEN))
        APPEND(phrase.text, "knight's move");
    else
        APPEND(phrase.text, "%d,%d %s", piece.near, piece.far, piece.rides ? "ride" : "leap");
    return phrase;
}

bool keep_formation(void *kept, const struct formation *formation, struct error *error) {
    (void)error;
    *(struct formation *)kept = *formation;
    return true;
}
