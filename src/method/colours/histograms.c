// Queens: the colours meet in nothing but Y and Z, so the count is a dot product of two histograms.
// Each comes from a search or, for a small colour, from bit planes.
#include "method/colours/histograms.h"

#include <assert.h>
#include <string.h>

_Static_assert(MAX_PART_ROWS == 6 && 720 * 720 <= UINT32_MAX / GREATEST_WEIGHT,
               "a count from planes, times its weight, fits 32 bits");

// By measurement. Planes gain where the colour is sparse on the board, so that many pairs of parts
// fit; and laying them costs as much as searching a few Y.
static bool planes_pay(const struct colours *colours, const struct colour_rows parts[2]) {
    enum { FEWEST_Y = 12, MOST_Z = 5005 }; // with more Z a worker would pass 32 MiB
    for (int parity = 0; parity < 2; parity++)
        if (parts[parity].count == 0 || parts[parity].count > MAX_PART_ROWS)
            return false;
    const int n = colours->problem->n, most_rows = n < 21 ? 0 : n < 23 ? 10 : n < 26 ? 11 : 12;
    return colours->always_planes || (parts[0].count + parts[1].count <= most_rows &&
                                      colours->y_count >= FEWEST_Y && colours->z_count <= MOST_Z);
}

static void split_rows(const struct colour_rows *rows, struct colour_rows parts[2]) {
    parts[0].count = parts[1].count = 0;
    for (int r = 0; r < rows->count; r++) {
        struct colour_rows *const part = &parts[rows->parity[r]];
        part->row[part->count] = rows->row[r];
        part->parity[part->count] = rows->parity[r];
        part->open[part->count++] = rows->open[r];
    }
}

static bool list_parts(struct colours *colours, const struct colour_rows *rows,
                       const struct colour_batch *batch, const uint16_t *group_of) {
    colours->lists[0].size = 0;
    return colours->loops->search_colour(
        &colours->workspace, rows, batch,
        &(struct colour_sink){.list = &colours->lists[0], .group_of = group_of});
}

static bool lay_planes(struct colours *colours, int colour) {
    struct colour_planes *const planes = &colours->planes[colour];
    planes->even_columns = colours->evens;
    for (size_t i = 0; i < colours->z_count; i++)
        colours->group_of[colours->z[i]] = (uint16_t)(i + 1);
    const struct colour_batch batch = {.slots = 1, .labels = {first_label(colours, colour)}};
    return list_parts(colours, &planes->parts[1], &batch, colours->group_of) &&
           colours->loops->lay_planes(&colours->workspace, planes, &colours->lists[0],
                                      colours->z_count);
}

static bool count_planes(struct colours *colours, int colour, size_t first, size_t end) {
    struct colour_planes *const planes = &colours->planes[colour];
    struct colour_batch batch = {.slots = (int)(end - first)};
    for (size_t slot = 0; slot < end - first; slot++) {
        batch.even_columns[slot] = even_columns_of(colours, colour, first + slot);
        batch.labels[slot] = (uint16_t)(slot + 1);
    }
    return list_parts(colours, &planes->parts[0], &batch, NULL) &&
           colours->loops->count_planes(&colours->workspace, planes, &colours->lists[0],
                                        batch.slots);
}

static const uint32_t *counts_of(const struct colour_planes *planes, size_t slot) {
    return (const uint32_t *)planes->counts.data + slot * planes->lanes;
}

// Sets `by_label` to a colour's histogram times the weights. `planes` is NULL if it must be
// searched, and else has the batch from `first_slot` on.
static bool weigh_colour(struct colours *colours, int colour, const struct colour_planes *planes,
                         size_t first_slot) {
    const size_t slots = (size_t)colours->batches[colour].slots, z_count = colours->z_count;
    struct colour_sink sink = {.histogram = colours->by_label};
    if (!planes) {
        memset(colours->by_label, 0, (slots << colours->odds) * sizeof *colours->by_label);
        if (!search_batch(colours, colour, &sink))
            return false;
    }
    const uint16_t *const z = colours->z;
    uint64_t placements = 0;
    uint32_t all_counts = 0;
    for (size_t slot = 0; slot < slots; slot++) {
        uint32_t *const by_z = colours->by_label + (slot << colours->odds);
        const uint32_t *const weight = colours->weight + 1 + slot * z_count;
        if (planes) {
            const uint32_t *const counts = counts_of(planes, first_slot + slot);
            const uint32_t *const lane_of = planes->lane_of.data;
            for (size_t i = 0; i < z_count; i++)
                by_z[z[i]] = counts[lane_of[i]] * weight[i];
        } else {
            for (size_t i = 0; i < z_count; i++) {
                placements += by_z[z[i]];
                all_counts |= by_z[z[i]];
                by_z[z[i]] *= weight[i];
            }
        }
    }
    // No entry wrapped while it was counted, nor when it was weighed. They are some thousands.
    assert(placements == sink.sum && all_counts <= UINT32_MAX / GREATEST_WEIGHT);
    return true;
}

// Adds the entry of `by_label` for each placement of the other colour.
static bool sum_colour(struct colours *colours, int colour, const struct colour_planes *planes,
                       size_t first_slot, u128 *tally) {
    struct colour_sink sink = {.worth = colours->by_label};
    if (!planes && !search_batch(colours, colour, &sink))
        return false;
    for (size_t slot = 0; planes && slot < (size_t)colours->batches[colour].slots; slot++) {
        const uint32_t *const by_z = colours->by_label + (slot << colours->odds);
        const uint32_t *const counts = counts_of(planes, first_slot + slot);
        const uint32_t *const lane_of = planes->lane_of.data;
        for (size_t i = 0; i < colours->z_count; i++)
            sink.sum += (uint64_t)by_z[colours->z[i]] * counts[lane_of[i]];
    }
    *tally += sink.sum;
    return true;
}

bool multiply_colour_histograms(struct colours *colours, u128 *tally) {
    const struct colour_planes *planes[2] = {NULL, NULL};
    for (int colour = LIGHT; colour <= DARK; colour++) {
        split_rows(&colours->rows[colour], colours->planes[colour].parts);
        if (planes_pay(colours, colours->planes[colour].parts))
            planes[colour] = &colours->planes[colour];
        if (planes[colour] && !lay_planes(colours, colour))
            return false;
    }
    // A search should read a histogram rather than add to one. If both colours are searched, the
    // one with more rows has fewer placements to add.
    const int large = colours->rows[DARK].count > colours->rows[LIGHT].count;
    const int first = planes[!large] ? !large : large;
    for (size_t from = 0; from < colours->y_count; from += MAX_SLOTS) {
        const size_t end =
            colours->y_count - from < MAX_SLOTS ? colours->y_count : from + MAX_SLOTS;
        for (int colour = LIGHT; colour <= DARK; colour++)
            if (planes[colour] && !count_planes(colours, colour, from, end))
                return false;
        for (size_t at = from; at < end; at += (size_t)colours->slots) {
            if (atomic_load(colours->workspace.cancel))
                return true;
            start_colour_batch(colours, at, end);
            if (!weigh_colour(colours, first, planes[first], at - from) ||
                !sum_colour(colours, !first, planes[!first], at - from, tally))
                return false;
        }
    }
    return true;
}
