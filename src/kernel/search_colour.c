// Finds every placement of one colour's queens.
//
// A recursive search spends its time on mispredicted branches. This one keeps a stack of waiting
// nodes for each depth, and takes a vector of them a step: each lane places a queen on its lowest
// open square, and the children and the parents that have squares left are packed to the front.
//
// A node is its label and the open squares of every row still to fill, 16 bits each. That gives
// twice the lanes of 32-bit diagonals, nodes shrink with depth, where most of them are, and a
// child is dropped as soon as any row, not only the next, has no square left.
#include "kernel/colours.h"
#include "kernel/vector.h"

#include <stdlib.h>

search_colour_fn KERNEL_NAME(search_colour);

enum {
    BATCH = 1024,
    PAD = 64,
    ROOM = BATCH + BATCH / 2 + PAD,
};

// Multiplying a queen's bit by these gives what it attacks in a later row: the low half of one
// product is its column and its diagonal to the right, the high half of the other its left one.
struct attack {
    shorts rightward, leftward;
};

struct level {
    struct attack attacks[COLOUR_MAX_ROWS]; // by how many rows later in the search
    shorts flips_label;                     // all ones in a row whose queen is in an odd column
    size_t size;
    uint16_t labels[ROOM];
    uint16_t open[COLOUR_MAX_ROWS][ROOM]; // this level's row first
    uint16_t paths[MAX_PATHS][ROOM];
};

struct colour_levels {
    struct colour_rows rows;
    struct colour_sink *sink;
    const atomic_bool *cancel;
    bool out_of_memory;
    struct level at[COLOUR_MAX_ROWS + 1]; // by queens placed; the last has whole placements
};

ALWAYS_INLINE int paths_for(int rows) { return (rows + ROWS_PER_PATH - 1) / ROWS_PER_PATH; }

ALWAYS_INLINE void move_paths(struct level *level, int depth, size_t at, shorts queen, size_t born,
                              struct short_choice alive, size_t kept, struct short_choice more) {
    const int last = depth / ROWS_PER_PATH, shift = depth % ROWS_PER_PATH * 4;
    for (int p = 0; p < last; p++) {
        const shorts path = shorts_load(level->paths[p] + at);
        shorts_pack(level[1].paths[p] + born, path, alive);
        shorts_pack(level->paths[p] + kept, path, more);
    }
    const shorts path = shift ? shorts_load(level->paths[last] + at) : shorts_splat(0);
    shorts_pack(level[1].paths[last] + born, (shorts)(path | shorts_bit_index(queen) << shift),
                alive);
    shorts_pack(level->paths[last] + kept, path, more);
}

// Gives each node from `from` on one more child. `rows` is how many they still have to fill.
ALWAYS_INLINE void step(struct level *level, int depth, size_t from, int rows, bool with_paths) {
    struct level *const below = level + 1;
    const size_t end = level->size;
    size_t kept = from, born = below->size;
    shorts_store(level->open[0] + end, shorts_splat(0));
    for (size_t at = from; at < end; at += SHORT_LANES) {
        shorts parent[COLOUR_MAX_ROWS], child[COLOUR_MAX_ROWS];
        const shorts label = shorts_load(level->labels + at),
                     open = shorts_load(level->open[0] + at);
        const shorts others = (shorts)(open & (open - 1)), queen = open ^ others;
        shorts fewest = queen;
#pragma GCC unroll 8
        for (int r = 1; r < rows; r++) {
            parent[r] = shorts_load(level->open[r] + at);
            child[r] =
                (shorts)(parent[r] & ~(shorts_low_product(queen, level->attacks[r].rightward) |
                                       shorts_high_product(queen, level->attacks[r].leftward)));
            fewest = shorts_min(fewest, child[r]);
        }
        const struct short_choice alive = shorts_nonzero(fewest), more = shorts_nonzero(others);
        shorts_pack(below->labels + born, label ^ (queen & level->flips_label), alive);
        shorts_pack(level->labels + kept, label, more);
        shorts_pack(level->open[0] + kept, others, more);
#pragma GCC unroll 8
        for (int r = 1; r < rows; r++) {
            shorts_pack(below->open[r - 1] + born, child[r], alive);
            shorts_pack(level->open[r] + kept, parent[r], more);
        }
        if (with_paths)
            move_paths(level, depth, at, queen, born, alive, kept, more);
        born += alive.count;
        kept += more.count;
    }
    level->size = kept;
    below->size = born;
}

// The last row's nodes all have a child, so without paths the children need no packing.
static void last_step(struct level *level, size_t from) {
    const size_t end = level->size;
    size_t kept = from;
    uint16_t *const leaves = level[1].labels + level[1].size - from;
    const shorts flips = level->flips_label;
    shorts_store(level->open[0] + end, shorts_splat(0));
    for (size_t at = from; at < end; at += SHORT_LANES) {
        const shorts label = shorts_load(level->labels + at),
                     open = shorts_load(level->open[0] + at);
        const shorts others = (shorts)(open & (open - 1));
        const struct short_choice more = shorts_nonzero(others);
        shorts_store(leaves + at, label ^ ((open ^ others) & flips));
        shorts_pack(level->labels + kept, label, more);
        shorts_pack(level->open[0] + kept, others, more);
        kept += more.count;
    }
    level[1].size += end - from;
    level->size = kept;
}

ALWAYS_INLINE void unrolled_step(struct level *level, int depth, size_t from, int rows,
                                 bool with_paths) {
    // clang-format off
    switch (rows) {
    case 1: step(level, depth, from, 1, with_paths); break;
    case 2: step(level, depth, from, 2, with_paths); break;
    case 3: step(level, depth, from, 3, with_paths); break;
    case 4: step(level, depth, from, 4, with_paths); break;
    case 5: step(level, depth, from, 5, with_paths); break;
    case 6: step(level, depth, from, 6, with_paths); break;
    case 7: step(level, depth, from, 7, with_paths); break;
    default: step(level, depth, from, rows, with_paths);
    }
    // clang-format on
}

static bool append_field(struct buffer *buffer, size_t size, const uint16_t *groups,
                         const uint16_t *more, size_t count, size_t *new_size) {
    if (!buffer_reserve(buffer, (size + count + PAD) * sizeof *more))
        return false;
    for (size_t at = 0; at < count; at += SHORT_LANES) {
        const struct short_choice wanted = shorts_nonzero(shorts_load(groups + at));
        shorts_pack((uint16_t *)buffer->data + size, shorts_load(more + at), wanted);
        size += wanted.count;
    }
    *new_size = size;
    return true;
}

static bool append_placements(struct colour_levels *levels, struct level *whole, size_t count) {
    struct placement_list *const list = levels->sink->list;
    const uint16_t *const group_of = levels->sink->group_of;
    uint16_t *const groups = whole->labels;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        groups[i] = group_of[groups[i]];
    shorts_store(groups + count, shorts_splat(0));
    size_t size;
    bool stored = append_field(&list->labels, list->size, groups, groups, count, &size);
    for (int p = 0; stored && p < paths_for(levels->rows.count); p++)
        stored = append_field(&list->paths[p], list->size, groups, whole->paths[p], count, &size);
    list->size = stored ? size : list->size;
    return stored;
}

static void deliver(struct colour_levels *levels) {
    struct level *const whole = &levels->at[levels->rows.count];
    struct colour_sink *const sink = levels->sink;
    const size_t count = whole->size;
    whole->size = 0;
    if (sink->tally) {
        uint32_t *const tally = sink->tally;
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            tally[whole->labels[i]]++;
    } else if (sink->worth) {
        uint64_t sum = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            sum += load_scalar(&sink->worth[whole->labels[i]]);
        sink->sum += sum;
    } else {
        levels->out_of_memory |= !append_placements(levels, whole, count);
    }
}

// Leaves fewer than half a batch waiting at this depth, so that the vectors stay full; or, when
// draining, none here or below.
static void work_down(struct colour_levels *levels, int depth, bool drain) {
    struct level *const level = &levels->at[depth];
    const int rows = levels->rows.count - depth;
    const size_t enough = drain ? 1 : BATCH / 2;
    if (rows == 0) {
        if (level->size >= enough)
            deliver(levels);
        return;
    }
    while (level->size >= enough) {
        const size_t from = level->size > BATCH ? level->size - BATCH : 0;
        if (levels->out_of_memory || atomic_load_explicit(levels->cancel, memory_order_relaxed))
            level->size = 0;
        else if (levels->sink->list)
            unrolled_step(level, depth, from, rows, true);
        else if (rows == 1)
            last_step(level, from);
        else
            unrolled_step(level, depth, from, rows, false);
        if (level[1].size >= BATCH / 2)
            work_down(levels, depth + 1, false);
    }
    if (drain)
        work_down(levels, depth + 1, true);
}

static void describe_attacks(struct colour_levels *levels) {
    const struct colour_rows *const rows = &levels->rows;
    for (int depth = 0; depth < rows->count; depth++) {
        struct level *const level = &levels->at[depth];
        level->flips_label = shorts_splat(rows->parity[depth] ? UINT16_MAX : 0);
        for (int later = depth + 1; later < rows->count; later++) {
            const int apart = abs(rows->row[later] - rows->row[depth]);
            const int skew = rows->parity[depth] - rows->parity[later];
            const int right = (apart + skew) / 2, left = (apart - skew) / 2;
            // Bit j attacks bit j in its own column, or along a diagonal that shifts by nothing.
            const uint32_t unmoved = skew == 0 || left == 0;
            level->attacks[later - depth] =
                (struct attack){shorts_splat((uint16_t)(bit_at(right) | unmoved)),
                                shorts_splat((uint16_t)bit_at(16 - left))};
        }
    }
}

bool KERNEL_NAME(search_colour)(struct colours_workspace *workspace, const struct colour_rows *rows,
                                const struct colour_batch *batch, struct colour_sink *sink) {
    if (!workspace->levels)
        workspace->levels = allocate_aligned(sizeof(struct colour_levels));
    struct colour_levels *const levels = workspace->levels;
    if (!levels)
        return false;
    levels->rows = *rows;
    levels->sink = sink;
    levels->cancel = workspace->cancel;
    levels->out_of_memory = false;
    describe_attacks(levels);
    struct level *const roots = &levels->at[0];
    for (int slot = 0; slot < batch->slots; slot++) {
        bool possible = true;
        roots->labels[roots->size] = batch->labels[slot];
        for (int r = 0; r < rows->count; r++) {
            const uint16_t open =
                rows->open[r] & (rows->parity[r] ? UINT16_MAX : batch->even_columns[slot]);
            roots->open[r][roots->size] = open;
            possible &= open != 0;
        }
        roots->size += possible;
    }
    work_down(levels, 0, true);
    return !levels->out_of_memory;
}
