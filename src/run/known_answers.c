#include "run/known_answers.h"

#include "board/published.h"
#include "plan/plan.h"

#include <inttypes.h>
#include <string.h>

bool check_whole_count(const struct problem *problem, const struct method *method,
                       const struct kernel *kernel, struct error *error) {
    const atomic_bool never = false;
    void *const state = method->tuned->create(problem, kernel, &never);
    if (!state)
        return FAIL_MEMORY(error);
    u128 tally[MAX_TALLY] = {0};
    bool counted = true;
    for (uint64_t index = method->case_count(problem); counted && index-- > 0;)
        counted = method->tuned->add_case(state, index, tally);
    method->tuned->destroy(state);
    if (!counted)
        return FAIL_MEMORY(error);
    const u128 expected = published_count(problem).count;
    const u128 found = tally_count(problem, tally);
    return found == expected * method->divisor ||
           FAIL(error, EXIT_DISAGREEMENT, "%s on the %s kernel miscounts %s: %s, not %s",
                method->name, kernel->name, describe_problem(problem).text,
                decimal(found / method->divisor).digits, decimal(expected).digits);
}

static bool compare_cases(const struct plan *plan, const struct kernel *kernel, void *tuned,
                          void *plain, int cases, struct error *error) {
    static const u128 nothing[MAX_TALLY];
    for (uint64_t place = 0; place < plan->cases && cases > 0; place++) {
        const uint64_t index = shuffled_case(plan, place);
        u128 found[MAX_TALLY] = {0}, expected[MAX_TALLY] = {0};
        if (!plan->method->tuned->add_case(tuned, index, found) ||
            !plan->method->plain->add_case(plain, index, expected))
            return FAIL_MEMORY(error);
        if (memcmp(found, expected, sizeof found) != 0)
            return FAIL(error, EXIT_DISAGREEMENT,
                        "%s on the %s kernel miscounts case %" PRIu64 " of %s", plan->method->name,
                        kernel->name, index, describe_problem(&plan->problem).text);
        cases -= memcmp(expected, nothing, sizeof nothing) != 0;
    }
    return true;
}

bool check_cases(const struct problem *problem, const struct method *method,
                 const struct kernel *kernel, int cases, struct error *error) {
    const atomic_bool never = false;
    const struct plan plan = make_plan(problem, method);
    struct kernel eager = *kernel;
    eager.leaf_length = 8; // so that a small board takes the paths of a large one
    eager.always_planes = true;
    void *const tuned = method->tuned->create(problem, &eager, &never);
    void *const plain = method->plain->create(problem, kernel, &never);
    const bool ok = tuned && plain ? compare_cases(&plan, kernel, tuned, plain, cases, error)
                                   : FAIL_MEMORY(error);
    if (tuned)
        method->tuned->destroy(tuned);
    if (plain)
        method->plain->destroy(plain);
    return ok;
}

bool check_before_work(const struct problem *problem, const struct method *method,
                       const struct kernel *kernel, struct error *error) {
    const int odd = problem->n % 2;
    const struct problem whole = plain_problem(10 + odd, problem->piece);
    struct problem larger =
        plain_problem(method == &backtrack_method ? 9 : 16 + odd, problem->piece);
    larger.question = problem->question;
    return check_whole_count(&whole, method, kernel, error) &&
           check_cases(&larger, method, kernel, 2, error);
}
