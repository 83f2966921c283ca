// The join of halves alone, on invented lists.
#include "method/halves/halves.h"
#include "method/halves/loops/loops.h"
#include "support.h"

LOOP_TABLES(halves_loops);

// The lists have any ordinals, and diagonals that each word has with a chance of one in four.
struct invention {
    size_t sizes[2];
    int rows, diagonals;
    bool ordinals_apart;
    uint64_t most_pairs;
};

// Each ordinal leaps to one other, from row i to row `rows` - 1 - i.
static void invent_crossings(struct crossings *crossings, int rows, int partner[][HALF_MAX_ROWS],
                             struct random *random) {
    *crossings = (struct crossings){.rows = rows, .count = rows};
    for (int row = 0; row < rows; row++) {
        struct crossing *const down = &crossings->from[TOP][row];
        struct crossing *const up = &crossings->from[BOTTOM][row];
        down->from_row = up->to_row = row;
        down->to_row = up->from_row = rows - 1 - row;
        for (int ordinal = 0; ordinal < HALF_MAX_ROWS; ordinal++) {
            const int to = partner[row][ordinal] = random_below(random, HALF_MAX_ROWS);
            down->targets[to % 2][ordinal] |= (uint8_t)bit_at(to / 2);
            up->targets[ordinal % 2][to] |= (uint8_t)bit_at(ordinal / 2);
        }
    }
}

static void invent_list(struct half_list *list, const struct invention *invention, enum side side,
                        struct word_format format, struct random random) {
    list->size = invention->sizes[side];
    ck_assert(half_list_reserve(list, format, list->size));
    random.state += (uint64_t)side << 32;
    for (size_t i = 0; i < list->size; i++) {
        const uint64_t bits = random_bits(&random),
                       diagonals = bits & random_bits(&random) & low_bits_64(invention->diagonals);
        const uint32_t ordinals =
            (uint32_t)random_bits(&random) & low_bits(invention->rows * ORDINAL_BITS);
        ((uint64_t *)list->words.data)[i] =
            diagonals << format.shift | (ordinals & low_bits(format.shift));
        if (format.ordinals_apart)
            ((uint32_t *)list->ordinals.data)[i] = ordinals;
    }
}

static uint64_t test_every_pair(const struct half_list lists[2], int rows,
                                int partner[][HALF_MAX_ROWS]) {
    const uint64_t *const top = lists[TOP].words.data, *const bottom = lists[BOTTOM].words.data;
    const uint32_t *const top_ordinals = lists[TOP].ordinals.data;
    const uint32_t *const bottom_ordinals = lists[BOTTOM].ordinals.data;
    uint64_t pairs = 0;
    for (size_t i = 0; i < lists[TOP].size; i++)
        for (size_t j = 0; j < lists[BOTTOM].size; j++) {
            bool fit = !(top[i] & bottom[j]);
            for (int row = 0; fit && row < rows; row++)
                fit = partner[row][top_ordinals[i] >> row * ORDINAL_BITS & 15] !=
                      (int)(bottom_ordinals[j] >> (rows - 1 - row) * ORDINAL_BITS & 15);
            pairs += fit;
        }
    return pairs;
}

static void assert_join(struct invention invention, struct random *random) {
    int partner[LONGEST_LEAP][HALF_MAX_ROWS];
    struct crossings crossings;
    invent_crossings(&crossings, invention.rows, partner, random);
    struct half_list lists[2] = {0};
    for (enum side side = TOP; side <= BOTTOM; side++)
        invent_list(&lists[side], &invention, side, (struct word_format){.ordinals_apart = true},
                    *random);
    const uint64_t expected = test_every_pair(lists, invention.rows, partner);
    const atomic_bool never = false;
    struct halves_workspace workspace = {
        .format = {invention.ordinals_apart,
                   invention.ordinals_apart ? 0 : invention.rows * ORDINAL_BITS,
                   invention.diagonals / 2},
        .most_pairs = invention.most_pairs,
        .most_words = 5000,
        .cancel = &never};
    const struct kernel *kernel;
    for (int k = 0; (kernel = available_kernel(k)); k++) {
        for (enum side side = TOP; side <= BOTTOM; side++)
            invent_list(&lists[side], &invention, side, workspace.format, *random);
        uint64_t pairs;
        ck_assert(
            halves_loops_by_kernel[kernel->id]->join_halves(&workspace, &crossings, lists, &pairs));
        ck_assert_msg(
            pairs == expected, "%zu x %zu words of %d rows and %d diagonals on %s: %s, not %s",
            invention.sizes[TOP], invention.sizes[BOTTOM], invention.rows, invention.diagonals,
            kernel->name, decimal(pairs).digits, decimal(expected).digits);
    }
    for (int side = TOP; side <= BOTTOM; side++) {
        buffer_free(&lists[side].words);
        buffer_free(&lists[side].ordinals);
    }
    buffer_free(&workspace.packed);
    buffer_free(&workspace.sorted);
    buffer_free(&workspace.lookup_tables);
}

// _i is half the diagonals, so words of every width come up.
START_TEST(the_join_agrees_with_testing_every_pair) {
    struct random random = random_stream(_i);
    for (int rows = 0; rows <= LONGEST_LEAP; rows++) {
        struct invention invention = {.rows = rows, .diagonals = 2 * _i};
        for (enum side side = TOP; side <= BOTTOM; side++)
            invention.sizes[side] = (size_t)random_below(&random, 4 << random_below(&random, 13));
        invention.ordinals_apart =
            rows * ORDINAL_BITS + 2 * _i > 64 || random_below(&random, 4) == 0;
        invention.most_pairs = UINT64_C(1) << (10 + random_below(&random, 14));
        assert_join(invention, &random);
    }
}
END_TEST

// Few pairs, and yet too many words to sort: with diagonals to split on, and without.
START_TEST(the_join_takes_very_unequal_lists) {
    struct random random = random_stream(_i);
    assert_join((struct invention){{140000, 9}, 2, 24 * _i, false, UINT32_MAX}, &random);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_join_takes_very_unequal_lists, 0, 2);
    tcase_add_loop_test(tests, the_join_agrees_with_testing_every_pair, 0, HALVES_MAX_N);
}
