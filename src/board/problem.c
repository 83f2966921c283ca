#include "board/problem.h"

#include "base/text.h"

bool same_problem(const struct problem *a, const struct problem *b) {
    return a->n == b->n && a->pieces == b->pieces && a->piece == b->piece && a->board == b->board &&
           a->question == b->question;
}

const char *piece_name(enum piece piece) {
    return piece == PIECE_SUPERQUEEN ? "superqueen" : piece == PIECE_QUEEN ? "queen" : NULL;
}

const char *board_name(enum board board) {
    return board == BOARD_PLAIN ? "plain" : board == BOARD_TORUS ? "torus" : NULL;
}

const char *question_name(enum question question) {
    static const char *const names[] = {"count", "symmetric", "conflicts"};
    return question <= QUESTION_CONFLICTS ? names[question] : NULL;
}

struct phrase describe_problem(const struct problem *problem) {
    static const char *const openings[] = {"", "symmetric placements of ", "conflicts of "};
    struct phrase phrase = {0};
    APPEND(phrase.text, "%s%d %s%s", openings[problem->question], problem->pieces,
           piece_name(problem->piece), problem->pieces == 1 ? "" : "s");
    if (problem->board == BOARD_TORUS || problem->pieces != problem->n)
        APPEND(phrase.text, " on the %dx%d %s", problem->n, problem->n,
               problem->board == BOARD_TORUS ? "torus" : "board");
    return phrase;
}
