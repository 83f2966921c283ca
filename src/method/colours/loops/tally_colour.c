// Tallies every placement of one colour's queens, by the stages of tally.h.
//
// It searches as search_colour.c does, a vector of nodes a step, but keeps no paths. Half of all
// nodes are leaves, so the last two rows have steps of their own.
#include "method/colours/loops/tally.h"
#include "simd/vector.h"

tally_colour_fn KERNEL_NAME(tally_colour);
read_tally_fn KERNEL_NAME(read_tally);

enum { LABEL = 0, OPEN = STACK_ROOM };

// A stage's constants, in every lane.
struct stage_lanes {
    shorts flips;
    shorts rightward[MAX_SET_ROWS], leftward[MAX_SET_ROWS];
    shorts optional[MAX_SET_ROWS]; // all ones for a row that only some of the sets have
};

// What one step does with a vector of nodes.
struct move {
    shorts queen;                     // the lowest open square; zero past the last node
    shorts label, open[MAX_SET_ROWS]; // of the children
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

// Gives each node one more child, and packs at `kept` those that have squares left. Returns the end
// of those.
ALWAYS_INLINE uint16_t *make_move(const struct stage_lanes *lanes, const uint16_t *node,
                                  uint16_t *kept, int rows, struct move *move) {
    const shorts label = shorts_load(node + LABEL), open = shorts_load(node + OPEN);
    const shorts others = (shorts)(open & (open - 1));
    const struct short_choice more = shorts_nonzero(others);
    move->queen = open ^ others;
    move->label = label ^ (move->queen & lanes->flips);
    shorts_pack(kept + LABEL, label, more);
    shorts_pack(kept + OPEN, others, more);
#pragma GCC unroll 8
    for (int r = 1; r < rows; r++) {
        const shorts later = shorts_load(node + OPEN + r * STACK_ROOM);
        move->open[r] = (shorts)(later & ~(shorts_low_product(move->queen, lanes->rightward[r]) |
                                           shorts_high_product(move->queen, lanes->leftward[r])));
        shorts_pack(kept + OPEN + r * STACK_ROOM, later, more);
    }
    return kept + more.count;
}

// A step to the one next stage. A child is dropped as soon as any shared row has no square left.
ALWAYS_INLINE void straight_step(struct stage *stage, size_t from, int rows) {
    struct stage_lanes lanes;
    spread_stage(stage, rows, &lanes);
    struct stage *const next = stage->next[0];
    uint16_t *kept = stage->nodes + from, *born = next->nodes + next->size;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = kept; node < end; node += SHORT_LANES) {
        struct move move;
        kept = make_move(&lanes, node, kept, rows, &move);
        shorts fewest = move.queen;
#pragma GCC unroll 8
        for (int r = 1; r < rows; r++)
            fewest = shorts_min(fewest, r == 1 ? move.open[r] : move.open[r] | lanes.optional[r]);
        const struct short_choice alive = shorts_nonzero(fewest);
        shorts_pack(born + LABEL, move.label, alive);
#pragma GCC unroll 8
        for (int r = 1; r < rows; r++)
            shorts_pack(born + OPEN + (r - 1) * STACK_ROOM, move.open[r], alive);
        born += alive.count;
    }
    stage->size = (size_t)(kept - stage->nodes);
    next->size = (size_t)(born - next->nodes);
}

// A step after which more than two sets part. Rows 1 to sets - 1 are above the shared ones, and as
// many are below. The earlier sets go the first way.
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
        struct move move;
        kept = make_move(&lanes, node, kept, rows, &move);
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++) {
            shorts fewest = move.queen;
#pragma GCC unroll 8
            for (int r = first_shared[way]; r <= last_shared[way]; r++)
                fewest = shorts_min(fewest, move.open[r]);
            const struct short_choice alive = shorts_nonzero(fewest);
            shorts_pack(born[way] + LABEL, move.label, alive);
#pragma GCC unroll 8
            for (int r = first[way]; r <= last[way]; r++)
                shorts_pack(born[way] + OPEN + stage->forked_to[way][r] * STACK_ROOM, move.open[r],
                            alive);
            born[way] += alive.count;
        }
    }
    stage->size = (size_t)(kept - stage->nodes);
    for (int way = 0; way < 2; way++)
        stage->next[way]->size = (size_t)(born[way] - stage->next[way]->nodes);
}

// A step after which each of one or two sets has one row left. A child's first leaf is made at
// once, so only children with more go on to the last stage.
ALWAYS_INLINE void twig_step(struct stage *stage, size_t from, int sets,
                             struct label_tally *tallies) {
    struct stage_lanes lanes;
    spread_stage(stage, 1 + sets, &lanes);
    const shorts flips = shorts_splat(stage->next[0]->flips);
    uint16_t *kept = stage->nodes + from, *born[2], *leaves[2];
    for (int set = 0; set < sets; set++) {
        born[set] = stage->next[set]->nodes + stage->next[set]->size;
        leaves[set] = tallies[set].leaves + tallies[set].leaf_count;
    }
    const uint16_t *const end = stage->nodes + stage->size;
    for (int set = 0; set < sets; set++)
        shorts_store(stage->nodes + stage->size + OPEN + (1 + set) * STACK_ROOM, shorts_splat(0));
    for (const uint16_t *node = kept; node < end; node += SHORT_LANES) {
        struct move move;
        kept = make_move(&lanes, node, kept, 1 + sets, &move);
#pragma GCC unroll 2
        for (int set = 0; set < sets; set++) {
            const shorts open = move.open[1 + set], others = (shorts)(open & (open - 1));
            const struct short_choice alive = shorts_nonzero(open);
            const struct short_choice more = shorts_nonzero(others);
            shorts_pack(leaves[set], move.label ^ ((open ^ others) & flips), alive);
            shorts_pack(born[set] + LABEL, move.label, more);
            shorts_pack(born[set] + OPEN, others, more);
            leaves[set] += alive.count;
            born[set] += more.count;
        }
    }
    stage->size = (size_t)(kept - stage->nodes);
    for (int set = 0; set < sets; set++) {
        stage->next[set]->size = (size_t)(born[set] - stage->next[set]->nodes);
        tallies[set].leaf_count = (size_t)(leaves[set] - tallies[set].leaves);
    }
}

// The last row's nodes all have a child, so the leaves need no packing.
static void last_step(struct stage *stage, size_t from, struct label_tally *tally) {
    struct stage_lanes lanes;
    spread_stage(stage, 1, &lanes);
    uint16_t *kept = stage->nodes + from, *leaves = tally->leaves + tally->leaf_count;
    const uint16_t *const end = stage->nodes + stage->size;
    for (const uint16_t *node = kept; node < end; node += SHORT_LANES, leaves += SHORT_LANES) {
        struct move move;
        kept = make_move(&lanes, node, kept, 1, &move);
        shorts_store(leaves, move.label);
    }
    tally->leaf_count += stage->size - from;
    stage->size = (size_t)(kept - stage->nodes);
}

_Static_assert(MAX_SETS == 4, "any_step has a case for each fork");

// Inlined into the recursion, these loops lose their registers.
__attribute__((noinline)) static void any_step(struct stage *stage, size_t from,
                                               struct label_tally *tallies) {
    shorts_store(stage->nodes + stage->size + OPEN, shorts_splat(0));
    // clang-format off
    switch (stage->next[1] ? -stage->sets : stage->rows) {
    case -4: forking_step(stage, from, 4); break;
    case -3: forking_step(stage, from, 3); break;
    case -2: twig_step(stage, from, 2, tallies); break;
    case 1: last_step(stage, from, tallies); break;
    case 2: twig_step(stage, from, 1, tallies); break;
    case 3: straight_step(stage, from, 3); break;
    case 4: straight_step(stage, from, 4); break;
    case 5: straight_step(stage, from, 5); break;
    case 6: straight_step(stage, from, 6); break;
    case 7: straight_step(stage, from, 7); break;
    case 8: straight_step(stage, from, 8); break;
    default: straight_step(stage, from, stage->rows);
    }
    // clang-format on
}

__attribute__((cold, noinline)) static void carry(struct label_tally *tally, size_t label) {
    tally->carried = true;
    tally->high[label]++;
    assert(tally->high[label] < 1 << (COUNT_BITS - 8));
}

ALWAYS_INLINE void count_leaf(struct label_tally *tally, size_t label) {
    if (__builtin_expect(++tally->low[label] == 0, 0))
        carry(tally, label);
}

// Memory is the bottleneck, so the labels are read two at a time.
__attribute__((noinline)) static void count_leaves(struct label_tally *tally) {
    enum { RUN = 16 };
    const uint16_t *leaf = tally->leaves, *const end = leaf + tally->leaf_count;
    for (; end - leaf >= RUN; leaf += RUN)
#pragma GCC unroll 8
        for (int i = 0; i < RUN; i += 2) {
            uint32_t two;
            memcpy(&two, leaf + i, sizeof two);
            count_leaf(tally, two & UINT16_MAX);
            count_leaf(tally, two >> 16);
        }
    for (; leaf < end; leaf++)
        count_leaf(tally, *leaf);
    tally->leaf_count = 0;
}

// Leaves fewer than half a step's nodes waiting at this stage, so that the vectors stay full; or,
// when draining, none here or after.
static void work_down(struct tally_search *search, struct stage *stage, bool drain) {
    struct label_tally *const tallies = &search->tallies[stage->first_set];
    while (stage->size >= (drain ? 1 : STEP_NODES / 2)) {
        if (atomic_load_explicit(search->cancel, memory_order_relaxed)) {
            stage->size = 0;
            break;
        }
        any_step(stage, stage->size > STEP_NODES ? STEP_NODES / 2 : 0, tallies);
        for (int set = 0; set < stage->sets; set++)
            if (tallies[set].leaf_count >= LEAF_BATCH)
                count_leaves(&tallies[set]);
        for (int way = 0; way < 2 && stage->next[way]; way++) {
            assert(stage->next[way]->size < STEP_NODES + STEP_NODES / 2);
            if (stage->next[way]->size >= STEP_NODES / 2)
                work_down(search, stage->next[way], false);
        }
    }
    for (int way = 0; drain && way < 2 && stage->next[way]; way++)
        work_down(search, stage->next[way], true);
}

void KERNEL_NAME(tally_colour)(struct tally_search *search, const struct search_roots *roots) {
    struct stage *const first = &search->stages[0];
    assert(roots->slots <= MAX_SLOTS && roots->label_count <= 1 << LABEL_BITS);
    for (int set = 0; set < first->sets; set++) {
        struct label_tally *const tally = &search->tallies[set];
        memset(tally->low, search->head_start, roots->label_count);
        if (tally->carried)
            memset(tally->high, 0, sizeof tally->high);
        tally->carried = false;
    }
    for (int slot = 0; slot < roots->slots; slot++) {
        uint16_t *const node = first->nodes + first->size;
        node[LABEL] = roots->labels[slot];
        for (int r = 0; r < first->rows; r++)
            node[OPEN + r * STACK_ROOM] = roots->open[slot][search->first_rows[r]];
        first->size += node[OPEN] != 0;
    }
    work_down(search, first, true);
    for (int set = 0; set < first->sets; set++)
        count_leaves(&search->tallies[set]);
}

void KERNEL_NAME(read_tally)(const struct tally_search *search, int set, const uint16_t *labels,
                             size_t count, uint32_t *counts) {
    const struct label_tally *const tally = &search->tallies[set];
    const uint32_t head_start = search->head_start;
    if (tally->carried || head_start)
        for (size_t i = 0; i < count; i++)
            store_scalar(&counts[i],
                         256U * tally->high[labels[i]] + tally->low[labels[i]] - head_start);
    else
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            store_scalar(&counts[i], tally->low[labels[i]]);
}
