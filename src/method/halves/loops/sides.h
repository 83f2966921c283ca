// Stretches of a list of halves: taking them apart by their groups, and sifting them.
#pragma once

#include "method/halves/loops/loops.h"
#include "simd/vector.h"

// Halves of one list that share their first `depth` queens.
struct side {
    const struct half_list *list;
    const char *words;
    size_t size;
    const struct half_group *groups;
    size_t group_count;
    size_t origin; // where the first group starts, as the groups count
    int depth;
    int group_depth; // queens that the halves of a group share
    uint64_t used;   // of whole signatures: every bit that any of them has, and maybe more
};

// What a sift found in one vector: enough to say where any group's end has moved.
struct mark {
    uint32_t kept_before, kept_lanes;
};

// `contested` is the signature bits that narrow words hold, or zero for whole signatures.
ALWAYS_INLINE size_t word_bytes(uint64_t contested) { return contested ? 4 : 8; }

ALWAYS_INLINE unsigned sift_vector(char *to, const char *from, uint64_t mask, bool narrow,
                                   unsigned real_lanes) {
    unsigned kept;
    if (narrow) {
        const vec words = vec_load(from);
        kept = vec_missing(words, vec_splat((uint32_t)mask)) & real_lanes;
        vec_pack((void *)to, words, kept);
    } else {
        const wide words = wide_load(from);
        kept = wide_missing(words, wide_splat(mask)) & real_lanes;
        wide_pack((void *)to, words, kept);
    }
    return kept;
}

// Copies the words that miss the mask, and returns how many. `marks` may be NULL.
ALWAYS_INLINE size_t sift_words(char *to, const char *from, size_t size, uint64_t mask, bool narrow,
                                struct mark *marks) {
    const size_t lanes = narrow ? LANES : WIDE_LANES, bytes = narrow ? 4 : 8;
    const size_t whole = size / lanes;
    size_t kept = 0;
#pragma GCC unroll 2
    for (size_t v = 0; v < whole; v++) {
        const unsigned chosen =
            sift_vector(to + kept * bytes, from + v * lanes * bytes, mask, narrow, ~0U);
        if (marks)
            marks[v] = (struct mark){(uint32_t)kept, chosen};
        kept += (size_t)bit_count(chosen);
    }
    const unsigned chosen = sift_vector(to + kept * bytes, from + whole * lanes * bytes, mask,
                                        narrow, low_bits((int)(size % lanes)));
    if (marks)
        marks[whole] = (struct mark){(uint32_t)kept, chosen};
    return kept + (size_t)bit_count(chosen);
}

// Appends to `to` the halves of `from` that miss the mask, with their groups if `marks` is given.
ALWAYS_INLINE void sift_onto(struct side *to, const struct side *from, uint64_t mask, bool narrow,
                             struct mark *marks) {
    const size_t lanes = narrow ? LANES : WIDE_LANES, start = to->size;
    char *const words = (char *)to->words + start * (narrow ? 4 : 8);
    if (!marks) {
        to->size += sift_words(words, from->words, from->size, mask, narrow, NULL);
        return;
    }
    to->size += sift_words(words, from->words, from->size, mask, narrow, marks);
    struct half_group *const groups = (struct half_group *)to->groups + to->group_count;
    for (size_t g = 0; g < from->group_count; g++) {
        const size_t end = from->groups[g].end - from->origin;
        const struct mark mark = marks[end / lanes];
        const int partial = bit_count(mark.kept_lanes & low_bits((int)(end % lanes)));
        groups[g] = (struct half_group){(uint32_t)start + mark.kept_before + (uint32_t)partial,
                                        from->groups[g].columns};
    }
    to->group_count += from->group_count;
}

ALWAYS_INLINE int next_column(const struct side *side, size_t group) {
    return column_in(side->groups[group].columns, side->depth);
}

// Removes the first `count` groups of `rest`, and returns them.
ALWAYS_INLINE struct side take_groups(struct side *rest, size_t count, size_t bytes) {
    struct side taken = *rest;
    taken.group_count = count;
    taken.size = count ? rest->groups[count - 1].end - rest->origin : 0;
    rest->words += taken.size * bytes;
    rest->size -= taken.size;
    rest->origin += taken.size;
    rest->groups += count;
    rest->group_count -= count;
    return taken;
}

// Removes the halves that share their next queen with the first of `rest`, and returns them.
ALWAYS_INLINE struct side take_branch(struct side *rest, size_t bytes, int *column) {
    *column = next_column(rest, 0);
    size_t count = 1;
    while (count < rest->group_count && next_column(rest, count) == *column)
        count++;
    struct side branch = take_groups(rest, count, bytes);
    branch.depth++;
    return branch;
}

ALWAYS_INLINE bool can_split(const struct side *side) {
    return side->group_count > 0 && side->depth < side->group_depth;
}

// The squares that a queen outside a half takes from it.
struct shadow {
    uint64_t signature;
    uint32_t leaps[2]; // knight's moves into the half's first two rows
};

ALWAYS_INLINE bool under_leap(const struct half_group *group, const struct shadow *shadow) {
    return has_bit(shadow->leaps[0], column_in(group->columns, 0)) |
           has_bit(shadow->leaps[1], column_in(group->columns, 1));
}

// Signatures say nothing of knight's moves, but the groups do.
ALWAYS_INLINE void sift_by_shadow(struct side *to, struct side from, struct shadow shadow,
                                  struct mark *marks) {
    while (from.group_count) {
        const bool attacked = under_leap(from.groups, &shadow);
        size_t count = shadow.leaps[0] | shadow.leaps[1] ? 1 : from.group_count;
        while (count < from.group_count && under_leap(&from.groups[count], &shadow) == attacked)
            count++;
        const struct side run = take_groups(&from, count, sizeof(uint64_t));
        if (!attacked)
            sift_onto(to, &run, shadow.signature, false, marks);
    }
}

static inline struct side whole_list(const struct half_list *list) {
    return (struct side){.list = list,
                         .words = list->signatures.data,
                         .size = list->size,
                         .groups = list->groups.data,
                         .group_count = list->group_count,
                         .group_depth = list->group_depth};
}
