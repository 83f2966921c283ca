// Lays out the stages of search.h: the order in which rows are filled, and the forks where the sets
// of rows part. The order changes only the speed.
#include "method/colour_search/search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct planner {
    struct colour_search *search;
    const struct row_sets *sets;
    int stages, fields; // how many stages, and fields of their stacks, are handed out
};

// Some sets, and the rows that they have still to fill, as places in row_sets.
struct branch {
    int first_set, sets;
    int count, shared; // the rows that all the sets have come first
    int rows[MAX_SET_ROWS];
};

static bool is_on_odd_column(const struct row_sets *sets, int place) {
    return place >= sets->evens;
}

static bool is_in_set(const struct row_sets *sets, int place, int set) {
    const int odd = place - sets->evens;
    return odd < 0 || (odd >= set && odd < set + sets->odds);
}

// The branch for `set_count` sets from `first_set` on. It picks their rows out of `rows`, whose
// unshared ones are in rising order. The rows that all the sets have come first: those on even
// columns, which have the fewest choices, before those on odd ones, and each kind by remoteness.
static struct branch branch_of(const struct row_sets *sets, const int *rows, int count,
                               int first_set, int set_count) {
    struct branch branch = {.first_set = first_set, .sets = set_count};
    const int last_set = first_set + set_count - 1;
    int keys[MAX_SET_ROWS];
    for (int i = 0; i < count; i++) {
        if (!is_in_set(sets, rows[i], first_set) || !is_in_set(sets, rows[i], last_set))
            continue;
        const int row = sets->row[rows[i]];
        const int key =
            (is_on_odd_column(sets, rows[i]) << 16) + remoteness(row, sets->row, sets->evens) +
            remoteness(row, sets->row + sets->evens + first_set, sets->odds + set_count - 1);
        int at = branch.count++;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            branch.rows[at] = branch.rows[at - 1];
        }
        keys[at] = key;
        branch.rows[at] = rows[i];
    }
    branch.shared = branch.count;
    for (int i = 0; i < count; i++)
        if (is_in_set(sets, rows[i], first_set) != is_in_set(sets, rows[i], last_set))
            branch.rows[branch.count++] = rows[i];
    return branch;
}

static struct row_attack attack_on(const struct row_sets *sets, int from, int to) {
    const bool from_odd = is_on_odd_column(sets, from), to_odd = is_on_odd_column(sets, to);
    struct row_attack attack =
        attack_across(abs(sets->row[to] - sets->row[from]),
                      (from_odd ? 1 : sets->even_offset) - (to_odd ? 1 : sets->even_offset));
    if (from_odd && to_odd) { // she also rules out every odd column `span` or more bits away
        attack.rightward |= (uint16_t)~low_bits(sets->span);
        attack.leftward |= (uint16_t)(low_bits(16 - sets->span) << 1);
    }
    return attack;
}

static struct stage *plan_branch(struct planner *planner, const struct branch *branch, int filled);

// The earlier half of the sets goes to next[0], and the rest to next[1].
static void plan_fork(struct planner *planner, struct stage *stage, const int *rows) {
    const int earlier = (stage->sets + 1) / 2;
    for (int way = 0; way < 2; way++) {
        const struct branch next =
            branch_of(planner->sets, rows + 1, stage->rows - 1, stage->first_set + way * earlier,
                      way ? stage->sets - earlier : earlier);
        for (int r = 1; r < stage->rows; r++)
            for (int place = 0; place < next.count; place++)
                if (next.rows[place] == rows[r])
                    stage->forked_to[way][r] = place;
        stage->next[way] = plan_branch(planner, &next, 0);
    }
}

// Makes the stage for the branch's next row after `filled` of them, and all that follow from it.
static struct stage *plan_branch(struct planner *planner, const struct branch *branch, int filled) {
    const int *const rows = branch->rows + filled;
    struct stage *const stage = &planner->search->stages[planner->stages++];
    stage->rows = branch->count - filled;
    stage->shared = branch->shared - filled - 1;
    stage->evens = 0;
    for (int r = 0; r < stage->rows; r++)
        stage->evens += !is_on_odd_column(planner->sets, rows[r]);
    stage->first_set = branch->first_set;
    stage->sets = branch->sets;
    stage->flips = is_on_odd_column(planner->sets, rows[0]) ? planner->sets->label_mask : 0;
    stage->nodes = planner->search->stacks + planner->fields * STACK_ROOM;
    stage->size = 0;
    planner->fields += 1 + stage->rows;
    assert(planner->stages <= MAX_STAGES && planner->fields <= STACK_FIELDS && stage->shared >= 0);
    for (int r = 1; r < stage->rows; r++)
        stage->attacks[r] = attack_on(planner->sets, rows[0], rows[r]);
    stage->next[0] = stage->next[1] = NULL;
    if (stage->shared > 0)
        stage->next[0] = plan_branch(planner, branch, filled + 1);
    else if (stage->sets > 1)
        plan_fork(planner, stage, rows);
    stage->last = &planner->search->stages[planner->stages - 1];
    return stage;
}

void plan_stages(struct colour_search *search, const struct row_sets *sets) {
    const int count = sets->evens + sets->odds + sets->sets - 1;
    assert(count >= 1 && count <= MAX_SET_ROWS && sets->span <= 16);
    assert(sets->sets == 1 || (sets->sets <= MAX_SETS && sets->sets <= sets->odds));
    int rows[MAX_SET_ROWS];
    for (int i = 0; i < count; i++)
        rows[i] = i;
    const struct branch all = branch_of(sets, rows, count, 0, sets->sets);
    memcpy(search->first_rows, all.rows, sizeof all.rows);
    plan_branch(&(struct planner){search, sets, 0, 0}, &all, 0);
}
