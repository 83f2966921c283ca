#include "method/ability.h"

static unsigned piece_trait(struct piece piece) {
    const struct piece leaper = {piece.near, piece.far, false},
                       rider = {piece.near, piece.far, true};
    return same_piece(piece, QUEEN)        ? OF_QUEENS
           : same_piece(piece, SUPERQUEEN) ? OF_SUPERQUEENS
           : !has_leap(piece)              ? UNKNOWN_TRAIT
           : same_piece(piece, leaper)     ? OF_OTHER_LEAPERS
           : same_piece(piece, rider)      ? OF_RIDERS
                                           : UNKNOWN_TRAIT;
}

static unsigned traits_of(const struct problem *problem) {
    const unsigned question = problem->question == &count_question          ? ASKS_COUNT
                              : problem->question == &symmetric_question    ? ASKS_SYMMETRIC
                              : problem->question == &conflicts_question    ? ASKS_CONFLICTS
                              : problem->question == &quarter_turn_question ? ASKS_QUARTER_TURN
                              : problem->question == &shifts_question       ? ASKS_SHIFTS
                                                                            : UNKNOWN_TRAIT;
    const unsigned board = problem->board == BOARD_FLAT    ? ON_FLAT_BOARD
                           : problem->board == BOARD_TORUS ? ON_TORUS
                                                           : UNKNOWN_TRAIT;
    const unsigned pieces = has_range_of_k(problem) ? WITH_RANGE_OF_K
                            : has_n_pieces(problem) ? WITH_N_PIECES
                                                    : WITH_K_PIECES;
    return question | board | pieces | piece_trait(problem->piece) |
           (has_marked_squares(problem) ? MARKED : UNMARKED) | (problem->n % 2 ? ODD_N : EVEN_N);
}

int largest_n_of(const struct ability *abilities, const struct problem *problem, unsigned waived) {
    const unsigned needed = traits_of(problem) & ~waived;
    int largest = 0;
    for (; abilities->traits; abilities++)
        if (!(needed & ~abilities->traits) && abilities->largest_n > largest)
            largest = abilities->largest_n;
    return largest;
}

static const char *explain_lack(unsigned lacking, unsigned had) {
    if (lacking & (ASKS_SYMMETRIC | ASKS_QUARTER_TURN | ASKS_SHIFTS))
        return "it does not search for symmetric placements";
    if (lacking & ASKS_CONFLICTS)
        return "it only counts placements";
    if (lacking & ASKS_COUNT)
        return "it does not count all the placements";
    if (lacking & WITH_RANGE_OF_K)
        return "it takes one number of pieces at a time";
    if (lacking & (ON_FLAT_BOARD | ON_TORUS))
        return lacking & ON_TORUS ? "it needs the plain board" : "it needs the torus";
    if (lacking & (WITH_N_PIECES | WITH_K_PIECES))
        return !(lacking & WITH_K_PIECES) ? "it needs fewer than N pieces"
               : had & ON_TORUS           ? "it needs N pieces"
                                          : "it needs N pieces on the plain board";
    if (lacking & MARKED)
        return "it needs a board with no square given or blocked";
    if (lacking & (OF_QUEENS_OR_LEAPERS | OF_RIDERS))
        return had & OF_OTHER_LEAPERS ? "it takes no riders"
               : had & OF_SUPERQUEENS ? "it takes only queens and superqueens"
                                      : "it takes only queens";
    if (lacking & ANY_N)
        return lacking & ODD_N ? "it needs an even N" : "it needs an odd N";
    return "it does not know that kind of problem";
}

struct short_text explain_inability(const struct ability *abilities,
                                    const struct problem *problem) {
    const unsigned traits = traits_of(problem);
    const struct ability *nearest = abilities;
    for (const struct ability *at = abilities; at->traits; at++)
        if (bit_count(traits & ~at->traits) < bit_count(traits & ~nearest->traits))
            nearest = at;
    const int largest = largest_n_of(abilities, problem, 0);
    struct short_text why = {0};
    if (largest)
        APPEND(why.text, "it needs a board of at most %dx%d", largest, largest);
    else
        APPEND(why.text, "%s", explain_lack(traits & ~nearest->traits, nearest->traits));
    return why;
}
