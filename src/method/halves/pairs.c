#include "method/halves/pairs.h"

#include "method/halves/halves.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

LOOP_TABLES(halves_loops);

enum {
    MOST_WORDS = 1 << 22,   // the most halves that the join packs into words at once
    STRESS_PART_SIZE = 100, // of a list's first part
};

void request_halves(struct pair_counter *counter, const struct problem *board,
                    uint32_t bottom_columns, uint32_t middle) {
    const int n = board->n, h = n / 2;
    for (int side = TOP; side <= BOTTOM; side++) {
        struct half_request *const request = &counter->requests[side];
        *request = (struct half_request){
            .frame = {.bottom = side == BOTTOM, .first_distance = side == TOP || n % 2},
            .rows = h,
            .piece = board->piece,
            .columns = side == BOTTOM ? bottom_columns : low_bits(n) ^ bottom_columns ^ middle,
        };
        for (int row = 0; row < h; row++) {
            uint32_t closed = (uint32_t)board->blocked[side == TOP ? h - 1 - row : n - h + row];
            closed |= both_sides(middle, row + 1) | leap_targets(board->piece, middle, row + 1);
            request->allowed[row] = ~closed;
        }
    }
}

// Translates the leaps between two rows from columns into ordinals.
static struct crossing make_crossing(const struct pair_counter *counter, enum side side,
                                     int from_row, int to_row, int rows_apart) {
    struct crossing crossing = {.from_row = from_row, .to_row = to_row};
    const uint32_t others = counter->requests[!side].columns;
    int ordinal = 0;
    for (uint32_t rest = counter->requests[side].columns; rest; rest &= rest - 1, ordinal++) {
        const uint32_t squares = leap_targets(counter->piece, rest & -rest, rows_apart);
        for (uint32_t to = ordinals_among(others, squares); to; to &= to - 1)
            crossing.targets[lowest_index(to) % 2][ordinal] |=
                (uint8_t)bit_at(lowest_index(to) / 2);
    }
    return crossing;
}

static void find_crossings(const struct pair_counter *counter, struct crossings *crossings) {
    const struct piece piece = counter->piece;
    const int h = counter->n / 2, first_rows_apart = 1 + counter->n % 2;
    crossings->rows = crossings->count = 0;
    for (int from = 0; from < h && from < piece.far; from++)
        for (int to = 0; to < h && to < piece.far; to++) {
            const int apart = first_rows_apart + from + to;
            if (apart != piece.near && apart != piece.far)
                continue;
            assert(crossings->count < 2 * LONGEST_LEAP);
            for (enum side side = TOP; side <= BOTTOM; side++)
                crossings->from[side][crossings->count] =
                    make_crossing(counter, side, from, to, apart);
            crossings->count++;
            crossings->rows = from + 1;
        }
}

// Adds the pairs that fit to `pairs`.
static bool join(struct pair_counter *counter, struct half_list lists[2], u128 *pairs) {
    if (!lists[TOP].size || !lists[BOTTOM].size)
        return true;
    struct crossings crossings;
    find_crossings(counter, &crossings);
    uint64_t more = 0;
    const bool joined = counter->loops->join_halves(&counter->workspace, &crossings, lists, &more);
    *pairs += more;
    return joined;
}

// Fills all[BOTTOM] with those of `any_middle` that fit a queen in this column of the middle row.
static bool filter_bottom_halves(struct pair_counter *counter, int middle) {
    const struct piece piece = counter->piece;
    const struct word_format format = counter->workspace.format;
    struct middle_attacks attacks = {.diagonals =
                                         diagonal_bits(format, bit_at(middle), bit_at(middle))};
    for (int leap = 0; has_leap(piece) && leap < 2; leap++) {
        const int rows_apart = leap ? piece.far : piece.near;
        if (rows_apart > counter->n / 2)
            break;
        attacks.rows[leap] = rows_apart - 1;
        attacks.ordinals[leap] = ordinals_among(counter->requests[BOTTOM].columns,
                                                leap_targets(piece, bit_at(middle), rows_apart));
    }
    return counter->loops->filter_halves(format, &counter->any_middle, &attacks,
                                         &counter->all[BOTTOM]);
}

static bool list_part(struct pair_counter *counter, enum side side, uint64_t first_batch) {
    struct half_request *const request = &counter->requests[side];
    request->first_batch = first_batch;
    request->part_size = counter->stress && !first_batch ? STRESS_PART_SIZE : counter->part_size;
    return counter->loops->list_halves(&counter->workspace, request, &counter->all[side],
                                       &counter->tied[side]);
}

enum { NO_FILTER = -1 };

// Joins the top halves at hand with all the bottom halves. Those are filtered for a queen in the
// column `middle`, or listed if that is NO_FILTER.
static bool join_with_bottom(struct pair_counter *counter, int middle, struct pair_count *pairs) {
    if (middle != NO_FILTER)
        return filter_bottom_halves(counter, middle) && join(counter, counter->all, &pairs->all);
    uint64_t batch = 0;
    do {
        if (!list_part(counter, BOTTOM, batch) || !join(counter, counter->all, &pairs->all) ||
            !join(counter, counter->tied, &pairs->both_tied))
            return false;
    } while ((batch = counter->all[BOTTOM].next_batch));
    return true;
}

static bool join_all_parts(struct pair_counter *counter, int middle, struct pair_count *pairs) {
    *pairs = (struct pair_count){0};
    uint64_t batch = 0;
    do {
        if (!list_part(counter, TOP, batch) ||
            (counter->all[TOP].size && !join_with_bottom(counter, middle, pairs)))
            return false;
    } while ((batch = counter->all[TOP].next_batch));
    assert(pairs->both_tied <= pairs->all || atomic_load(counter->workspace.cancel));
    return true;
}

bool count_pairs(struct pair_counter *counter, struct pair_count *pairs) {
    return join_all_parts(counter, NO_FILTER, pairs);
}

bool list_for_any_middle(struct pair_counter *counter, const struct problem *board,
                         uint32_t bottom_columns) {
    request_halves(counter, board, bottom_columns, 0);
    // Under stress, about half of the cases find this list too long, and do without it.
    counter->requests[BOTTOM].part_size =
        counter->stress && scramble(bottom_columns) % 2 ? STRESS_PART_SIZE : counter->part_size;
    return counter->loops->list_halves(&counter->workspace, &counter->requests[BOTTOM],
                                       &counter->any_middle, &counter->tied[BOTTOM]);
}

// The prepared list is of no use if it is only a part, or for the last column, whose lines a word
// leaves out.
bool count_pairs_beside(struct pair_counter *counter, int middle, struct pair_count *pairs) {
    assert(!counter->requests[BOTTOM].keyed);
    const bool filtered = !counter->any_middle.next_batch && middle < counter->n - 1;
    return join_all_parts(counter, filtered ? middle : NO_FILTER, pairs);
}

// Lists with more pairs than this are split. It was measured for the portable kernel and AVX2, and
// is scaled by the length of a tile for the others.
static uint64_t most_pairs(const struct counter_setup *setup) {
    const enum isa isa = setup->kernel->isa;
    if (setup->stress)
        return 1 << 12;
    return isa == ISA_PORTABLE ? 6000000
           : isa == ISA_AVX512 ? 64000000
           : isa == ISA_NEON   ? 16000000
                               : 32000000;
}

static bool ordinals_fit(const struct problem *problem) {
    return problem->piece.far * ORDINAL_BITS + 2 * (problem->n - 1) <= 64;
}

static struct word_format word_format(const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    const bool apart = setup->stress || !ordinals_fit(problem);
    return (struct word_format){.ordinals_apart = apart,
                                .shift = apart ? 0 : problem->piece.far * ORDINAL_BITS,
                                .width = problem->n - 1,
                                .first = problem->n % 2 == 0};
}

static double bytes_per_half(const struct problem *problem) {
    return (double)(sizeof(uint64_t) + (ordinals_fit(problem) ? 0 : sizeof(uint32_t)));
}

// The halves that the long lists may have together. They get 753 MiB, which keeps a rank under
// 1 GiB. Where that would cut more than the rare cases into parts, they get a quarter of the most.
static double most_held(const struct problem *problem) {
    return fmax(790e6 / bytes_per_half(problem), halves_most_listed(problem) / 4);
}

// The long lists are the top and the bottom one, and on an odd board `any_middle`.
static size_t part_size(const struct problem *problem) {
    return (size_t)fmin(most_held(problem) / (2 + problem->n % 2), INT32_MAX);
}

uint64_t pair_counter_memory(const struct problem *problem) {
    const double tables = 12 << 20, halves = fmin(halves_most_listed(problem), most_held(problem));
    const double packed = ordinals_fit(problem) ? 0 : fmin(halves, MOST_WORDS) * sizeof(uint64_t);
    return (uint64_t)(tables + halves * bytes_per_half(problem) + packed);
}

bool pair_counter_init(struct pair_counter *counter, const struct counter_setup *setup) {
    const struct problem *const problem = setup->problem;
    assert(problem->n >= 4 && problem->n <= HALVES_MAX_N && !problem->piece.rides);
    counter->loops = halves_loops_by_kernel[setup->kernel->id];
    counter->piece = problem->piece;
    counter->n = problem->n;
    counter->stress = setup->stress;
    counter->part_size = part_size(problem);
    counter->workspace.format = word_format(setup);
    counter->workspace.most_words = setup->stress ? 1 << 10 : MOST_WORDS;
    counter->workspace.most_pairs = most_pairs(setup);
    counter->workspace.cancel = setup->cancel;
    return order_tables_build(&counter->workspace.tables, problem->piece);
}

static void free_list(struct half_list *list) {
    buffer_free(&list->words);
    buffer_free(&list->ordinals);
}

void pair_counter_free(struct pair_counter *counter) {
    struct halves_workspace *const workspace = &counter->workspace;
    free_list(&counter->any_middle);
    for (int side = TOP; side <= BOTTOM; side++) {
        free_list(&counter->all[side]);
        free_list(&counter->tied[side]);
    }
    buffer_free(&workspace->packed);
    buffer_free(&workspace->sorted);
    buffer_free(&workspace->lookup_tables);
    free(workspace->tables.legal);
    free(workspace->lister);
}
