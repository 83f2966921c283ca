#include "problem/sequence.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

const char *figure_name(enum figure figure) {
    static const char *const names[] = {"total",       "fundamental", "orbits-of-8", "orbits-of-4",
                                        "orbits-of-2", "half-turn",   "quarter-turn"};
    return names[figure];
}

static const char *significant_digits(const char *name) { return name + 1 + strspn(name + 1, "0"); }

const struct sequence *sequence_named(const char *name) {
    for (int i = 0; toupper((unsigned char)name[0]) == 'A' && sequence_at(i); i++)
        if (strcmp(significant_digits(name), significant_digits(sequence_at(i)->name)) == 0)
            return sequence_at(i);
    return NULL;
}

static struct row lone_term(const struct sequence *sequence, int index, bool exists) {
    return (struct row){index, exists && index >= sequence->offset};
}

struct row row_of_board(const struct sequence *sequence, int n) {
    switch (sequence->indexing) {
    case BY_ODD_BOARD:
        return lone_term(sequence, n / 2, n % 2 == 1);
    case BY_EVEN_BOARD:
        return lone_term(sequence, n / 2, n % 2 == 0);
    case BY_ROWS_FROM_0:
        return (struct row){sequence->offset + n * (n + 1) / 2, n + 1};
    case BY_ROWS_FROM_1:
        return (struct row){sequence->offset + n * (n - 1) / 2, n};
    case BY_BOARD:
        break;
    }
    return lone_term(sequence, n, true);
}

int board_of_index(const struct sequence *sequence, int index) {
    assert(index >= sequence->offset);
    for (int n = 0;; n++) {
        const struct row row = row_of_board(sequence, n);
        if (row.length && index < row.first_index + row.length)
            return n;
    }
}

struct problem with_every_k(struct problem problem) {
    problem.pieces = 0;
    problem.range_length = problem.n + 1;
    return problem;
}

struct problem problem_of_term(const struct sequence *sequence, int n, int place) {
    assert(0 <= place && place < row_of_board(sequence, n).length);
    struct problem problem = usual_problem(n, sequence->piece);
    problem.board = sequence->board;
    if (sequence->subject == SUBJECT_K_PIECES)
        problem.pieces = sequence->pieces;
    else if (sequence->subject == SUBJECT_HALF_AS_MANY)
        problem.pieces = n / 2;
    else if (sequence->subject == SUBJECT_EACH_K)
        problem.pieces = place;
    else if (sequence->subject == SUBJECT_EACH_COLUMN)
        problem.given[0] = bit_at_64(place);
    return sequence->subject == SUBJECT_ANY_K ? with_every_k(problem) : problem;
}

int last_listed_index(const struct sequence *sequence) {
    int index = sequence->offset;
    for (const char *at = sequence->terms; *at; at++)
        index += *at == ' ';
    return index;
}

static const char *distinction(const struct sequence *sequence) {
    static const char *const figures[FIGURE_KINDS] = {"",
                                                      ", classes under symmetry",
                                                      ", orbits of 8",
                                                      ", orbits of 4",
                                                      ", orbits of 2",
                                                      ", kept by a half turn",
                                                      ", kept by a quarter turn"};
    static const char *const statistics[] = {", by conflicts", ", by engaged queens",
                                             ", by components", ", by largest component"};
    if (sequence->subject == SUBJECT_CONFLICTS)
        return statistics[sequence->statistic];
    if (sequence->subject == SUBJECT_EACH_COLUMN)
        return ", by the first row's column";
    return sequence->subject == SUBJECT_EACH_K ? ", by k" : figures[sequence->figure];
}

struct phrase describe_sequence(const struct sequence *sequence) {
    const enum subject subject = sequence->subject;
    struct phrase phrase = {0};
    if (subject == SUBJECT_K_PIECES)
        APPEND(phrase.text, "%d", sequence->pieces);
    else
        APPEND(phrase.text, "%s",
               subject == SUBJECT_HALF_AS_MANY  ? "n/2"
               : subject == SUBJECT_EACH_K      ? "k"
               : subject == SUBJECT_ANY_K       ? "any number of"
               : subject == SUBJECT_MOST_PIECES ? "the most"
                                                : "n");
    const char *const torus =
        sequence->indexing == BY_ODD_BOARD ? " on an odd torus" : " on the torus";
    APPEND(phrase.text, " %s%s%s", piece_plural(sequence->piece).text,
           sequence->board == BOARD_TORUS ? torus : "", distinction(sequence));
    return phrase;
}
