// Counts the pairs of a top and a bottom half that fit together.
//
// Nearly all pairs collide, so the aim is to never look at them. The halves of a list are grouped
// by their inner queens. Take the longer list apart by its next queen, and sift the other list
// down to the halves that leave this queen alone: about 40% remain. Repeat on both sides until
// the lists are short enough to test every pair. Fixing a queen settles two diagonals at once,
// which prunes more than splitting on a single bit, and it needs no sorting.
//
// Each fixed queen also leaves fewer diagonals that both lists still use. Once those number 32,
// the words are narrowed to them.
#include "method/halves/loops/sides.h"
#include "simd/narrow.h"

sift_halves_fn KERNEL_NAME(sift_halves);
join_halves_fn KERNEL_NAME(join_halves);
disjoint_pairs_fn KERNEL_NAME(disjoint_pairs);

enum {
    FEW_PAIRS = 256,        // not worth narrowing
    LONGEST_LEAF = 1 << 10, // words tested between two looks at the cancel flag
    SHRINK = 12,            // about how much a list shrinks when both sides fix one more queen
};

struct join {
    struct halves_workspace *workspace;
    size_t leaf_length;
    bool out_of_memory;
};

static char *scratch(struct join *join, struct buffer *buffer, size_t bytes) {
    if (buffer_reserve(buffer, bytes + LIST_SLACK))
        return buffer->data;
    join->out_of_memory = true;
    return NULL;
}

static struct mark *room_for_marks(struct join *join, size_t words) {
    return (void *)scratch(join, &join->workspace->marks,
                           (words / WIDE_LANES + 1) * sizeof(struct mark));
}

// An empty side with room for all of `like`. Its words are NULL when memory is short.
static struct side room_for(struct join *join, struct buffer *buffer, const struct side *like) {
    const size_t group_bytes = like->group_count * sizeof(struct half_group);
    const char *const memory = scratch(join, buffer, group_bytes + like->size * sizeof(uint64_t));
    const bool marked = room_for_marks(join, like->size);
    return (struct side){.list = like->list,
                         .words = memory && marked ? memory + group_bytes : NULL,
                         .groups = (const void *)memory,
                         .depth = like->depth,
                         .group_depth = like->group_depth};
}

ALWAYS_INLINE bool may_split_once_sifted(const struct join *join, const struct side *side) {
    return side->size > join->leaf_length * 3 / 2;
}

static uint64_t used_bits(const struct side *side) {
    const uint64_t *const words = (const void *)side->words;
    uint64_t used = 0;
    for (size_t i = 0; i < side->size; i++)
        used |= words[i];
    return used;
}

// Every sift must track the groups, so merge those that are finer than the join will need.
static void coarsen(struct join *join, struct buffer *buffer, struct side *side) {
    int depth = side->depth + 1;
    for (size_t size = side->size; size > 20 * join->leaf_length; size /= SHRINK)
        depth++;
    if (depth >= side->group_depth)
        return;
    struct half_group *const merged =
        (void *)scratch(join, buffer, side->group_count * sizeof *merged);
    if (!merged)
        return;
    const uint32_t shared = low_bits(depth * COLUMN_BITS);
    size_t last = 0;
    merged[0] = side->groups[0];
    for (size_t g = 1; g < side->group_count; g++) {
        last += ((side->groups[g].columns ^ side->groups[g - 1].columns) & shared) != 0;
        merged[last] = side->groups[g];
    }
    side->groups = merged;
    side->group_count = last + 1;
    side->group_depth = depth;
}

static uint64_t count_whole(struct join *join, struct side a, struct side b, int level);
static uint64_t count_narrow(struct join *join, struct side a, struct side b, uint64_t contested,
                             int level);

ALWAYS_INLINE uint64_t split_by_queen(struct join *join, struct side rest, struct side *other,
                                      uint64_t contested, int level) {
    assert(level < JOIN_LEVELS);
    const bool keep_groups = can_split(other) && (!contested || may_split_once_sifted(join, other));
    if (keep_groups)
        coarsen(join, &join->workspace->sifted[level][1], other);
    const struct side empty = room_for(join, &join->workspace->sifted[level][0], other);
    if (!empty.words || atomic_load_explicit(join->workspace->cancel, memory_order_relaxed))
        return 0;
    uint64_t pairs = 0;
    while (rest.group_count) {
        int column;
        struct side branch = take_branch(&rest, word_bytes(contested), &column);
        if (!branch.size)
            continue;
        const uint64_t queen = half_signature(rest.list->frame, rest.depth, column);
        struct mark *const marks = keep_groups ? join->workspace->marks.data : NULL;
        struct side sifted = empty;
        if (contested) {
            sift_onto(&sifted, other, narrow_word(queen, contested), true, marks);
            pairs += count_narrow(join, branch, sifted, contested, level + 1);
        } else {
            sift_onto(&sifted, other, queen, false, marks);
            sifted.used = other->used & ~queen;
            branch.used = used_bits(&branch);
            pairs += count_whole(join, branch, sifted, level + 1);
        }
    }
    return pairs;
}

ALWAYS_INLINE void longer_first(struct side *a, struct side *b) {
    if (a->size < b->size) {
        const struct side shorter = *a;
        *a = *b;
        *b = shorter;
    }
}

static uint64_t count_narrow(struct join *join, struct side a, struct side b, uint64_t contested,
                             int level) {
    longer_first(&a, &b);
    if (!b.size)
        return 0;
    // A split saves in proportion to the pairs, and costs a fixed amount besides sifting b.
    if (can_split(&a) && a.size * b.size > join->leaf_length * (b.size + join->leaf_length / 4))
        return split_by_queen(join, a, &b, contested, level);
    const uint32_t *const many = (const void *)a.words, *const few = (const void *)b.words;
    uint64_t pairs = 0;
    for (size_t at = 0; at < b.size; at += LONGEST_LEAF) {
        if (atomic_load_explicit(join->workspace->cancel, memory_order_relaxed))
            break;
        const size_t count = b.size - at < LONGEST_LEAF ? b.size - at : LONGEST_LEAF;
        pairs += KERNEL_NAME(disjoint_pairs)(many, a.size, few + at, count, bit_count(contested));
    }
    return pairs;
}

static uint64_t narrow_and_count(struct join *join, struct side a, struct side b,
                                 uint64_t contested, int level) {
    assert(bit_count(contested) <= 32);
    struct side *const sides[] = {&a, &b};
    for (int i = 0; i < 2; i++) {
        void *const narrow =
            scratch(join, &join->workspace->sifted[level][i], sides[i]->size * sizeof(uint32_t));
        if (!narrow)
            return 0;
        narrow_words(narrow, (const void *)sides[i]->words, sides[i]->size, contested);
        sides[i]->words = narrow;
    }
    return count_narrow(join, a, b, contested, level + 1);
}

// For words that still have 64 bits when no queen is left to split on. The pairs in which `bit` is
// not shared are (a without) x (b), and (a with) x (b without).
static uint64_t split_by_bit(struct join *join, struct side a, struct side b, uint64_t bit,
                             int level) {
    assert(level < JOIN_LEVELS);
    a.group_count = b.group_count = 0;
    struct side part = room_for(join, &join->workspace->sifted[level][0], &a);
    struct side b_without = room_for(join, &join->workspace->sifted[level][1], &b);
    if (!part.words || !b_without.words)
        return 0;
    sift_onto(&part, &a, bit, false, NULL);
    part.used = a.used & ~bit;
    b_without.used = b.used & ~bit;
    const uint64_t pairs = count_whole(join, part, b, level + 1);
    const uint64_t *const all = (const void *)a.words;
    uint64_t *const with = (uint64_t *)part.words;
    part.size = 0;
    for (size_t i = 0; i < a.size; i++) {
        with[part.size] = all[i];
        part.size += (all[i] & bit) != 0;
    }
    sift_onto(&b_without, &b, bit, false, NULL);
    return pairs + count_whole(join, part, b_without, level + 1);
}

static uint64_t count_whole(struct join *join, struct side a, struct side b, int level) {
    longer_first(&a, &b);
    if (a.size * b.size <= FEW_PAIRS) {
        const uint64_t *const many = (const void *)a.words, *const few = (const void *)b.words;
        uint64_t pairs = 0;
        for (size_t i = 0; i < b.size; i++)
            for (size_t j = 0; j < a.size; j++)
                pairs += (few[i] & many[j]) == 0;
        return pairs;
    }
    const uint64_t contested = a.used & b.used;
    if (!contested)
        return (uint64_t)a.size * b.size;
    if (bit_count(contested) <= 32)
        return narrow_and_count(join, a, b, contested, level);
    if (can_split(&a))
        return split_by_queen(join, a, &b, 0, level);
    if (can_split(&b))
        return split_by_queen(join, b, &a, 0, level);
    return split_by_bit(join, a, b, contested & -contested, level);
}

bool KERNEL_NAME(sift_halves)(struct halves_workspace *workspace, const struct half_list *from,
                              int middle_column, bool knights, struct half_list *to) {
    struct join join = {.workspace = workspace};
    const uint32_t queen = bit_at(middle_column), leaper = knights ? queen : 0;
    const struct shadow shadow = {queen | (uint64_t)queen << 32,
                                  {both_sides(leaper, 2), both_sides(leaper, 1)}};
    struct side sifted = {
        .words = scratch(&join, &to->signatures, from->size * sizeof(uint64_t)),
        .groups =
            (void *)scratch(&join, &to->groups, from->group_count * sizeof(struct half_group)),
    };
    struct mark *const marks = room_for_marks(&join, from->size);
    if (join.out_of_memory)
        return false;
    sift_by_shadow(&sifted, whole_list(from), shadow, marks);
    to->frame = from->frame;
    to->group_depth = from->group_depth;
    to->size = sifted.size;
    to->group_count = sifted.group_count;
    return true;
}

// The halves of `from` that fit the other half's first queen.
static struct side sift_first(struct join *join, struct buffer *buffer, const struct side *from,
                              uint64_t queen, uint32_t leaps) {
    struct side sifted = room_for(join, buffer, from);
    sifted.used = from->used & ~queen;
    if (sifted.words)
        sift_by_shadow(&sifted, *from, (struct shadow){queen, {0, leaps}},
                       may_split_once_sifted(join, from) ? join->workspace->marks.data : NULL);
    return sifted;
}

struct first_queens {
    int count, columns[32];
    struct side branches[32];
};

static void branch_on_first_queen(const struct half_list *list, struct first_queens *queens) {
    struct side rest = whole_list(list);
    for (queens->count = 0; rest.group_count; queens->count++) {
        struct side *const branch = &queens->branches[queens->count];
        *branch = take_branch(&rest, sizeof(uint64_t), &queens->columns[queens->count]);
        branch->used = used_bits(branch);
    }
}

bool KERNEL_NAME(join_halves)(struct halves_workspace *workspace, struct join_rules rules,
                              const struct half_list *top, const struct half_list *bottom,
                              uint64_t *pairs) {
    struct join join = {.workspace = workspace, .leaf_length = workspace->leaf_length};
    assert(top->size <= UINT32_MAX && bottom->size <= UINT32_MAX);
    struct first_queens above, below;
    branch_on_first_queen(top, &above);
    branch_on_first_queen(bottom, &below);
    const int rows_apart = rules.middle_row ? 2 : 1;
    const uint32_t leaps = rules.knights && !rules.middle_row ? UINT32_MAX : 0;
    *pairs = 0;
    for (int i = 0; i < above.count; i++)
        for (int j = 0; j < below.count; j++) {
            const int upper = above.columns[i], lower = below.columns[j];
            const int columns_apart = upper > lower ? upper - lower : lower - upper;
            if (columns_apart == rows_apart || (rules.knights && columns_apart * rows_apart == 2))
                continue;
            if (join.out_of_memory || atomic_load_explicit(workspace->cancel, memory_order_relaxed))
                break;
            const struct side a = sift_first(&join, &workspace->sifted[0][0], &above.branches[i],
                                             half_signature(bottom->frame, 0, lower),
                                             both_sides(bit_at(lower), 1) & leaps);
            const struct side b = sift_first(&join, &workspace->sifted[0][1], &below.branches[j],
                                             half_signature(top->frame, 0, upper),
                                             both_sides(bit_at(upper), 1) & leaps);
            *pairs += count_whole(&join, a, b, 1);
        }
    return !join.out_of_memory;
}
