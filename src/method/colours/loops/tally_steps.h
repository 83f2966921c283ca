// The steps of the search in tally_colour.c. Each takes a stage's nodes from `from` on, a vector at
// a time, and gives each node one more child. Packing nodes takes most of the time.
#pragma once

#include "method/colours/loops/tally.h"
#include "simd/vector.h"

enum {
    LABEL = 0,
    OPEN = STACK_ROOM,
    HELD_ROWS = 8, // the most that fit the registers
    DIVE_ROWS = 3, // by measurement
};

// A stage's constants, in every lane.
struct stage_lanes {
    shorts flips;
    shorts rightward[MAX_SET_ROWS], leftward[MAX_SET_ROWS];
    shorts optional[MAX_SET_ROWS]; // all ones for a row that only some of the sets have
};

// A vector of nodes in registers. Past the last node, the first row has no square.
struct nodes {
    shorts label, open[HELD_ROWS];
};

ALWAYS_INLINE void spread_stage(const struct stage *stage, int rows, struct stage_lanes *lanes) {
    lanes->flips = shorts_splat(stage->flips);
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++) {
        lanes->rightward[r] = shorts_splat(stage->attacks[r].rightward);
        lanes->leftward[r] = shorts_splat(stage->attacks[r].leftward);
        lanes->optional[r] = shorts_splat(r > stage->shared ? UINT16_MAX : 0);
    }
}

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

// Fills the first row, so that the others move up.
ALWAYS_INLINE void place(const struct stage_lanes *lanes, shorts queen, int rows,
                         struct nodes *nodes) {
    nodes->label ^= queen & lanes->flips;
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++)
        nodes->open[r - 1] = (shorts)(nodes->open[r] & ~attacked(lanes, queen, r));
}

struct move {
    shorts queen;             // on the lowest open square
    struct short_choice more; // the nodes that have other squares
};

// Packs at `kept` the nodes that have more than one child, and turns each into its first child.
ALWAYS_INLINE struct move make_move(const struct stage_lanes *lanes, uint16_t *kept, int rows,
                                    struct nodes *nodes) {
    const shorts open = nodes->open[0], others = (shorts)(open & (open - 1));
    const struct move move = {open ^ others, shorts_nonzero(others)};
    nodes->open[0] = others;
    pack_nodes(kept, rows, nodes, move.more);
    place(lanes, move.queen, rows, nodes);
    return move;
}

// The children with a queen, and with a square in each shared one of their first `rows` rows.
ALWAYS_INLINE struct short_choice living(const struct stage_lanes *lanes, shorts queen, int rows,
                                         const struct nodes *children) {
    shorts fewest = shorts_min(queen, children->open[0]);
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++)
        fewest = shorts_min(fewest, children->open[r] | lanes->optional[r + 1]);
    return shorts_nonzero(fewest);
}

// A step to the one next stage. Rows from `held` on only pass through, unchecked.
ALWAYS_INLINE void straight_step(struct stage *stage, size_t from, int held, int rows) {
    struct stage_lanes lanes;
    spread_stage(stage, rows, &lanes);
    struct stage *const next = stage->next[0];
    uint16_t *kept = stage->nodes + from, *born = next->nodes + next->size;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = kept; node < end; node += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, held, &nodes);
        const struct move move = make_move(&lanes, kept, held, &nodes);
        const struct short_choice alive = living(&lanes, move.queen, held - 1, &nodes);
        pack_nodes(born, held - 1, &nodes, alive);
        for (int r = held; r < rows; r++) {
            const shorts open = shorts_load(node + OPEN + r * STACK_ROOM);
            shorts_pack(kept + OPEN + r * STACK_ROOM, open, move.more);
            shorts_pack(born + OPEN + (r - 1) * STACK_ROOM,
                        (shorts)(open & ~attacked(&lanes, move.queen, r)), alive);
        }
        kept += move.more.count;
        born += alive.count;
    }
    stage->size = (size_t)(kept - stage->nodes);
    next->size = (size_t)(born - next->nodes);
}

// The last two rows on even columns have two columns between them. So a node has two grandchildren
// at most, and this makes both at once. It takes half a step's nodes, and keeps none.
ALWAYS_INLINE void closing_step(struct stage *stage, int held, int rows) {
    struct stage_lanes first, second;
    spread_stage(stage, rows, &first);
    spread_stage(stage->next[0], rows - 1, &second);
    struct stage *const next = stage->next[0]->next[0];
    uint16_t *born = next->nodes + next->size;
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
                living(&second, shorts_min(queen, partner), held - 2, &nodes);
            pack_nodes(born, held - 2, &nodes, alive);
            for (int r = held; r < rows; r++)
                shorts_pack(
                    born + OPEN + (r - 2) * STACK_ROOM,
                    (shorts)(shorts_load(node + OPEN + r * STACK_ROOM) &
                             ~(attacked(&first, queen, r) | attacked(&second, partner, r - 1))),
                    alive);
            born += alive.count;
        }
    }
    next->size = (size_t)(born - next->nodes);
}

// A step after which more than two sets part. Of the children's rows, sets - 1 are above the shared
// ones, and as many are below. The earlier sets go the first way.
ALWAYS_INLINE void forking_step(struct stage *stage, size_t from, int sets) {
    const int rows = 2 * sets - 1, earlier = (sets + 1) / 2;
    const int first[2] = {1, earlier + 1}, last[2] = {sets + earlier - 2, rows - 1};
    const int first_shared[2] = {earlier, sets}, last_shared[2] = {sets - 1, sets + earlier - 1};
    struct stage_lanes lanes;
    spread_stage(stage, rows, &lanes);
    uint16_t *kept = stage->nodes + from, *born[2];
    for (int way = 0; way < 2; way++)
        born[way] = stage->next[way]->nodes + stage->next[way]->size;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = kept; node < end; node += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, rows, &nodes);
        const struct move move = make_move(&lanes, kept, rows, &nodes);
        kept += move.more.count;
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++) {
            shorts fewest = move.queen;
#pragma GCC unroll 8
            for (int r = first_shared[way]; r <= last_shared[way]; r++)
                fewest = shorts_min(fewest, nodes.open[r - 1]);
            const struct short_choice alive = shorts_nonzero(fewest);
            shorts_pack(born[way] + LABEL, nodes.label, alive);
#pragma GCC unroll 8
            for (int r = first[way]; r <= last[way]; r++)
                shorts_pack(born[way] + OPEN + stage->forked_to[way][r] * STACK_ROOM,
                            nodes.open[r - 1], alive);
            born[way] += alive.count;
        }
    }
    stage->size = (size_t)(kept - stage->nodes);
    for (int way = 0; way < 2; way++)
        stage->next[way]->size = (size_t)(born[way] - stage->next[way]->nodes);
}

// Where a dive ends for one set: its last stage, and its leaves.
struct twig {
    uint16_t *kept, *leaves;
};

ALWAYS_INLINE void fill_last_row(shorts label, shorts open, shorts flips, struct twig *twig) {
    const shorts others = (shorts)(open & (open - 1));
    const struct short_choice alive = shorts_nonzero(open), more = shorts_nonzero(others);
    shorts_pack(twig->leaves, label ^ ((open ^ others) & flips), alive);
    shorts_pack(twig->kept + LABEL, label, more);
    shorts_pack(twig->kept + OPEN, others, more);
    twig->leaves += alive.count;
    twig->kept += more.count;
}

// One or two sets have `depth` shared rows left, and then a last row each. Few nodes die so near
// the end, so first children stay in their lanes all the way down to a leaf. Only the nodes with
// further children are packed, at each stage on the way.
ALWAYS_INLINE void diving_step(struct stage *stage, size_t from, int depth, int sets,
                               struct label_tally *tallies) {
    const uint16_t *const end = stage->nodes + stage->size;
    stage->size = from;
    struct stage *stages[DIVE_ROWS];
    struct stage_lanes lanes[DIVE_ROWS];
    uint16_t *kept[DIVE_ROWS];
#pragma GCC unroll 8
    for (int d = 0; d < depth; d++) {
        stages[d] = d ? stages[d - 1]->next[0] : stage;
        spread_stage(stages[d], depth - d + sets, &lanes[d]);
        kept[d] = stages[d]->nodes + stages[d]->size;
    }
    struct stage *const *const lasts = stages[depth - 1]->next;
    const shorts flips = shorts_splat(lasts[0]->flips);
    struct twig twigs[2];
    for (int set = 0; set < sets; set++)
        twigs[set] = (struct twig){lasts[set]->nodes + lasts[set]->size,
                                   tallies[set].leaves + tallies[set].leaf_count};
    for (const uint16_t *node = kept[0]; node < end; node += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, depth + sets, &nodes);
        shorts dead = shorts_splat(0);
#pragma GCC unroll 8
        for (int d = 0; d < depth; d++) {
            const struct move move = make_move(&lanes[d], kept[d], depth - d + sets, &nodes);
            kept[d] += move.more.count;
            const int shared = depth - d - 1 + (sets == 1);
            shorts fewest = move.queen;
#pragma GCC unroll 8
            for (int r = 1; r < shared; r++)
                fewest = shorts_min(fewest, nodes.open[r]);
            dead = shorts_is_zero(fewest);
            nodes.open[0] &= (shorts)~dead;
        }
        fill_last_row(nodes.label, nodes.open[0], flips, &twigs[0]);
        if (sets == 2)
            fill_last_row(nodes.label, (shorts)(nodes.open[1] & ~dead), flips, &twigs[1]);
    }
#pragma GCC unroll 8
    for (int d = 0; d < depth; d++)
        stages[d]->size = (size_t)(kept[d] - stages[d]->nodes);
    for (int set = 0; set < sets; set++) {
        lasts[set]->size = (size_t)(twigs[set].kept - lasts[set]->nodes);
        tallies[set].leaf_count = (size_t)(twigs[set].leaves - tallies[set].leaves);
    }
}

// The last row's nodes all have a child, so the leaves need no packing.
static void last_step(struct stage *stage, size_t from, struct label_tally *tally) {
    struct stage_lanes lanes;
    spread_stage(stage, 1, &lanes);
    uint16_t *kept = stage->nodes + from, *leaves = tally->leaves + tally->leaf_count;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = kept; node < end; node += SHORT_LANES, leaves += SHORT_LANES) {
        struct nodes nodes;
        load_nodes(node, 1, &nodes);
        kept += make_move(&lanes, kept, 1, &nodes).more.count;
        shorts_store(leaves, nodes.label);
    }
    tally->leaf_count += stage->size - from;
    stage->size = (size_t)(kept - stage->nodes);
}
