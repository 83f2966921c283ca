#include "proof/result.h"

// What must hold of any finished row of conflicts. Its sum is judged like any count.
static bool check_rows(const struct result *result, struct error *error) {
    const struct problem *const problem = &result->plan.problem;
    u128 moments[STATISTICS] = {0};
    const char *fault = NULL;
    for (enum statistic statistic = 0; statistic < STATISTICS; statistic++) {
        u128 sum = 0;
        for (int k = 0; k <= problem->n; k++) {
            sum += row_of(result, statistic)[k];
            moments[statistic] += row_of(result, statistic)[k] * (unsigned)k;
        }
        fault = sum != result->count ? "the four triangles have different sums" : fault;
    }
    const u128 *const engaged = row_of(result, STATISTIC_ENGAGED);
    if (!fault && (engaged[1] || (problem->n > 1 && engaged[2])))
        fault = "a solution has exactly one or two engaged queens";
    if (!fault &&
        moments[STATISTIC_CONFLICTS] + moments[STATISTIC_COMPONENTS] != moments[STATISTIC_ENGAGED])
        fault = "conflicts are not engaged queens less components, in total";
    return !fault ||
           FAIL(error, EXIT_DISAGREEMENT, "row %d fails its self-check, so some unit is wrong: %s",
                problem->n, fault);
}

// What the size of every orbit is a multiple of. Two pieces that a reflection swaps, or leaves in
// place, attack each other. So on the flat board only turns can leave a placement of two or more
// unchanged, and a quarter turn needs the pieces in fours, with perhaps one in the centre. On the
// torus no shift of the columns leaves a placement unchanged, and no mirror one of three or more.
static unsigned orbit_factor(const struct problem *problem) {
    const int k = problem->pieces;
    if (has_marked_squares(problem) || k < 2)
        return 1;
    if (problem->board == BOARD_TORUS && problem->question->symmetric)
        return 2; // a shift moves the centre of a turn, so only the mirror is left
    if (problem->board == BOARD_TORUS)
        return (unsigned)problem->n * (k > 2 ? 2 : 1);
    return k % 4 == 0 || (k % 4 == 1 && problem->n % 2) ? 2 : 4;
}

// Says which count of a range an error is about.
static bool blame_entry(const struct problem *problem, int entry, struct error *error) {
    if (has_range_of_k(problem)) {
        const struct error cause = *error;
        set_error(error, cause.code, "for k = %d, %s", problem->pieces + entry, cause.message);
    }
    return false;
}

// The placements that are not symmetric come in orbits of 8.
static bool check_half_turns(const struct problem *problem, u128 count, struct error *error) {
    const struct published symmetric = published_figure(problem, FIGURE_HALF_TURN);
    return !symmetric.known || (count - symmetric.count) % 8 == 0 ||
           FAIL(error, EXIT_DISAGREEMENT,
                "the tallies add up to %s, and symmetry demands %s (%s) and a multiple of 8, so "
                "some unit is wrong; `sqmpi verify --all` finds it",
                decimal(count).digits, decimal(symmetric.count).digits, symmetric.source.text);
}

static bool check_factor(const struct problem *problem, u128 count, struct error *error) {
    const unsigned factor = orbit_factor(problem);
    return count % factor == 0 ||
           FAIL(error, EXIT_DISAGREEMENT,
                "the tallies add up to %s, and symmetry demands a multiple of %u, so some unit is "
                "wrong; `sqmpi verify --all` finds it",
                decimal(count).digits, factor);
}

// Every entry of a tally counts whole orbits.
static bool check_symmetry(const struct result *result, struct error *error) {
    const struct problem *const problem = &result->plan.problem;
    for (int i = 0; i < result->plan.width; i++) {
        const struct problem single = problem_of_entry(problem, i);
        if (!check_factor(&single, result->answer[i], error) ||
            (has_range_of_k(problem) && !check_half_turns(&single, result->answer[i], error)))
            return blame_entry(problem, i, error);
    }
    const u128 rest = result->answer[0] - result->answer[1];
    if (problem->question->symmetric)
        return !counts_half_turns(problem->question) ||
               (result->answer[1] <= result->answer[0] && rest % 4 == 0) ||
               FAIL(error, EXIT_DISAGREEMENT,
                    "the symmetric solutions do not make whole orbits, so some unit is wrong");
    return has_range_of_k(problem) || check_half_turns(problem, result->count, error);
}

bool make_result(const struct plan *plan, const struct totals *totals, const char *isa,
                 struct result *result, struct error *error) {
    *result = (struct result){.plan = *plan,
                              .totals = *totals,
                              .isa = excerpt(isa),
                              .complete = is_complete(plan, totals)};
    if (!result->complete)
        return true;
    const bool whole = final_tally(plan, totals, result->answer, error);
    result->count = tally_count(&plan->problem, result->answer);
    result->impossible = !whole ||
                         (wants_conflicts(&plan->problem) && !check_rows(result, error)) ||
                         !check_symmetry(result, error);
    return !result->impossible;
}

bool judge_term(const struct published *published, const char *what, u128 value,
                struct phrase *verdict, struct error *error) {
    const bool agrees = !published->known || published->count == value;
    *verdict = (struct phrase){0};
    if (published->known)
        APPEND(verdict->text, "this %s the published count (%s)",
               agrees ? "agrees with" : "CONTRADICTS", published->source.text);
    else
        APPEND(verdict->text, "there is no published count on record to compare it with");
    if (published->elsewhere)
        APPEND(verdict->text, ": OEIS %s has this term, but sqmpi's copy of the entry does not",
               published->sequence);
    else if (published->sequence && !published->known)
        APPEND(verdict->text, ": it lies beyond OEIS %s, whose last term on record is n = %d",
               published->sequence, published->last_n);
    return agrees ||
           FAIL(error, EXIT_DISAGREEMENT, "the %s %s contradicts the published %s (%s); %s", what,
                decimal(value).digits, decimal(published->count).digits, published->source.text,
                published->unconfirmed ? "one of the two is wrong" : "do not trust it");
}

bool judge_figure(const struct problem *problem, enum figure figure, u128 value,
                  struct phrase *verdict, struct error *error) {
    const char *const what = figure == FIGURE_TOTAL ? "count" : figure_name(figure);
    const struct published first = published_figure(problem, figure);
    if (!judge_term(&first, what, value, verdict, error))
        return false;
    for (int i = 0, others = 0; sequence_at(i); i++) {
        const struct published other = published_in(sequence_at(i), problem, figure);
        if (!other.known || other.sequence == first.sequence)
            continue;
        if (other.count != value)
            return judge_term(&other, what, value, verdict, error);
        APPEND(verdict->text, "%s %s", others++ ? " and" : ", and with", other.sequence);
    }
    return true;
}

// Holds each entry of the rows of conflicts against its triangle. It adds to the verdict on their
// sum.
static bool judge_rows(const struct result *result, struct phrase *verdict, struct error *error) {
    const struct problem *const problem = &result->plan.problem;
    bool known = false;
    for (int i = 0; sequence_at(i); i++) {
        const struct sequence *const triangle = sequence_at(i);
        if (triangle->subject != SUBJECT_CONFLICTS || !same_piece(triangle->piece, problem->piece))
            continue;
        const struct row row = row_of_board(triangle, problem->n);
        const u128 *const entries = row_of(result, (enum statistic)triangle->statistic);
        for (int k = 0; k < row.length; k++) {
            const struct published term = published_term(triangle, row.first_index + k);
            if (term.known && term.count != entries[k])
                return judge_term(&term, "entry", entries[k], verdict, error);
            known |= term.known;
        }
    }
    if (known)
        APPEND(verdict->text, "; so do the four rows");
    return true;
}

int published_in_range(const struct problem *range) {
    int known = 0;
    for (int entry = 0; entry < range->range_length; entry++) {
        const struct problem single = problem_of_entry(range, entry);
        known += published_count(&single).known;
    }
    return known;
}

static bool judge_range(const struct result *result, struct phrase *verdict, struct error *error) {
    const struct problem *const range = &result->plan.problem;
    for (int entry = 0; entry < range->range_length; entry++) {
        const struct problem single = problem_of_entry(range, entry);
        if (!judge_figure(&single, FIGURE_TOTAL, result->answer[entry], verdict, error))
            return blame_entry(range, entry, error);
    }
    const struct published sum = published_count(range);
    if (!judge_term(&sum, "sum", result->count, verdict, error))
        return false;
    const int known = published_in_range(range);
    *verdict = (struct phrase){0};
    if (known)
        APPEND(verdict->text,
               "this agrees with the published count%s on record, for %d of its %d k",
               known == 1 ? "" : "s", known, range->range_length);
    else
        APPEND(verdict->text, "there is no published count on record to compare it with");
    if (sum.sequence)
        APPEND(verdict->text, "; the sum %s OEIS %s", sum.known ? "agrees with" : "lies beyond",
               sum.sequence);
    return true;
}

bool judge_result(const struct result *result, struct phrase *verdict, struct error *error) {
    const struct problem *const problem = &result->plan.problem;
    if (has_range_of_k(problem))
        return judge_range(result, verdict, error);
    if (!problem->question->symmetric)
        return judge_figure(problem, FIGURE_TOTAL, result->count, verdict, error) &&
               (!wants_conflicts(problem) || judge_rows(result, verdict, error));
    if (!counts_half_turns(problem->question))
        return judge_figure(problem, FIGURE_QUARTER_TURN, result->count, verdict, error);
    return judge_figure(problem, FIGURE_QUARTER_TURN, result->answer[1], verdict, error) &&
           judge_figure(problem, FIGURE_HALF_TURN, result->answer[0], verdict, error);
}
