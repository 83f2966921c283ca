// Lists every placement of one colour's queens, packed as loops.h draws. Superqueens, conflicts and
// the bit planes need the placements themselves, which colour_search does not keep.
//
// A recursive search spends its time on mispredicted branches. This one keeps a stack of waiting
// nodes for each depth, and takes a vector of them a step. Each lane places a queen on its lowest
// open square. The children go to the next stack, and the parents with squares left go back.
//
// A node is its label, its queens so far, and the open squares of every row still to fill, 16 bits
// each. That gives twice the lanes of 32-bit diagonals, nodes shrink with depth, where most of them
// are, and a child is dropped as soon as any row, not only the next, has no square left.
#include "method/colours/loops/loops.h"
#include "simd/vector.h"

#include <stdlib.h>

list_placements_fn KERNEL_NAME(list_placements);

enum {
    BATCH = 1024,
    PAD = 64,
    ROOM = BATCH + BATCH / 2 + PAD,
};

struct attack_lanes {
    shorts rightward, leftward;
};

// A node's fields are ROOM apart, so that one pointer reaches them all.
enum {
    LABEL = 0,
    PACKED = ROOM,                     // the first of MAX_PATHS
    OPEN = PACKED + MAX_PACKED * ROOM, // this level's row, and then each later one
    FIELDS_END = OPEN + COLOUR_MAX_ROWS * ROOM,
};

struct level {
    struct attack_lanes attacks[COLOUR_MAX_ROWS]; // by how many rows later in the search
    shorts flips_label; // all ones in a row whose queen is in an odd column
    uint16_t nodes[FIELDS_END];
    size_t size;
};

struct colour_levels {
    struct colour_rows rows;
    struct placement_list *list;
    const uint16_t *group_of;
    const atomic_bool *cancel;
    bool out_of_memory;
    struct level at[COLOUR_MAX_ROWS + 1]; // by queens placed; the last has whole placements
};

ALWAYS_INLINE int fields_for(int rows) { return (rows + ROWS_PER_FIELD - 1) / ROWS_PER_FIELD; }

// What one step does with a vector of nodes.
struct listed_split {
    shorts queen, others; // the lowest open square, and the rest
    shorts child[COLOUR_MAX_ROWS];
    struct short_choice alive, more; // the children, and the parents, that have squares left
};

ALWAYS_INLINE void find_first_child(const struct level *level, const uint16_t *node, int rows,
                                    struct listed_split *split) {
    const shorts open = shorts_load(node + OPEN);
    split->others = (shorts)(open & (open - 1));
    shorts fewest = split->queen = open ^ split->others;
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++) {
        const shorts attacked = shorts_low_product(split->queen, level->attacks[r].rightward) |
                                shorts_high_product(split->queen, level->attacks[r].leftward);
        split->child[r] = (shorts)(shorts_load(node + OPEN + r * ROOM) & ~attacked);
        fewest = shorts_min(fewest, split->child[r]);
    }
    split->alive = shorts_nonzero(fewest);
    split->more = shorts_nonzero(split->others);
}

// Copies the queens so far to the parents and the children, and adds the new one to the children's.
ALWAYS_INLINE void copy_packed(const uint16_t *node, uint16_t *children, uint16_t *parents,
                               int depth, const struct listed_split *split) {
    const int last = PACKED + depth / ROWS_PER_FIELD * ROOM, shift = depth % ROWS_PER_FIELD * 4;
    for (int field = PACKED; field < last; field += ROOM) {
        const shorts field_bits = shorts_load(node + field);
        shorts_pack(children + field, field_bits, split->alive);
        shorts_pack(parents + field, field_bits, split->more);
    }
    const shorts field_bits = shift ? shorts_load(node + last) : shorts_splat(0);
    shorts_pack(children + last, (shorts)(field_bits | shorts_bit_index(split->queen) << shift),
                split->alive);
    shorts_pack(parents + last, field_bits, split->more);
}

// Gives each node from `from` on one more child. `rows` is how many they still have to fill.
ALWAYS_INLINE void step(struct level *level, int depth, size_t from, int rows) {
    uint16_t *const end = level->nodes + level->size;
    uint16_t *parents = level->nodes + from, *children = level[1].nodes + level[1].size;
    shorts_store(end + OPEN, shorts_splat(0));
    for (const uint16_t *node = parents; node < end; node += SHORT_LANES) {
        struct listed_split split;
        find_first_child(level, node, rows, &split);
        const shorts label = shorts_load(node + LABEL);
        shorts_pack(parents + LABEL, label, split.more);
        shorts_pack(parents + OPEN, split.others, split.more);
#pragma GCC unroll 8
        for (int r = 1; r < rows; r++)
            shorts_pack(parents + OPEN + r * ROOM, shorts_load(node + OPEN + r * ROOM), split.more);
        shorts_pack(children + LABEL, label ^ (split.queen & level->flips_label), split.alive);
#pragma GCC unroll 8
        for (int r = 1; r < rows; r++)
            shorts_pack(children + OPEN + (r - 1) * ROOM, split.child[r], split.alive);
        copy_packed(node, children, parents, depth, &split);
        children += split.alive.count;
        parents += split.more.count;
    }
    level->size = (size_t)(parents - level->nodes);
    level[1].size = (size_t)(children - level[1].nodes);
}

// Inlined into the recursion, these loops lose their registers.
__attribute__((noinline)) static void any_step(struct level *level, int depth, size_t from,
                                               int rows) {
    // clang-format off
    switch (rows) {
    case 1: step(level, depth, from, 1); break;
    case 2: step(level, depth, from, 2); break;
    case 3: step(level, depth, from, 3); break;
    case 4: step(level, depth, from, 4); break;
    case 5: step(level, depth, from, 5); break;
    case 6: step(level, depth, from, 6); break;
    case 7: step(level, depth, from, 7); break;
    default: step(level, depth, from, rows);
    }
    // clang-format on
}

// Appends to one field of the list those of `more` whose group is not 0.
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
    struct placement_list *const list = levels->list;
    const uint16_t *const group_of = levels->group_of;
    uint16_t *const groups = whole->nodes + LABEL;
    if (group_of)
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            groups[i] = group_of[groups[i]];
    shorts_store(groups + count, shorts_splat(0));
    size_t size;
    bool stored = append_field(&list->labels, list->size, groups, groups, count, &size);
    for (int p = 0; stored && p < fields_for(levels->rows.count); p++)
        stored = append_field(&list->packed[p], list->size, groups,
                              whole->nodes + PACKED + p * ROOM, count, &size);
    list->size = stored ? size : list->size;
    return stored;
}

// Moves the whole placements from the last stack to the list.
static void deliver(struct colour_levels *levels) {
    struct level *const whole = &levels->at[levels->rows.count];
    levels->out_of_memory |= !append_placements(levels, whole, whole->size);
    whole->size = 0;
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
        else
            any_step(level, depth, from, rows);
        assert(level[1].size + PAD <= ROOM);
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
            const struct row_attack attack =
                attack_across(abs(rows->row[later] - rows->row[depth]),
                              rows->parity[depth] - rows->parity[later]);
            level->attacks[later - depth] = (struct attack_lanes){shorts_splat(attack.rightward),
                                                                  shorts_splat(attack.leftward)};
        }
    }
}

bool KERNEL_NAME(list_placements)(struct colours_workspace *workspace,
                                  const struct colour_rows *rows, const struct colour_batch *batch,
                                  const uint16_t *group_of, struct placement_list *list) {
    if (!workspace->levels)
        workspace->levels = allocate_aligned(sizeof(struct colour_levels));
    struct colour_levels *const levels = workspace->levels;
    if (!levels)
        return false;
    assert(rows->count <= COLOUR_MAX_ROWS && batch->slots <= MAX_SLOTS);
    levels->rows = *rows;
    levels->list = list;
    levels->group_of = group_of;
    list->size = 0;
    levels->cancel = workspace->cancel;
    levels->out_of_memory = false;
    describe_attacks(levels);
    struct level *const roots = &levels->at[0];
    for (int slot = 0; slot < batch->slots; slot++) {
        bool possible = true;
        roots->nodes[LABEL + roots->size] = batch->labels[slot];
        for (int r = 0; r < rows->count; r++) {
            const uint16_t open =
                (uint16_t)(rows->open[r] &
                           (rows->parity[r] ? UINT16_MAX : batch->even_columns[slot]));
            roots->nodes[OPEN + (size_t)r * ROOM + roots->size] = open;
            possible &= open != 0;
        }
        roots->size += possible;
    }
    work_down(levels, 0, true);
    return !levels->out_of_memory;
}
