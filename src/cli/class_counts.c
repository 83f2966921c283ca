#include "cli/class_counts.h"

#include "checkpoint/reader.h"
#include "cli/names.h"
#include "proof/classes.h"

static enum figure figure_asked(const struct options *options) {
    return options->figure < 0 ? FIGURE_FUNDAMENTAL : (enum figure)options->figure;
}

bool check_classes_problem(const struct options *options, struct error *error) {
    if (options->pieces >= 0)
        return FAIL(
            error, EXIT_USAGE,
            "classes are not offered with -k: the symmetric searches need a piece in every row; "
            "`sqmpi list -k K --fundamental` lists one of each class");
    if (options->given || options->blocked)
        return FAIL(error, EXIT_USAGE,
                    "classes need an empty board, with no square given or blocked");
    if (options->board == BOARD_TORUS &&
        (options->by_given || !is_torus_figure(figure_asked(options))))
        return FAIL(
            error, EXIT_USAGE,
            "--by for classes on the torus is total, fundamental, half-turn or quarter-turn: "
            "its orbits have many sizes");
    return !options->by_given ||
           FAIL(error, EXIT_USAGE,
                "--by for classes is total, fundamental, orbits-of-8, orbits-of-4, orbits-of-2, "
                "half-turn or quarter-turn");
}

const struct question *dearer_question(const struct options *options) {
    const enum figure figure = figure_asked(options);
    return needs_total(figure) ? &count_question : search_for(figure, options->board);
}

// Earlier releases found the quarter turns among the half turns. A checkpoint or a set of shards
// that the user names, and that has begun that search, goes on with it.
static bool has_begun_half_turns(const struct options *options, int n) {
    const struct problem problem = chosen_problem(options, n, &symmetric_question);
    const struct path name = checkpoint_name(options, &problem);
    struct plan plan;
    return (options->checkpoint || options->shard.count > 1) &&
           ((peek_at_plan(name.text, &plan) && same_problem(&plan.problem, &problem)) ||
            scheme_of_other_shards(options, &problem, name.text).method);
}

struct class_counts class_counts_for(const struct options *options, int n) {
    const enum figure figure = figure_asked(options);
    const struct question *search = search_for(figure, options->board);
    if (search == &quarter_turn_question && has_begun_half_turns(options, n))
        search = &symmetric_question;
    return (struct class_counts){
        {needs_total(figure), needs_symmetric(figure)},
        {chosen_problem(options, n, &count_question), chosen_problem(options, n, search)}};
}
