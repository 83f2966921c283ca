// Counts a case of queens without putting any solution together. For one Y, each colour has a
// histogram of its placements by Z, and the solutions are the dot product of the two. A histogram
// comes from colour_search or, for a colour with few queens, from bit planes
// (loops/count_planes.c).
#include "method/colours/histograms.h"

#include <assert.h>
#include <string.h>

_Static_assert(MAX_PART_ROWS == 6 && 720 * 720 < 1 << COUNT_BITS, "planes give small counts too");
_Static_assert(GREATEST_WEIGHT <= UINT32_MAX >> COUNT_BITS &&
                   GREATEST_WEIGHT * BATCH_COUNTS <= UINT64_MAX >> 2 * COUNT_BITS,
               "a weighed count fits 32 bits, and a batch's solutions 64");

// Whether bit planes beat the search, by measurement. They gain where the colour is sparse on the
// board, so that many pairs of parts fit; and laying them costs as much as searching a few Y.
static bool planes_pay(const struct colours *colours, const struct colour_rows parts[2]) {
    enum { FEWEST_Y = 12, MOST_Z = 5005 }; // with more Z a worker would pass 32 MiB
    for (int parity = 0; parity < 2; parity++)
        if (parts[parity].count == 0 || parts[parity].count > MAX_PART_ROWS)
            return false;
    const int n = colours->board.n, most_rows = n < 21 ? 0 : n < 23 ? 10 : n < 26 ? 11 : 12;
    return colours->always_planes || (parts[0].count + parts[1].count <= most_rows &&
                                      colours->y_count >= FEWEST_Y && colours->z_count <= MOST_Z);
}

// A colour's even part is its rows on even columns, and its odd part is the rest.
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
    return colours->loops->list_placements(&colours->workspace, rows, batch, group_of,
                                           &colours->lists[0]);
}

static bool lay_planes(struct colours *colours, int colour) {
    struct colour_planes *const planes = &colours->planes[colour];
    planes->even_columns = colours->evens;
    for (size_t i = 0; i < colours->z_count; i++)
        colours->group_of[colours->z[i]] = (uint16_t)(i + 1);
    const struct colour_batch batch = {.slots = 1, .labels = {colours->first_label[colour]}};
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

// Copies the batch's counts out of the planes. Those count MAX_SLOTS sets Y at once, which may be
// several batches; this one begins at `first_slot`.
static void read_planes(struct colours *colours, int colour, size_t first_slot) {
    const struct colour_planes *const planes = &colours->planes[colour];
    const uint32_t *const lane_of = planes->lane_of.data;
    const size_t z_count = colours->z_count;
    for (size_t slot = 0; slot < (size_t)colours->batches[colour].slots; slot++) {
        const uint32_t *const by_lane =
            (const uint32_t *)planes->counts.data + (first_slot + slot) * planes->lanes;
        uint32_t *const by_z = colours->counts[colour] + slot * z_count;
        for (size_t i = 0; i < z_count; i++)
            by_z[i] = by_lane[lane_of[i]];
    }
}

// The size of Z is known, so a label can leave out the last odd column.
static uint16_t histogram_label(const struct colours *colours, size_t slot, uint32_t z) {
    return (uint16_t)(slot << (colours->odds - 1) | (z & low_bits(colours->odds - 1)));
}

// Sets a colour's counts for the batch, by colour_search.
static void search_batch(struct colours *colours, int colour) {
    const struct colour_rows *const rows = &colours->rows[colour];
    const struct colour_batch *const batch = &colours->batches[colour];
    if (rows->count == 0) { // any queens are settled, so the case has one Y and one Z
        colours->counts[colour][0] = 1;
        return;
    }
    struct row_sets sets = {.evens = colours->planes[colour].parts[0].count,
                            .odds = colours->planes[colour].parts[1].count,
                            .sets = 1,
                            .span = 16,
                            .label_mask = histogram_label(colours, 0, UINT16_MAX)};
    memcpy(sets.row, rows->row, sizeof rows->row);
    plan_stages(colours->search, &sets);
    struct search_roots roots = {.slots = batch->slots,
                                 .label_count = (size_t)batch->slots << (colours->odds - 1)};
    for (int slot = 0; slot < batch->slots; slot++) {
        roots.labels[slot] = histogram_label(colours, (size_t)slot, colours->first_label[colour]);
        for (int r = 0; r < rows->count; r++)
            roots.open[slot][r] = rows->parity[r]
                                      ? rows->open[r]
                                      : (uint16_t)(rows->open[r] & batch->even_columns[slot]);
    }
    colours->loops->fill_histograms(colours->search, &roots);
    colours->loops->read_histogram(colours->search, 0, colours->histogram_labels,
                                   (size_t)batch->slots * colours->z_count,
                                   colours->counts[colour]);
}

bool multiply_colour_histograms(struct colours *colours, u128 *tally) {
    const size_t slots = (size_t)colours->slots, z_count = colours->z_count;
    assert(slots * z_count <= BATCH_COUNTS);
    for (size_t slot = 0; slot < slots; slot++)
        for (size_t i = 0; i < z_count; i++)
            colours->histogram_labels[slot * z_count + i] =
                histogram_label(colours, slot, colours->z[i]);
    bool by_planes[2];
    for (int colour = LIGHT; colour <= DARK; colour++) {
        split_rows(&colours->rows[colour], colours->planes[colour].parts);
        by_planes[colour] = planes_pay(colours, colours->planes[colour].parts);
        if (by_planes[colour] && !lay_planes(colours, colour))
            return false;
    }
    for (size_t from = 0; from < colours->y_count; from += MAX_SLOTS) {
        const size_t end =
            colours->y_count - from < MAX_SLOTS ? colours->y_count : from + MAX_SLOTS;
        for (int colour = LIGHT; colour <= DARK; colour++)
            if (by_planes[colour] && !count_planes(colours, colour, from, end))
                return false;
        for (size_t at = from; at < end; at += slots) {
            if (atomic_load(colours->workspace.cancel))
                return true;
            start_colour_batch(colours, at, end);
            for (int colour = LIGHT; colour <= DARK; colour++)
                if (by_planes[colour])
                    read_planes(colours, colour, at - from);
                else
                    search_batch(colours, colour);
            *tally += colours->loops->weigh_counts(colours->weight + 1, colours->counts[LIGHT],
                                                   colours->counts[DARK],
                                                   (size_t)colours->batches[LIGHT].slots * z_count);
        }
    }
    return true;
}
