// A seeded fuzzer for the reader of pasted placements. It bites hardest under the sanitizers.
// SQMPI_FUZZ_ROUNDS makes it longer.
#include "formation/read/reader.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { ROOM = 1024 };

static long rounds(void) {
    const char *const asked = getenv("SQMPI_FUZZ_ROUNDS");
    return asked ? strtol(asked, NULL, 10) : 4000;
}

// Inserts, deletes and repeats pieces of the text.
static size_t mutate(char text[ROOM], const char *seed, struct random *random) {
    static const char *const tokens[] = {
        "0",        "1",    "32",       "33",     "99999999999999999999999999999999999999999",
        "(",        ")",    "[",        "]",      ",",
        ";",        "-",    ":",        "=",      "|",
        " ",        "\t",   "\n",       "\r",     "*",
        "Q",        ".",    "a",        "z",      "#",
        "\xFF\xFE", "\xE2", "\xE2\x94", "\u2026", "\uFEFF",
        "{",        "}",    "/",        "1000"};
    size_t length = (size_t)(stpcpy(text, seed) - text);
    for (int edits = random_below(random, 6); edits >= 0 && length > 0; edits--) {
        const size_t at = (size_t)random_below(random, (int)length);
        const size_t span = 1 + (size_t)random_below(random, (int)(length - at));
        const char *const token = tokens[random_below(random, sizeof tokens / sizeof *tokens)];
        const int kind = random_below(random, 4);
        const size_t added = kind == 1 ? span : strlen(token);
        if (kind == 0) {
            memmove(text + at, text + at + 1, --length - at);
        } else if (length + added < ROOM) {
            memmove(text + at + added, text + at, length - at);
            for (size_t i = 0; kind != 1 && i < added; i++)
                text[at + i] = token[i];
            length += added;
        }
    }
    return length;
}

static bool count_if_on_board(void *count, const struct formation *formation, struct error *error) {
    (void)error;
    bool sound = formation->n >= 1 && formation->n <= LARGEST_BOARD;
    for (int i = 0; i < squares_held(formation); i++)
        sound &= (unsigned)formation->squares[i].row < (unsigned)formation->n &&
                 (unsigned)formation->squares[i].column < (unsigned)formation->n;
    ck_assert(sound);
    ++*(long *)count;
    return true;
}

START_TEST(placements_are_on_the_board_or_refused_with_a_line) {
    static const char *const seeds[] = {
        "Solution 1: 2-4-1-3\n[1, 3, 0, 2]\n2 4 1 3   3 1 4 2\t1 2 3 4\n{{1,2,3},{3,1,2}}\n",
        "(1,2), (2,4), (3,1), (4,3)\nb1 d2 Qa3\n",
        "Title\n. * .   * . .\n\n. . .   . . .\n\n* . .   . . Q\n-----   -----\n",
        "  1 2\n+---+---+\n1 | Q |   |\n2 |   |   |\n",
        "- - -\n- q -\nO - O\n",
        ",row,col\n0,1,2\n1,2,4\n\n|id|q1|q2|q3|\n|1|1|3|2|\n",
        ",0,1,2\n0,,,\n1,Q,,\n2,,,Q\n",
        "{n: 3, rows: [\n[Q.., ..Q, ...],\n[[1,0,0],[0,0,1],[0,0,0]]]}\nfen = 1Q2/3Q/Q3/2Q1\n",
        "(1,1)\n(1,2)\n(2,1)\n(2,2)\n\nat(1,2) at(2,4)\nat(3,1)\n"};
    struct random random = random_stream(0);
    struct square_set *const marks = calloc(1, sizeof *marks);
    ck_assert_ptr_nonnull(marks);
    long found = 0, refused = 0;
    for (long round = 0; round < rounds(); round++) {
        char text[ROOM];
        FILE *const file = fmemopen(text, mutate(text, seeds[round % 9], &random), "r");
        ck_assert_ptr_nonnull(file);
        struct error error;
        const struct source source = {.file = file,
                                      .name = "text",
                                      .size = round % 7 ? 0 : 4,
                                      .numbering = (enum numbering)(round % 13 % 3),
                                      .marks = round % 11 ? NULL : marks,
                                      .visit = count_if_on_board,
                                      .context = &found};
        if (!read_formations(source, &error)) {
            ck_assert(error.code == EXIT_USAGE && strstr(error.message, "text, line "));
            refused++;
        }
        ck_assert_int_eq(fclose(file), 0);
    }
    free(marks);
    ck_assert(found > rounds() / 10 && refused > rounds() / 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, placements_are_on_the_board_or_refused_with_a_line);
}
