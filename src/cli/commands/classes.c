// sqmpi classes
#include "proof/classes.h"
#include "cli/counting.h"

#include <stdlib.h>

enum { SHOWN_FIGURES = FIGURE_OF_2 + 1 }; // unless --by asks for one

// The whole count and the symmetric search. --by may need only one of them.
struct classification {
    struct counted counted[2];
    bool wanted[2];
    bool complete;
    u128 figures[FIGURE_KINDS];
};

static bool is_shown(const struct options *options, enum figure figure) {
    return options->figure < 0 ? (int)figure < SHOWN_FIGURES : (int)figure == options->figure;
}

static bool print_json(struct cli *cli, const struct classification *found, struct error *error) {
    static const char *const keys[] = {"total",       "fundamental", "orbits_of_8", "orbits_of_4",
                                       "orbits_of_2", "half_turn",   "quarter_turn"};
    const struct result *const symmetric = &found->counted[1].result;
    struct counted both = found->counted[!found->wanted[0]];
    both.result.complete = found->complete;
    if (symmetric->agreement == PLANS_DIFFER)
        both.result.agreement = PLANS_DIFFER;
    if (found->wanted[0])
        both.result.totals.core_seconds += symmetric->totals.core_seconds;
    struct json json = json_for(cli);
    describe_run_in_json(cli, &both, &json);
    json_integer(&json, "symmetric_units_done", symmetric->totals.units_done);
    json_integer(&json, "symmetric_units_total", symmetric->plan.units);
    // The symmetric search has given the last of them already.
    for (enum figure figure = 0; found->complete && figure < FIGURE_QUARTER_TURN; figure++)
        if (is_shown(&cli->options, figure))
            json_count(&json, keys[figure], found->figures[figure]);
    return emit_json(cli, &json, error);
}

static bool print_text(struct cli *cli, int n, const u128 figures[FIGURE_KINDS], bool in_range,
                       struct error *error) {
    char text[512] = "";
    for (enum figure figure = 0; figure < FIGURE_KINDS; figure++) {
        if (!is_shown(&cli->options, figure))
            continue;
        if (in_range)
            APPEND(text, "%d ", n);
        if (cli->options.figure < 0)
            APPEND(text, "%s ", figure_name(figure));
        APPEND(text, "%s\n", decimal(figures[figure]).digits);
    }
    return emit(cli, error, "%s", text);
}

static bool conclude(struct cli *cli, struct classification *found, struct error *error) {
    const struct result *results[2];
    for (int i = 0; i < 2; i++)
        results[i] = found->wanted[i] ? &found->counted[i].result : NULL;
    if (!find_classes(results[0], results[1], found->figures, error))
        return false;
    struct phrase verdict;
    const int figure = cli->options.figure;
    if (figure > FIGURE_TOTAL && judge_figure(&results[1]->plan.problem, (enum figure)figure,
                                              found->figures[figure], &verdict, error))
        report(cli->link->reporter, REMARK, "%s: %s", figure_name((enum figure)figure),
               verdict.text);
    return true;
}

static bool classify(struct cli *cli, int n, bool in_range, struct classification *found,
                     struct error *error) {
    const struct options *const options = &cli->options;
    const struct problem problems[] = {chosen_problem(options, n, &count_question),
                                       chosen_problem(options, n, &symmetric_question)};
    const enum figure figure =
        options->figure < 0 ? FIGURE_FUNDAMENTAL : (enum figure)options->figure;
    *found = (struct classification){.wanted = {needs_total(figure), needs_symmetric(figure)},
                                     .complete = true};
    bool ran = true;
    uint64_t units_left = 0;
    for (int i = 0; i < 2; i++) {
        struct counted *const counted = &found->counted[i];
        if (!found->wanted[i])
            continue;
        ran = ran && count_problem(cli, &problems[i], counted, error) &&
              (options->dry_run || summarise(cli, counted, error));
        found->complete &= counted->has_result && has_answer(&counted->result);
        units_left += counted->outcome.share_units - counted->outcome.share_done;
    }
    const struct counted *const first = &found->counted[!found->wanted[0]];
    if (options->dry_run)
        return ran && print_dry_run(cli, &first->outcome,
                                    checkpoint_name(options, &problems[0]).text, units_left, error);
    if (found->complete && !conclude(cli, found, error))
        return false;
    if (options->json && first->has_result)
        return print_json(cli, found, error) && ran;
    return (!found->complete || options->shard.count > 1 ||
            print_text(cli, n, found->figures, in_range, error)) &&
           ran;
}

bool classes_command(struct cli *cli, struct error *error) {
    if (cli->options.board == BOARD_TORUS)
        return FAIL(error, EXIT_USAGE,
                    "classes are not offered on the torus, which has more symmetries than the "
                    "square's eight");
    if (cli->options.pieces >= 0)
        return FAIL(
            error, EXIT_USAGE,
            "classes are not offered with -k: the symmetric searches need a piece in every row; "
            "`sqmpi list -k K --fundamental` lists one of each class");
    if (cli->options.by_given)
        return FAIL(
            error, EXIT_USAGE,
            "--by for classes is total, fundamental, orbits-of-8, orbits-of-4, orbits-of-2, "
            "half-turn or quarter-turn");
    struct range range;
    if (!read_range(cli, &symmetric_question, 1, &range, error) ||
        !check_counting_options(cli, range, &count_question, error))
        return false;
    bool ok = true;
    for (int n = range.first; ok && n <= range.last; n++) {
        struct classification found;
        ok = classify(cli, n, range.is_range, &found, error);
        for (int i = 0; i < 2; i++)
            free(found.counted[i].outcome.statistics);
    }
    return ok;
}
