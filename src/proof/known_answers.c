#include "proof/known_answers.h"

#include "method/registry.h"
#include "problem/published.h"

#include <inttypes.h>
#include <string.h>

enum { CASES = 2 }; // for each count that a tally of a range of k has

// Adds every case of a plan to a tally. False when memory is short.
static bool add_every_case(const struct plan *plan, const struct kernel *kernel,
                           u128 tally[MAX_TALLY]) {
    const atomic_bool never = false;
    const struct counter *const tuned = counter_of(plan->scheme.method, false);
    void *const state =
        tuned->create(&(struct counter_setup){&plan->problem, &never, plan->scheme, kernel, false});
    if (!state)
        return false;
    bool counted = true;
    for (uint64_t index = 0; counted && index < plan->cases; index++)
        counted = tuned->add_case(state, index, tally);
    tuned->destroy(state);
    return counted;
}

// Counts a whole problem, by plans that share its solutions out between them, and holds it against
// the published count, if there is one.
static bool check_whole_count(const struct problem *problem, const struct plan *plans, int count,
                              const struct kernel *kernel, struct error *error) {
    const struct published published = published_count(problem);
    if (!published.known)
        return true;
    u128 tally[MAX_TALLY] = {0};
    for (int i = 0; i < count; i++)
        if (!add_every_case(&plans[i], kernel, tally))
            return FAIL_MEMORY(error);
    const u128 found = tally_count(problem, tally);
    return found == published.count * plans->divisor ||
           FAIL(error, EXIT_DISAGREEMENT, "%s on the %s kernel miscounts %s: %s, not %s",
                plans->scheme.method->name, kernel->name, describe_problem(problem).text,
                decimal(found / plans->divisor).digits, decimal(published.count).digits);
}

// The scheme, in the nearest version that exists for another problem.
static struct scheme scheme_within(struct scheme scheme, const struct problem *problem) {
    const struct scheme newest = current_scheme(scheme.method, problem, scheme.variant);
    scheme.version = newest.version < scheme.version ? newest.version : scheme.version;
    return scheme;
}

// Counts a case on a counter of its own.
static bool count_once(const struct counter_setup *setup, bool plain, uint64_t index,
                       u128 tally[MAX_TALLY]) {
    const struct counter *const counter = counter_of(setup->scheme.method, plain);
    void *const state = counter->create(setup);
    const bool counted = state && counter->add_case(state, index, tally);
    if (state)
        counter->destroy(state);
    return counted;
}

static bool miscounts(const struct counter_setup *setup, uint64_t index, struct error *error) {
    return FAIL(error, EXIT_DISAGREEMENT, "%s on the %s kernel miscounts case %" PRIu64 " of %s",
                setup->scheme.method->name, setup->kernel->name, index,
                describe_problem(setup->problem).text);
}

static bool compare_cases(const struct plan *plan, const struct counter_setup *setup, void *tuned,
                          void *plain, struct error *error) {
    static const u128 nothing[MAX_TALLY];
    const struct method *const method = plan->scheme.method;
    int wanted = CASES * (has_range_of_k(&plan->problem) ? plan->width : 1);
    for (uint64_t place = 0; place < plan->cases && wanted > 0; place++) {
        const uint64_t index = shuffled_case(plan, place);
        u128 found[MAX_TALLY] = {0}, expected[MAX_TALLY] = {0};
        if (!counter_of(method, false)->add_case(tuned, index, found) ||
            !counter_of(method, true)->add_case(plain, index, expected))
            return FAIL_MEMORY(error);
        if (memcmp(found, expected, sizeof found) != 0)
            return miscounts(setup, index, error);
        wanted -= memcmp(expected, nothing, sizeof nothing) != 0;
    }
    return true;
}

// Holds the first few cases that are not empty against the method's plain counter.
static bool check_cases(const struct plan *plan, const struct kernel *kernel, struct error *error) {
    const atomic_bool never = false;
    const struct counter_setup setup = {&plan->problem, &never, plan->scheme, kernel, true};
    const struct counter *const counters[] = {counter_of(plan->scheme.method, false),
                                              counter_of(plan->scheme.method, true)};
    void *const states[] = {counters[0]->create(&setup), counters[1]->create(&setup)};
    const bool ok = states[0] && states[1]
                        ? compare_cases(plan, &setup, states[0], states[1], error)
                        : FAIL_MEMORY(error);
    for (int i = 0; i < 2; i++)
        if (states[i])
            counters[i]->destroy(states[i]);
    return ok;
}

// Holds a case of the plan's own board, cut down to size, against the plain counter.
static bool rehearse(const struct plan *plan, const struct kernel *kernel, struct error *error) {
    enum { SMALLEST_WORTH_IT = 22 }; // the known answers take the same paths as smaller boards
    if (!plan->scheme.method->rehearsal || plan->problem.n < SMALLEST_WORTH_IT)
        return true;
    const atomic_bool never = false;
    struct problem problem = plan->problem;
    const uint64_t index = plan->scheme.method->rehearsal(&problem, plan->scheme);
    struct counter_setup setup = {&problem, &never, scheme_within(plan->scheme, &problem), kernel,
                                  false};
    u128 expected[MAX_TALLY] = {0};
    if (!count_once(&setup, true, index, expected))
        return FAIL_MEMORY(error);
    for (int stress = 0; stress < 2; stress++) {
        u128 found[MAX_TALLY] = {0};
        setup.stress = stress;
        if (!count_once(&setup, false, index, found))
            return FAIL_MEMORY(error);
        if (memcmp(found, expected, sizeof found) != 0)
            return miscounts(&setup, index, error);
    }
    return true;
}

// The same piece, board and question, for n pieces on an empty board of another size.
static struct problem resized(const struct problem *problem, int n) {
    struct problem other = usual_problem(n, problem->piece);
    other.board = problem->board;
    other.question = problem->question;
    return other;
}

// No count of a marked board is published, but every solution holds a square or avoids it. These
// boards have no symmetry to save work by, so they are never the thorough ones.
static bool check_marked(const struct problem *problem, struct scheme scheme,
                         const struct kernel *kernel, struct error *error) {
    const struct known_answers sizes = scheme.method->known_answers(problem, false);
    const struct problem whole = resized(problem, sizes.whole);
    struct problem holds = whole, avoids = whole, larger = resized(problem, sizes.cases);
    holds.given[1] = avoids.blocked[1] = larger.blocked[1] = bit_at_64(3);
    // A method may treat pieces that are given in odd and in even columns differently.
    larger.given[0] = bit_at_64(5);
    larger.given[7] = bit_at_64(6);
    const struct plan both[] = {make_plan(&holds, scheme_within(scheme, &holds)),
                                make_plan(&avoids, scheme_within(scheme, &avoids))};
    const struct plan larger_plan = make_plan(&larger, scheme_within(scheme, &larger));
    return check_whole_count(&whole, both, 2, kernel, error) &&
           check_cases(&larger_plan, kernel, error);
}

// A method that counts every k at once is mostly used for fewer than n pieces, which take other
// paths. They are checked on a small board, since there the plain counter visits every placement.
static bool check_fewer_pieces(const struct problem *problem, struct scheme scheme,
                               const struct kernel *kernel, struct error *error) {
    enum { SIZE = 8 };
    struct problem range = resized(problem, SIZE);
    range.pieces = 0;
    range.range_length = SIZE;
    range.blocked[1] = scheme.marked ? bit_at_64(3) : 0;
    if (!can_answer(scheme.method, &range))
        return true;
    const struct plan plan = make_plan(&range, scheme_within(scheme, &range));
    return check_cases(&plan, kernel, error);
}

// Empty boards are checked, and marked ones too if the scheme is for them, or only they have its
// version.
static bool check_like(const struct problem *problem, struct scheme scheme, bool thorough,
                       const struct kernel *kernel, struct error *error) {
    const struct known_answers sizes = scheme.method->known_answers(problem, thorough);
    const struct problem whole = resized(problem, sizes.whole);
    const struct problem larger = resized(problem, sizes.cases);
    const struct plan whole_plan = make_plan(&whole, scheme_within(scheme, &whole));
    const struct plan larger_plan = make_plan(&larger, scheme_within(scheme, &larger));
    return check_whole_count(&whole, &whole_plan, 1, kernel, error) &&
           check_cases(&larger_plan, kernel, error) &&
           check_fewer_pieces(problem, scheme, kernel, error) &&
           ((!scheme.marked && whole_plan.scheme.version == scheme.version) ||
            check_marked(problem, scheme, kernel, error));
}

bool check_before_work(const struct plan *plan, const struct kernel *kernel, struct error *error) {
    return check_like(&plan->problem, plan->scheme, false, kernel, error) &&
           rehearse(plan, kernel, error);
}

// Checks every version of each plan that the problem has, with or without a marked square.
static bool check_every_scheme(const struct method *method, const struct problem *problem,
                               const struct kernel *kernel, struct error *error) {
    struct problem marked = *problem;
    marked.blocked[0] = 1;
    for (enum variant variant = VARIANT_FIRST; variant <= method->last_variant; variant++) {
        struct scheme scheme = current_scheme(method, problem, variant);
        const struct scheme with_marks =
            can_answer(method, &marked) ? current_scheme(method, &marked, variant) : scheme;
        if (with_marks.marked && !check_marked(problem, with_marks, kernel, error))
            return false;
        for (; scheme.version >= 1; scheme.version--)
            if (!check_like(problem, scheme, true, kernel, error))
                return false;
    }
    return true;
}

bool check_method(const struct method *method, const struct kernel *kernel, struct error *error) {
    static const struct {
        struct piece piece;
        enum board board;
        const struct question *question;
    } kinds[] = {
        {{1, 2, false}, BOARD_FLAT, &count_question},
        {{1, 2, false}, BOARD_FLAT, &conflicts_question},
        {{0, 0, false}, BOARD_FLAT, &count_question},
        {{0, 0, false}, BOARD_FLAT, &conflicts_question},
        {{0, 0, false}, BOARD_FLAT, &symmetric_question},
        {{0, 0, false}, BOARD_TORUS, &count_question},
        {{0, 0, false}, BOARD_TORUS, &shifts_question},
        {{2, 5, false}, BOARD_FLAT, &count_question},
        {{1, 4, true}, BOARD_FLAT, &count_question},
    };
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        for (int n = 22; n <= 23; n++) { // even and odd boards take different paths
            struct problem problem = usual_problem(n, kinds[kind].piece);
            problem.board = kinds[kind].board;
            problem.question = kinds[kind].question;
            if (can_answer(method, &problem) &&
                !check_every_scheme(method, &problem, kernel, error))
                return false;
        }
    return true;
}
