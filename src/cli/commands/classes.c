// sqmpi classes
#include "proof/classes.h"
#include "cli/class_counts.h"
#include "cli/counting.h"

#include <stdlib.h>

struct classification {
    struct class_counts needs;
    struct counted counted[CLASS_COUNTS];
    bool complete;
    u128 figures[FIGURE_KINDS];
};

static bool is_shown(const struct options *options, enum figure figure) {
    if (options->figure >= 0)
        return (int)figure == options->figure;
    return figure <= (options->board == BOARD_TORUS ? FIGURE_FUNDAMENTAL : FIGURE_OF_2);
}

static bool print_json(struct cli *cli, const struct classification *found, struct error *error) {
    static const char *const keys[] = {"total",       "fundamental", "orbits_of_8", "orbits_of_4",
                                       "orbits_of_2", "half_turn",   "quarter_turn"};
    const struct result *const symmetric = &found->counted[SYMMETRIC_SEARCH].result;
    struct counted both = found->counted[!found->needs.wanted[WHOLE_COUNT]];
    both.result.complete = found->complete;
    if (symmetric->agreement == PLANS_DIFFER)
        both.result.agreement = PLANS_DIFFER;
    if (found->needs.wanted[WHOLE_COUNT])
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
    const struct result *results[CLASS_COUNTS];
    for (int i = 0; i < CLASS_COUNTS; i++)
        results[i] = found->needs.wanted[i] ? &found->counted[i].result : NULL;
    if (!find_classes(results[WHOLE_COUNT], results[SYMMETRIC_SEARCH], found->figures, error))
        return false;
    struct phrase verdict;
    const int figure = cli->options.figure;
    if (figure > FIGURE_TOTAL &&
        judge_figure(&results[SYMMETRIC_SEARCH]->plan.problem, (enum figure)figure,
                     found->figures[figure], &verdict, error))
        report(cli->link->reporter, REMARK, "%s: %s", figure_name((enum figure)figure),
               verdict.text);
    return true;
}

static bool classify(struct cli *cli, int n, bool in_range, struct classification *found,
                     struct error *error) {
    const struct options *const options = &cli->options;
    *found = (struct classification){.needs = class_counts_for(options, n), .complete = true};
    const struct problem *const problems = found->needs.problems;
    bool ran = true;
    uint64_t units_left = 0;
    for (int i = 0; i < CLASS_COUNTS; i++) {
        struct counted *const counted = &found->counted[i];
        if (!found->needs.wanted[i])
            continue;
        ran = ran && count_problem(cli, &problems[i], counted, error) &&
              (options->dry_run || summarise(cli, counted, error));
        found->complete &= counted->has_result && has_answer(&counted->result);
        units_left += counted->outcome.share_units - counted->outcome.share_done;
    }
    const struct counted *const first = &found->counted[!found->needs.wanted[WHOLE_COUNT]];
    if (options->dry_run)
        return ran && print_dry_run(cli, &first->outcome,
                                    checkpoint_name(options, &problems[WHOLE_COUNT]).text,
                                    units_left, error);
    if (found->complete && !conclude(cli, found, error))
        return false;
    if (options->json && first->has_result)
        return print_json(cli, found, error) && ran;
    return (!found->complete || options->shard.count > 1 ||
            print_text(cli, n, found->figures, in_range, error)) &&
           ran;
}

bool classes_command(struct cli *cli, struct error *error) {
    const struct question *const question = dearer_question(&cli->options);
    struct range range;
    if (!check_classes_problem(&cli->options, error) ||
        !read_range(cli, question, 1, &range, error) ||
        !check_counting_options(cli, range, question, error))
        return false;
    bool ok = true;
    for (int n = range.first; ok && n <= range.last; n++) {
        struct classification found;
        ok = classify(cli, n, range.is_range, &found, error);
        for (int i = 0; i < CLASS_COUNTS; i++)
            free(found.counted[i].outcome.statistics);
    }
    return ok;
}
