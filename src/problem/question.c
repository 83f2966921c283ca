#include "problem/question.h"

#include <string.h>

const struct question count_question = {"count", "", false, 0};
const struct question symmetric_question = {"symmetric", "symmetric placements of ", true, 0};
const struct question conflicts_question = {"conflicts", "conflicts of ", false, 4};

const struct question *question_named(const char *name) {
    static const struct question *const all[] = {&count_question, &symmetric_question,
                                                 &conflicts_question, NULL};
    const struct question *const *at = all;
    while (*at && strcmp((*at)->name, name) != 0)
        at++;
    return *at;
}

int tally_width(const struct question *question, int n) {
    return question->statistics ? question->statistics * (n + 1) : 1 + question->symmetric;
}

int counting_entries(const struct question *question, int n) {
    return question->statistics ? n + 1 : 1;
}
