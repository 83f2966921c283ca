#include "method/registry.h"

#include <string.h>

// A method is its folder, and a line here. The build reads these lines too.
#define FOR_EACH_METHOD(DO)                                                                        \
    DO(halves)                                                                                     \
    DO(colours)                                                                                    \
    DO(necklaces)                                                                                  \
    DO(cover)                                                                                      \
    DO(turns)                                                                                      \
    DO(sieve)                                                                                      \
    DO(backtrack)

#define DECLARE(name) extern const struct method name##_method;
#define ADDRESS(name) &name##_method,
FOR_EACH_METHOD(DECLARE)

const struct method *method_at(int index) {
    static const struct method *const methods[] = {FOR_EACH_METHOD(ADDRESS) NULL};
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
    const struct method *best = NULL;
    for (int i = 0; method_at(i); i++) {
        const struct method *const method = method_at(i);
        if (can_answer(method, problem) && (!best || method->merit(problem) > best->merit(problem)))
            best = method;
    }
    return best;
}

int largest_countable(const struct problem *problem) {
    int largest = 0;
    for (int i = 0; method_at(i); i++) {
        const int n = largest_n_of(method_at(i)->abilities, problem, ANY_N);
        largest = n > largest ? n : largest;
    }
    return largest;
}

const struct counter *counter_of(const struct method *method, bool plain) {
    return plain ? method->plain : method->tuned;
}
