// Runs the search of search.h: it chooses a stage, takes one of the steps of steps.h there, and
// adds the leaves to the histograms, until every stack is empty.
//
// Taking the deepest stage with any node would leave the vectors nearly empty, and the shallowest
// would need unbounded stacks. So it takes the deepest that has enough nodes to fill them.
#include "method/colour_search/loops/steps.h"

fill_histograms_fn KERNEL_NAME(fill_histograms);
read_histogram_fn KERNEL_NAME(read_histogram);

_Static_assert(MAX_SETS == 4 && FUSED_ROWS == 3,
               "any_step has a case for each fork and each depth");

// Takes the step that suits the stage, on at most STEP_NODES nodes from the top of its stack. If
// this is inlined into its caller, the loops lose their registers.
__attribute__((noinline)) static void any_step(struct stage *stage,
                                               struct label_histogram *histograms) {
    const size_t from = stage->size > STEP_NODES ? STEP_NODES / 2 : 0;
    const int rows = stage->rows, sets = stage->sets;
    // The lanes past the last node get no open square, and so no child.
    shorts_store(stage->nodes + stage->size + OPEN, shorts_splat(0));
    // clang-format off
    if (rows == 1)
        last_step(stage, from, histograms);
    else if (sets == 1 && rows <= FUSED_ROWS + 1)
        switch (rows) {
        case 2: fused_step(stage, from, 1, 1, histograms); break;
        case 3: fused_step(stage, from, 2, 1, histograms); break;
        default: fused_step(stage, from, 3, 1, histograms);
        }
    else if (sets == 2 && rows <= FUSED_ROWS + 2)
        switch (rows) {
        case 3: fused_step(stage, from, 1, 2, histograms); break;
        case 4: fused_step(stage, from, 2, 2, histograms); break;
        default: fused_step(stage, from, 3, 2, histograms);
        }
    else if (stage->next[1] && sets == 3)
        forking_step(stage, from, 3);
    else if (stage->next[1])
        forking_step(stage, from, 4);
    else if (stage->evens == 2 && stage->shared >= 2 && rows >= 6)
        last_evens_step(stage, 6, rows);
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
__attribute__((noinline)) static void count_leaves(struct label_histogram *histogram) {
    enum { RUN = 16 };
    const uint16_t *leaf = histogram->leaves, *const end = leaf + histogram->leaf_count;
    for (; end - leaf >= RUN; leaf += RUN)
#pragma GCC unroll 8
        for (int i = 0; i < RUN; i += 2) {
            uint32_t two;
            memcpy(&two, leaf + i, sizeof two);
            histogram->counts[two & UINT16_MAX]++;
            histogram->counts[two >> 16]++;
        }
    for (; leaf < end; leaf++)
        histogram->counts[*leaf]++;
    histogram->total += histogram->leaf_count;
    histogram->leaf_count = 0;
}

// Returns the last stage that has STEP_NODES / 2 nodes, so that vectors are full and no step
// overfills a later stage. The caller knows that none after `last` has so many. Failing that, it
// returns the first stage with any node, or NULL.
static struct stage *choose_stage(struct stage *first, struct stage *last) {
    for (struct stage *stage = last; stage > first; stage--)
        if (stage->size >= STEP_NODES / 2)
            return stage;
    for (struct stage *stage = first; stage <= first->last; stage++)
        if (stage->size)
            return stage;
    return NULL;
}

static void work_down(struct colour_search *search) {
    struct stage *const first = search->stages;
    for (struct stage *stage = first; stage; stage = choose_stage(first, stage->last)) {
        struct label_histogram *const histograms = &search->histograms[stage->first_set];
        assert(stage->size < STEP_NODES + STEP_NODES / 2);
        if (atomic_load_explicit(search->cancel, memory_order_relaxed))
            stage->size = 0;
        any_step(stage, histograms);
        for (int set = 0; set < stage->sets; set++)
            if (histograms[set].leaf_count >= LEAF_BATCH)
                count_leaves(&histograms[set]);
    }
}

void KERNEL_NAME(fill_histograms)(struct colour_search *search, const struct search_roots *roots) {
    struct stage *const first = &search->stages[0];
    assert(roots->slots <= MAX_SLOTS && roots->label_count <= 1 << LABEL_BITS);
    for (int set = 0; set < first->sets; set++) {
        struct label_histogram *const histogram = &search->histograms[set];
        memset(histogram->counts, 0, roots->label_count * sizeof *histogram->counts);
        histogram->total = 0;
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
        count_leaves(&search->histograms[set]);
}

void KERNEL_NAME(read_histogram)(const struct colour_search *search, int set,
                                 const uint16_t *labels, size_t count, uint32_t *counts) {
    const struct label_histogram *const histogram = &search->histograms[set];
    uint32_t all = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const uint32_t found = histogram->counts[labels[i]];
        store_scalar(&counts[i], found);
        all |= found;
    }
    assert(histogram->total <= UINT32_MAX && all < 1 << COUNT_BITS);
}
