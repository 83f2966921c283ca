#include "problem/published.h"

#include "problem/codec.h"

struct published published_term(const struct sequence *sequence, int index) {
    struct published published = {.sequence = sequence->name, .index = index};
    int last = sequence->offset - 1;
    const char *at = sequence->terms;
    for (u128 term; scan_decimal(&at, &term); at += *at == ' ')
        if (++last == index) {
            published.count = term;
            APPEND(published.source.text, "OEIS %s", sequence->name);
        }
    for (const struct announcement *next = sequence->announced; next && next->term; next++) {
        at = next->term;
        if (++last == index && scan_decimal(&at, &published.count)) {
            published.unconfirmed = next->unconfirmed;
            APPEND(published.source.text, "%s; for OEIS %s", next->source, sequence->name);
        }
    }
    published.last_n = board_of_index(sequence, last);
    published.known = index <= last;
    published.elsewhere = !published.known && board_of_index(sequence, index) <= sequence->known_to;
    return published;
}

// Whether the sequence's terms for this board are that figure of some count.
static bool lists_figure(const struct sequence *sequence, int n, enum figure figure) {
    return sequence->subject != SUBJECT_CONFLICTS && sequence->subject != SUBJECT_MOST_PIECES &&
           sequence->figure == figure && !(sequence->has_lone_orbit && n == 1);
}

struct published published_in(const struct sequence *sequence, const struct problem *problem,
                              enum figure figure) {
    if (!same_piece(sequence->piece, problem->piece) || !lists_figure(sequence, problem->n, figure))
        return (struct published){0};
    struct problem count = *problem;
    count.question = &count_question;
    const struct row row = row_of_board(sequence, problem->n);
    for (int place = 0; place < row.length; place++) {
        const struct problem listed = problem_of_term(sequence, problem->n, place);
        if (same_problem(&listed, &count))
            return published_term(sequence, row.first_index + place);
    }
    return (struct published){0};
}

struct published published_figure(const struct problem *problem, enum figure figure) {
    struct published first = {0};
    for (int i = 0; !first.known && sequence_at(i); i++) {
        const struct published next = published_in(sequence_at(i), problem, figure);
        if (next.known || !first.sequence)
            first = next;
    }
    return first;
}

enum figure counted_figure(const struct problem *problem) {
    const struct question *const question = problem->question;
    return !question->symmetric          ? FIGURE_TOTAL
           : counts_half_turns(question) ? FIGURE_HALF_TURN
                                         : FIGURE_QUARTER_TURN;
}

struct published published_count(const struct problem *problem) {
    return published_figure(problem, counted_figure(problem));
}
