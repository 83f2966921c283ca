#include "problem/question.h"

#include <string.h>

const struct question count_question = {"count", "", 0, 0};
const struct question symmetric_question = {"symmetric", "symmetric placements of ", 2, 0};
const struct question quarter_turn_question = {"quarter-turn", "quarter-turn placements of ", 1, 0};
const struct question shifts_question = {"shifts", "symmetric placements of ", 3, 0};
const struct question conflicts_question = {"conflicts", "conflicts of ", 0, 4};

const struct question *question_named(const char *name) {
    static const struct question *const all[] = {&count_question,     &symmetric_question,
                                                 &conflicts_question, &quarter_turn_question,
                                                 &shifts_question,    NULL};
    const struct question *const *at = all;
    while (*at && strcmp((*at)->name, name) != 0)
        at++;
    return *at;
}

int tally_width(const struct question *question, int n) {
    if (question->symmetric)
        return question->symmetric;
    return question->statistics ? question->statistics * (n + 1) : 1;
}

int counting_entries(const struct question *question, int n) {
    return question->statistics ? n + 1 : 1;
}
