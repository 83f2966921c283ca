// The steps of the search in search.h, whose header draws the stacks. fill_histograms.c chooses
// which step to take.
//
// A step takes nodes off the top of a stage's stack, a vector at a time, with a node in each lane.
// Looping over a node's squares would leave most lanes idle. So in most steps each node from index
// `from` on gives just one child, with a queen on its lowest open square. Then both are packed,
// which means that the lanes still wanted are stored side by side:
//
//     open squares of the row     0110  0100  1001  0010
//     queen                       0010  0100  0001  0010
//     parents, to this stack      0100        1000           those with squares left
//     children, to the next       yes   no    yes   yes      those with a square in every row
//
// Parents overwrite nodes that have been read. Packing takes most of the time, so beside the
// general straight_step there are steps that fill several rows between packings:
//
//     straight_step      one row
//     last_evens_step    the last two rows on even columns, with both of a node's children at once
//     forking_step       one row, after which three or four sets part
//     fused_step         all the remaining rows, near the end of one or two sets
//     last_step          the last row, for the nodes that fused_step leaves there
//
// The callers pass constants for the numbers of rows, so that the loops unroll into registers.
#pragma once

#include "method/colour_search/search.h"
#include "simd/vector.h"

enum {
    LABEL = 0,         // where a node's label is, from its address
    OPEN = STACK_ROOM, // and the open squares of its first row
    HELD_ROWS = 8,     // the most that fit the registers
    FUSED_ROWS = 3,    // the most shared rows that fused_step fills, by measurement
};

// A stage's constants, in every lane.
struct stage_lanes {
    shorts flips;
    shorts rightward[MAX_SET_ROWS], leftward[MAX_SET_ROWS];
    shorts optional[MAX_SET_ROWS]; // all ones for a row that only some of the sets have
};

// A vector of nodes in registers. The lanes past a stack's last node have no square in the first
// row, and so no child: any_step stores a vector of zeros there before each step.
struct nodes {
    shorts label, open[HELD_ROWS];
};

ALWAYS_INLINE void broadcast_stage(const struct stage *stage, int rows, struct stage_lanes *lanes) {
    lanes->flips = shorts_splat(stage->flips);
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++) {
        lanes->rightward[r] = shorts_splat(stage->attacks[r].rightward);
        lanes->leftward[r] = shorts_splat(stage->attacks[r].leftward);
        lanes->optional[r] = shorts_splat(r > stage->shared ? UINT16_MAX : 0);
    }
}

// The squares of row r that each lane's queen in row 0 attacks. A queen is one bit, so multiplying
// her by a constant adds a shifted copy of her for each bit of the constant. In the low half of the
// product, bit k shifts her k places up, which is rightward on the board. In the high half, bit
// 16 - k shifts her k places down, which is leftward.
ALWAYS_INLINE shorts attacked(const struct stage_lanes *lanes, shorts queen, int r) {
    return shorts_low_product(queen, lanes->rightward[r]) |
           shorts_high_product(queen, lanes->leftward[r]);
}

ALWAYS_INLINE void load_nodes(const uint16_t *from, int rows, struct nodes *nodes) {
    nodes->label = shorts_load(from + LABEL);
#pragma GCC unroll 8
    for (int r = 0; r < rows; r++)
        nodes->open[r] = shorts_load(from + OPEN + r * STACK_ROOM);
}

ALWAYS_INLINE void pack_nodes(uint16_t *to, int rows, const struct nodes *nodes,
                              struct short_choice choice) {
    shorts_pack(to + LABEL, nodes->label, choice);
#pragma GCC unroll 8
    for (int r = 0; r < rows; r++)
        shorts_pack(to + OPEN + r * STACK_ROOM, nodes->open[r], choice);
}

// Puts a queen in the nodes' first row and drops that row, so that row r becomes row r - 1.
ALWAYS_INLINE void place(const struct stage_lanes *lanes, shorts queen, int rows,
                         struct nodes *nodes) {
    nodes->label ^= queen & lanes->flips;
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++)
        nodes->open[r - 1] = (shorts)(nodes->open[r] & ~attacked(lanes, queen, r));
}

struct node_split {
    shorts queen;             // on the lowest open square
    struct short_choice more; // the nodes that have other squares
};

// Packs at `parents` the nodes that have further children, and turns each node into its first
// child.
ALWAYS_INLINE struct node_split take_first_child(const struct stage_lanes *lanes, uint16_t *parents,
                                                 int rows, struct nodes *nodes) {
    const shorts open = nodes->open[0], others = (shorts)(open & (open - 1));
    const struct node_split split = {open ^ others, shorts_nonzero(others)};
    nodes->open[0] = others;
    pack_nodes(parents, rows, nodes, split.more);
    place(lanes, split.queen, rows, nodes);
    return split;
}

// Chooses the children that got a queen, and have a square in each shared one of their first `rows`
// rows. The minimum of some bitsets, taken as numbers, is zero exactly if one is empty. An optional
// row is made all ones, so that it cannot be the empty one. `lanes` numbers the rows as the parent
// does, so a child's row r is its row r + 1.
ALWAYS_INLINE struct short_choice viable_children(const struct stage_lanes *lanes, shorts queen,
                                                  int rows, const struct nodes *children) {
    shorts minimum = shorts_min(queen, children->open[0]);
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++)
        minimum = shorts_min(minimum, children->open[r] | lanes->optional[r + 1]);
    return shorts_nonzero(minimum);
}

// Fills one row. The first `held` of the `rows` rows are kept in registers. The others are updated
// one at a time, and are not checked for being empty.
ALWAYS_INLINE void straight_step(struct stage *stage, size_t from, int held, int rows) {
    struct stage_lanes lanes;
    broadcast_stage(stage, rows, &lanes);
    struct stage *const next = stage->next[0];
    uint16_t *parents = stage->nodes + from, *children = next->nodes + next->size;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = parents; node < end; node += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, held, &nodes);
        const struct node_split split = take_first_child(&lanes, parents, held, &nodes);
        const struct short_choice alive = viable_children(&lanes, split.queen, held - 1, &nodes);
        pack_nodes(children, held - 1, &nodes, alive);
        for (int r = held; r < rows; r++) {
            const shorts open = shorts_load(node + OPEN + r * STACK_ROOM);
            shorts_pack(parents + OPEN + r * STACK_ROOM, open, split.more);
            shorts_pack(children + OPEN + (r - 1) * STACK_ROOM,
                        (shorts)(open & ~attacked(&lanes, split.queen, r)), alive);
        }
        parents += split.more.count;
        children += alive.count;
    }
    stage->size = (size_t)(parents - stage->nodes);
    next->size = (size_t)(children - next->nodes);
}

// The last two rows on even columns have only two columns left. So a node has two grandchildren at
// most, and this makes both, and leaves no parents. It takes only STEP_NODES / 2 nodes, so that it
// adds no more than any other step.
ALWAYS_INLINE void last_evens_step(struct stage *stage, int held, int rows) {
    struct stage_lanes first, second;
    broadcast_stage(stage, rows, &first);
    broadcast_stage(stage->next[0], rows - 1, &second);
    struct stage *const next = stage->next[0]->next[0];
    uint16_t *children = next->nodes + next->size;
    const uint16_t *const end = stage->nodes + stage->size;
    stage->size = stage->size > STEP_NODES / 2 ? stage->size - STEP_NODES / 2 : 0;
    for (const uint16_t *node = stage->nodes + stage->size; node < end; node += SHORT_LANES) {
        const shorts both = shorts_load(node + OPEN), higher = (shorts)(both & (both - 1));
#pragma GCC unroll 1
        for (int way = 0; way < 2; way++) {
            struct nodes nodes;
            load_nodes(node, held, &nodes);
            const shorts queen = way ? higher : both ^ higher;
            place(&first, queen, held, &nodes);
            const shorts partner = nodes.open[0];
            place(&second, partner, held - 1, &nodes);
            const struct short_choice alive =
                viable_children(&second, shorts_min(queen, partner), held - 2, &nodes);
            pack_nodes(children, held - 2, &nodes, alive);
            for (int r = held; r < rows; r++)
                shorts_pack(
                    children + OPEN + (r - 2) * STACK_ROOM,
                    (shorts)(shorts_load(node + OPEN + r * STACK_ROOM) &
                             ~(attacked(&first, queen, r) | attacked(&second, partner, r - 1))),
                    alive);
            children += alive.count;
        }
    }
    next->size = (size_t)(children - next->nodes);
}

// Fills the last row that three or four sets share, and gives each child to both next stages. The
// earlier sets go way 0. Row 0 is the one to fill, and the others are in rising order. With 4 sets:
//
//     row       1 2 3 4 5 6
//     set 0     x x x           way 0 takes rows 1 to 4 (`first` to `last`), and needs a square
//     set 1       x x x         in rows 2 and 3 (`first_shared` to `last_shared`)
//     set 2         x x x       way 1 takes rows 3 to 6, and needs a square in rows 4 and 5
//     set 3           x x x
ALWAYS_INLINE void forking_step(struct stage *stage, size_t from, int sets) {
    const int rows = 2 * sets - 1, earlier = (sets + 1) / 2;
    const int first[2] = {1, earlier + 1}, last[2] = {sets + earlier - 2, rows - 1};
    const int first_shared[2] = {earlier, sets}, last_shared[2] = {sets - 1, sets + earlier - 1};
    struct stage_lanes lanes;
    broadcast_stage(stage, rows, &lanes);
    uint16_t *parents = stage->nodes + from, *children[2];
    for (int way = 0; way < 2; way++)
        children[way] = stage->next[way]->nodes + stage->next[way]->size;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = parents; node < end; node += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, rows, &nodes);
        const struct node_split split = take_first_child(&lanes, parents, rows, &nodes);
        parents += split.more.count;
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++) {
            shorts minimum = split.queen;
#pragma GCC unroll 8
            for (int r = first_shared[way]; r <= last_shared[way]; r++)
                minimum = shorts_min(minimum, nodes.open[r - 1]);
            const struct short_choice alive = shorts_nonzero(minimum);
            shorts_pack(children[way] + LABEL, nodes.label, alive);
#pragma GCC unroll 8
            for (int r = first[way]; r <= last[way]; r++)
                shorts_pack(children[way] + OPEN + stage->forked_to[way][r] * STACK_ROOM,
                            nodes.open[r - 1], alive);
            children[way] += alive.count;
        }
    }
    stage->size = (size_t)(parents - stage->nodes);
    for (int way = 0; way < 2; way++)
        stage->next[way]->size = (size_t)(children[way] - stage->next[way]->nodes);
}

// Where fused_step writes for one set: the top of its last stage's stack, and of its leaves.
struct set_output {
    uint16_t *parents, *leaves;
};

// Makes a leaf of each node's lowest open square, and leaves any others to last_step.
ALWAYS_INLINE void fill_last_row(shorts label, shorts open, shorts flips,
                                 struct set_output *output) {
    const shorts others = (shorts)(open & (open - 1));
    const struct short_choice alive = shorts_nonzero(open), more = shorts_nonzero(others);
    shorts_pack(output->leaves, label ^ ((open ^ others) & flips), alive);
    shorts_pack(output->parents + LABEL, label, more);
    shorts_pack(output->parents + OPEN, others, more);
    output->leaves += alive.count;
    output->parents += more.count;
}

// One or two sets have `depth` shared rows left, and then a last row each. Few nodes die so near
// the end, so packing the children would gain little. Each lane instead follows its first child,
// that child's first child, and so on to a leaf; a lane that dies goes on with no open square. Only
// the parents are packed, each onto the stack of its own stage.
ALWAYS_INLINE void fused_step(struct stage *stage, size_t from, int depth, int sets,
                              struct label_histogram *histograms) {
    const uint16_t *const end = stage->nodes + stage->size;
    stage->size = from;
    struct stage *stages[FUSED_ROWS];
    struct stage_lanes lanes[FUSED_ROWS];
    uint16_t *parents[FUSED_ROWS];
#pragma GCC unroll 8
    for (int d = 0; d < depth; d++) {
        stages[d] = d ? stages[d - 1]->next[0] : stage;
        broadcast_stage(stages[d], depth - d + sets, &lanes[d]);
        parents[d] = stages[d]->nodes + stages[d]->size;
    }
    struct stage *const *const lasts = stages[depth - 1]->next;
    const shorts flips = shorts_splat(lasts[0]->flips);
    struct set_output outputs[2];
    for (int set = 0; set < sets; set++)
        outputs[set] = (struct set_output){lasts[set]->nodes + lasts[set]->size,
                                           histograms[set].leaves + histograms[set].leaf_count};
    for (const uint16_t *node = parents[0]; node < end; node += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, depth + sets, &nodes);
        shorts dead = shorts_splat(0);
#pragma GCC unroll 8
        for (int d = 0; d < depth; d++) {
            const struct node_split split =
                take_first_child(&lanes[d], parents[d], depth - d + sets, &nodes);
            parents[d] += split.more.count;
            // The child dies if it got no queen, or if a row that every set has is empty. With one
            // set, that includes the last row. Row 0 needs no test, since emptying it is how a lane
            // is killed. A dead lane gets no queen next time, so `dead` need not be accumulated.
            const int shared = depth - d - 1 + (sets == 1);
            shorts minimum = split.queen;
#pragma GCC unroll 8
            for (int r = 1; r < shared; r++)
                minimum = shorts_min(minimum, nodes.open[r]);
            dead = shorts_is_zero(minimum);
            nodes.open[0] &= (shorts)~dead;
        }
        // Rows 0 and 1 are now the sets' last rows, and only row 0 is empty in the dead lanes.
        fill_last_row(nodes.label, nodes.open[0], flips, &outputs[0]);
        if (sets == 2)
            fill_last_row(nodes.label, (shorts)(nodes.open[1] & ~dead), flips, &outputs[1]);
    }
#pragma GCC unroll 8
    for (int d = 0; d < depth; d++)
        stages[d]->size = (size_t)(parents[d] - stages[d]->nodes);
    for (int set = 0; set < sets; set++) {
        lasts[set]->size = (size_t)(outputs[set].parents - lasts[set]->nodes);
        histograms[set].leaf_count = (size_t)(outputs[set].leaves - histograms[set].leaves);
    }
}

// Fills a set's last row. Every node here has an open square, so the leaves need no packing.
static void last_step(struct stage *stage, size_t from, struct label_histogram *histogram) {
    struct stage_lanes lanes;
    broadcast_stage(stage, 1, &lanes);
    uint16_t *parents = stage->nodes + from, *leaves = histogram->leaves + histogram->leaf_count;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = parents; node < end; node += SHORT_LANES, leaves += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, 1, &nodes);
        parents += take_first_child(&lanes, parents, 1, &nodes).more.count;
        shorts_store(leaves, nodes.label);
    }
    histogram->leaf_count += stage->size - from;
    stage->size = (size_t)(parents - stage->nodes);
}
