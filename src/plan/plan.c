#include "plan/plan.h"

#include "base/clock.h"
#include "method/marked.h"
#include "method/registry.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

struct plan make_plan(const struct problem *problem, struct scheme scheme) {
    const struct method *const method = scheme.method;
    assert(can_answer(method, problem) && scheme.variant <= method->last_variant);
    assert(scheme.version >= 1 &&
           scheme.version <= current_scheme(method, problem, scheme.variant).version);
    scheme.marked = has_marked_squares(problem);
    const struct plan_size size = method->size(problem, scheme);
    assert(size.cases >= 1 && size.unit_bits < 31 && size.divisor >= 1);
    const uint32_t wanted = bit_at(size.unit_bits);
    const struct plan plan = {.problem = *problem,
                              .scheme = scheme,
                              .cases = size.cases,
                              .places = size.cases,
                              .units = size.cases < wanted ? (uint32_t)size.cases : wanted,
                              .width = entries_of(problem),
                              .divisor = size.divisor,
                              .closed_line = has_closed_line(problem)};
    assert(plan.width <= MAX_TALLY);
    return plan;
}

bool same_plan(const struct plan *a, const struct plan *b) {
    return strcmp(encode_plan(a).text, encode_plan(b).text) == 0;
}

struct short_text describe_scheme(struct scheme scheme) {
    struct short_text out = {0};
    APPEND(out.text, "the %s method%s", scheme.method->name,
           scheme.variant == VARIANT_SECOND ? "'s second plan" : "");
    if (scheme.version > 1)
        APPEND(out.text, " in version %d", scheme.version);
    return out;
}

const char *plan_caveat(const struct plan *plan) {
    const struct scheme scheme = plan->scheme;
    if (scheme.variant != VARIANT_SECOND || scheme.version > 1 ||
        !scheme.method->second_plan_may_repeat ||
        !scheme.method->second_plan_may_repeat(&plan->problem))
        return NULL;
    return "version 1 of this second plan may only repeat the first plan's tallies, so its "
           "agreement is worth no more than a second run of the first plan; for a real check, "
           "run --double-check with a new checkpoint, which takes version 2";
}

struct plan_text encode_plan(const struct plan *plan) {
    struct plan_text out = {0};
    APPEND(out.text, "problem %s\nplan method=%s version=%d%s", encode_problem(&plan->problem).text,
           plan->scheme.method->name, plan->scheme.version,
           plan->scheme.variant == VARIANT_SECOND ? " variant=second" : "");
    APPEND(out.text, " units=%" PRIu32 " width=%d divisor=%u\n", plan->units, plan->width,
           plan->divisor);
    return out;
}

bool decode_plan(const char *text, struct plan *plan) {
    struct plan_text found = {0};
    memcpy(found.text, text, strnlen(text, sizeof found.text - 1));
    char *const second_line = strchr(found.text, '\n');
    char *const end = second_line ? strchr(second_line + 1, '\n') : NULL;
    if (!end)
        return false;
    end[1] = '\0';
    const struct method *const method = method_named(field_of(second_line, "method").text);
    struct problem problem;
    if (!method || !decode_problem(found.text + strlen("problem "), &problem) ||
        !can_answer(method, &problem))
        return false;
    struct scheme scheme = current_scheme(
        method, &problem, find_field(second_line, "variant") ? VARIANT_SECOND : VARIANT_FIRST);
    scheme.version = number_field(second_line, "version", scheme.version);
    if (scheme.version < 1 || scheme.variant > method->last_variant)
        return false;
    *plan = make_plan(&problem, scheme);
    return strcmp(found.text, encode_plan(plan).text) == 0;
}

// Every released plan depends on this function, so it must never change.
//
// A Feistel network permutes the numbers of 2 * half bits. Applying it until the result is a case
// again permutes the cases.
uint64_t shuffled_case(const struct plan *plan, uint64_t place) {
    enum { ROUNDS = 4 };
    assert(place < plan->cases && plan->cases <= UINT64_C(1) << 62);
    int half = 1;
    while ((plan->cases - 1) >> 2 * half)
        half++;
    do {
        uint64_t high = place >> half, low = place & low_bits(half);
        for (uint64_t round = 1; round <= ROUNDS; round++) {
            const uint64_t mixed = high ^ (scramble(low | round << 32) & low_bits(half));
            high = low;
            low = mixed;
        }
        place = high << half | low;
    } while (place >= plan->cases);
    return place;
}

static double unit_scale(const struct plan *plan, uint32_t unit) {
    const uint64_t cases = plan->places / plan->units + (unit < plan->places % plan->units);
    return (double)plan->places / plan->units / (double)cases;
}

double scaled_count(const struct plan *plan, const struct record *record) {
    return unit_scale(plan, record->unit) * (double)tally_count(&plan->problem, record->tally) /
           plan->divisor;
}

double scaled_seconds(const struct plan *plan, const struct record *record) {
    return unit_scale(plan, record->unit) * (double)record->microseconds / 1e6;
}

bool count_unit(const struct plan *plan, const struct counter *counter, void *state,
                const atomic_bool *cancel, struct record *record) {
    assert(record->unit < plan->units);
    const double start = thread_cpu_seconds();
    memset(record->tally, 0, (size_t)plan->width * sizeof *record->tally);
    const uint64_t places = plan->closed_line ? 0 : plan->places;
    for (uint64_t place = record->unit; place < places && !atomic_load(cancel);
         place += plan->units)
        if (!counter->add_case(state, shuffled_case(plan, place), record->tally))
            return false;
    record->microseconds = (uint64_t)((thread_cpu_seconds() - start) * 1e6);
    return true;
}
