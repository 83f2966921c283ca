// Tallies every placement of one colour's queens, by the stages of tally.h. Unlike search_colour.c,
// it keeps no paths.
#include "method/colours/loops/tally_steps.h"

tally_colour_fn KERNEL_NAME(tally_colour);
read_tally_fn KERNEL_NAME(read_tally);

_Static_assert(MAX_SETS == 4 && DIVE_ROWS == 3, "any_step has a case for each fork and each dive");

// Inlined into their caller, these loops lose their registers.
__attribute__((noinline)) static void any_step(struct stage *stage, struct label_tally *tallies) {
    const size_t from = stage->size > STEP_NODES ? STEP_NODES / 2 : 0;
    const int rows = stage->rows, sets = stage->sets;
    shorts_store(stage->nodes + stage->size + OPEN, shorts_splat(0));
    // clang-format off
    if (rows == 1)
        last_step(stage, from, tallies);
    else if (sets == 1 && rows <= DIVE_ROWS + 1)
        switch (rows) {
        case 2: diving_step(stage, from, 1, 1, tallies); break;
        case 3: diving_step(stage, from, 2, 1, tallies); break;
        default: diving_step(stage, from, 3, 1, tallies);
        }
    else if (sets == 2 && rows <= DIVE_ROWS + 2)
        switch (rows) {
        case 3: diving_step(stage, from, 1, 2, tallies); break;
        case 4: diving_step(stage, from, 2, 2, tallies); break;
        default: diving_step(stage, from, 3, 2, tallies);
        }
    else if (stage->next[1] && sets == 3)
        forking_step(stage, from, 3);
    else if (stage->next[1])
        forking_step(stage, from, 4);
    else if (stage->evens == 2 && stage->shared >= 2 && rows >= 6)
        closing_step(stage, 6, rows);
    else
        switch (rows) {
        case 5: straight_step(stage, from, 5, 5); break;
        case 6: straight_step(stage, from, 6, 6); break;
        case 7: straight_step(stage, from, 7, 7); break;
        case 8: straight_step(stage, from, 8, 8); break;
        default: straight_step(stage, from, 5, rows);
        }
    // clang-format on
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
            tally->counts[two & UINT16_MAX]++;
            tally->counts[two >> 16]++;
        }
    for (; leaf < end; leaf++)
        tally->counts[*leaf]++;
    tally->total += tally->leaf_count;
    tally->leaf_count = 0;
}

// The last stage with half a step's nodes, so that vectors are full and no step overfills a later
// stage; or else the first with any. No stage after `last` has so many. NULL when all are empty.
static struct stage *choose_stage(struct stage *first, struct stage *last) {
    for (struct stage *stage = last; stage > first; stage--)
        if (stage->size >= STEP_NODES / 2)
            return stage;
    for (struct stage *stage = first; stage <= first->last; stage++)
        if (stage->size)
            return stage;
    return NULL;
}

static void work_down(struct tally_search *search) {
    struct stage *const first = search->stages;
    for (struct stage *stage = first; stage; stage = choose_stage(first, stage->last)) {
        struct label_tally *const tallies = &search->tallies[stage->first_set];
        assert(stage->size < STEP_NODES + STEP_NODES / 2);
        if (atomic_load_explicit(search->cancel, memory_order_relaxed))
            stage->size = 0;
        any_step(stage, tallies);
        for (int set = 0; set < stage->sets; set++)
            if (tallies[set].leaf_count >= LEAF_BATCH)
                count_leaves(&tallies[set]);
    }
}

void KERNEL_NAME(tally_colour)(struct tally_search *search, const struct search_roots *roots) {
    struct stage *const first = &search->stages[0];
    assert(roots->slots <= MAX_SLOTS && roots->label_count <= 1 << LABEL_BITS);
    for (int set = 0; set < first->sets; set++) {
        struct label_tally *const tally = &search->tallies[set];
        memset(tally->counts, 0, roots->label_count * sizeof *tally->counts);
        tally->total = 0;
    }
    for (int slot = 0; slot < roots->slots; slot++) {
        uint16_t *const node = first->nodes + first->size;
        node[LABEL] = roots->labels[slot];
        for (int r = 0; r < first->rows; r++)
            node[OPEN + r * STACK_ROOM] = roots->open[slot][search->first_rows[r]];
        first->size += node[OPEN] != 0;
    }
    work_down(search);
    for (int set = 0; set < first->sets; set++)
        count_leaves(&search->tallies[set]);
}

void KERNEL_NAME(read_tally)(const struct tally_search *search, int set, const uint16_t *labels,
                             size_t count, uint32_t *counts) {
    const struct label_tally *const tally = &search->tallies[set];
    uint32_t all = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const uint32_t found = tally->counts[labels[i]];
        store_scalar(&counts[i], found);
        all |= found;
    }
    assert(tally->total <= UINT32_MAX && all < 1 << COUNT_BITS);
}
