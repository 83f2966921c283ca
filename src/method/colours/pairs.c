// Superqueens and conflicts: both colours' placements are listed, and the kernel pairs them.
#include "method/colours/pairs.h"

#include <string.h>

static bool list_colour(struct colours *colours, int colour) {
    return colours->loops->list_placements(&colours->workspace, &colours->rows[colour],
                                           &colours->batches[colour], colours->group_of,
                                           &colours->lists[colour]);
}

// A label names a Y and a Z, but few of the 16-bit values are possible labels. This gives each one
// a dense number from 1, its group, and returns one more than the last. A label gets group 0, which
// makes the search drop its placements, if it has no weight or, given `seen`, if the other colour
// has no placement in that group.
static size_t number_groups(struct colours *colours, const bool *seen) {
    size_t groups = 0;
    for (int slot = 0; slot < colours->batches[LIGHT].slots; slot++)
        for (size_t i = 0; i < colours->z_count; i++, groups++) {
            const bool wanted = seen ? seen[groups + 1] : colours->weight[groups + 1] != 0;
            colours->group_of[slot << colours->odds | colours->z[i]] =
                (uint16_t)(wanted * (groups + 1));
        }
    return groups + 1;
}

// The colour with more rows is usually so crowded that it has fewer placements, so it is listed
// first. The other colour's list then leaves out the groups in which the first has none.
static bool pair_batch(struct colours *colours, u128 *tally) {
    const int small = colours->rows[DARK].count < colours->rows[LIGHT].count;
    const size_t groups = number_groups(colours, NULL);
    if (!list_colour(colours, !small))
        return false;
    if (!colours->lists[!small].size)
        return true;
    memset(colours->seen, 0, groups * sizeof *colours->seen);
    const uint16_t *const group_of = colours->lists[!small].labels.data;
    for (size_t i = 0, size = colours->lists[!small].size; i < size; i++)
        colours->seen[group_of[i]] = true;
    number_groups(colours, colours->seen);
    if (!list_colour(colours, small))
        return false;
    const struct colour_pairing pairing = {
        .n = colours->board.n,
        .knights = has_leap(colours->board.piece),
        .conflicts = wants_conflicts(&colours->board),
        .rows = {&colours->rows[small], &colours->rows[!small]},
        .lists = {&colours->lists[small], &colours->lists[!small]},
        .group_count = groups,
        .weight = colours->weight,
    };
    return colours->loops->pair_colours(&colours->workspace, &pairing, tally);
}

bool pair_colour_placements(struct colours *colours, u128 *tally) {
    for (size_t at = 0; at < colours->y_count && !atomic_load(colours->workspace.cancel);
         at += (size_t)colours->slots) {
        start_colour_batch(colours, at, colours->y_count);
        if (!pair_batch(colours, tally))
            return false;
    }
    return true;
}
