#include "method/method.h"

#include <string.h>

const struct method *method_at(int index) {
    static const struct method *const methods[] = {&halves_method, &colours_method,
                                                   &backtrack_method, NULL};
    int at = 0;
    while (at < index && methods[at])
        at++;
    return methods[at];
}

const struct method *method_named(const char *name) {
    for (int i = 0; method_at(i); i++)
        if (strcmp(method_at(i)->name, name) == 0)
            return method_at(i);
    return NULL;
}

const struct method *fastest_method(const struct problem *problem) {
    enum { SMALLEST_WORTH_TABLES = 12 };
    if (problem->n < SMALLEST_WORTH_TABLES || colours_method.objection(problem))
        return &backtrack_method;
    return has_knight_moves(problem) && !halves_method.objection(problem) ? &halves_method
                                                                          : &colours_method;
}

int tally_width(const struct problem *problem) {
    switch (problem->question) {
    case QUESTION_SYMMETRIC:
        return 2;
    case QUESTION_CONFLICTS:
        return 4 * (problem->n + 1);
    case QUESTION_COUNT:
        break;
    }
    return 1;
}

int wanted_unit_bits(const struct problem *problem) {
    enum { FEWEST = 6, MOST = 20 };
    int bits = 4 * problem->n / 3 - 16;
    if (problem->question == QUESTION_SYMMETRIC)
        bits = problem->n - 16; // these searches are half as deep
    else if (problem->pieces < problem->n)
        bits = 2 * problem->pieces < problem->n - 2 ? 2 * problem->pieces : problem->n - 2;
    return bits < FEWEST ? FEWEST : bits > MOST ? MOST : bits;
}

u128 tally_count(const struct problem *problem, const u128 *tally) {
    u128 count = tally[0];
    for (int k = 1; problem->question == QUESTION_CONFLICTS && k <= problem->n; k++)
        count += tally[k];
    return count;
}
