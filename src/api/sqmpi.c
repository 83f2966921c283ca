#include "api/description.h"
#include "base/clock.h"
#include "base/version.h"
#include "proof/classes.h"
#include "run/run.h"

#include <math.h>
#include <string.h>

#pragma GCC visibility push(default)
#include <sqmpi/sqmpi.h>
#pragma GCC visibility pop

static const double BETWEEN_CALLS = 0.045; // seconds

const char *sqmpi_version(void) { return program_version(); }

struct caller {
    sqmpi_progress *progress;
    void *context;
    bool warming_up; // a short search comes before the one that progress is measured by
    double next_call;
    atomic_bool cancel;
};

static void drop_message(void *context, enum urgency urgency, const char *text) {
    (void)context, (void)urgency, (void)text;
}

static void call_back(void *context, size_t done, size_t total) {
    struct caller *const caller = context;
    if (!caller->progress || !total || atomic_load(&caller->cancel) ||
        wall_seconds() < caller->next_call)
        return;
    caller->next_call = wall_seconds() + BETWEEN_CALLS;
    if (caller->progress(caller->context, caller->warming_up ? 0 : (double)done / (double)total))
        atomic_store(&caller->cancel, true);
}

static bool run(const struct description *wanted, const struct question *question,
                struct caller *caller, struct result *result, struct error *error) {
    struct run_request request = {.problem = wanted->problem,
                                  .threads = wanted->threads,
                                  .shard = EVERY_UNIT,
                                  .deadline = INFINITY,
                                  .cancel = &caller->cancel};
    request.problem.question = question;
    const struct reporter reporter = {
        .context = caller, .message = drop_message, .progress = call_back};
    struct link link = solitary_link();
    link.reporter = &reporter;
    struct run_outcome outcome;
    if (!run_count(&link, &request, &outcome, error) ||
        !make_result(&outcome.plan, &outcome.totals, isa_name(outcome.isa), result, error))
        return false;
    struct phrase verdict;
    return result->complete ? judge_result(result, &verdict, error)
                            : FAIL(error, EXIT_UNFINISHED, "cancelled");
}

static bool find_figure(const struct description *wanted, struct caller *caller, u128 *value,
                        struct error *error) {
    struct result total, symmetric;
    const bool whole = needs_total(wanted->figure);
    u128 figures[FIGURE_KINDS];
    caller->warming_up = whole;
    if (!run(wanted, search_for(wanted->figure, wanted->problem.board), caller, &symmetric, error))
        return false;
    caller->warming_up = false;
    if ((whole && !run(wanted, &count_question, caller, &total, error)) ||
        !find_classes(whole ? &total : NULL, &symmetric, figures, error))
        return false;
    *value = figures[wanted->figure];
    return true;
}

static bool find_answer(const struct description *wanted, struct caller *caller, char *answer,
                        size_t size, struct error *error) {
    const struct problem *const problem = &wanted->problem;
    const int counts = counts_of(problem);
    if (size < (size_t)counts * SQMPI_COUNT_SIZE)
        return FAIL(error, EXIT_USAGE, "the answer needs %d bytes", counts * SQMPI_COUNT_SIZE);
    struct result result = {0};
    if (needs_symmetric(wanted->figure) ? !find_figure(wanted, caller, &result.count, error)
                                        : !run(wanted, problem->question, caller, &result, error))
        return false;
    const u128 *const values = wants_conflicts(problem)  ? row_of(&result, wanted->statistic)
                               : has_range_of_k(problem) ? result.answer
                                                         : &result.count;
    *answer = '\0';
    for (int i = 0; i < counts; i++)
        append_text(answer, size, "%s%s", i ? " " : "", decimal(values[i]).digits);
    return true;
}

static enum sqmpi_status status_of(const struct error *error) {
    return error->code == EXIT_IO ? SQMPI_NO_RESOURCES : (enum sqmpi_status)error->code;
}

enum sqmpi_status sqmpi_count(int n, enum sqmpi_piece piece, int threads,
                              char count[SQMPI_COUNT_SIZE]) {
    if (n < 1 || n > USUAL_MAX_N || (piece != SQMPI_SUPERQUEEN && piece != SQMPI_QUEEN) ||
        threads < 0 || threads > MAX_THREADS || !count)
        return SQMPI_BAD_ARGUMENT;
    const struct description wanted = {
        .problem = usual_problem(n, piece == SQMPI_QUEEN ? QUEEN : SUPERQUEEN), .threads = threads};
    struct caller caller = {0};
    struct error error;
    return find_answer(&wanted, &caller, count, SQMPI_COUNT_SIZE, &error) ? SQMPI_OK
                                                                          : status_of(&error);
}

enum sqmpi_status sqmpi_count_problem(const char *description, sqmpi_progress *progress,
                                      void *context, char *answer, size_t size) {
    if (!answer || !size)
        return SQMPI_BAD_ARGUMENT;
    struct description wanted;
    struct caller caller = {.progress = progress, .context = context};
    struct error error;
    if (read_description(description ? description : "", &wanted, &error) &&
        find_answer(&wanted, &caller, answer, size, &error))
        return SQMPI_OK;
    *answer = '\0';
    append_text(answer, size, "%s", error.message);
    return status_of(&error);
}
