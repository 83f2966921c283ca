#include "problem/codec.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void encode_squares(struct problem_text *out, const char *key, const uint64_t rows[MAX_N]) {
    int used = MAX_N;
    while (used > 0 && !rows[used - 1])
        used--;
    for (int row = 0; row < used; row++) {
        const bool fits = APPEND(out->text, "%s%" PRIx64, row ? "," : key, rows[row]);
        assert(fits);
        (void)fits;
    }
}

struct problem_text encode_problem(const struct problem *problem) {
    struct problem_text out = {0};
    APPEND(out.text, "n=%d pieces=%d", problem->n, problem->pieces);
    if (has_range_of_k(problem))
        APPEND(out.text, " most_pieces=%d", most_pieces(problem));
    APPEND(out.text, " piece=%s board=%s question=%s", piece_name(problem->piece).text,
           board_name(problem->board), problem->question->name);
    encode_squares(&out, " given=", problem->given);
    encode_squares(&out, " blocked=", problem->blocked);
    return out;
}

// Whatever is off the board is dropped, and so fails the comparison with the text.
static void decode_squares(const char *at, int n, uint64_t rows[MAX_N]) {
    for (int row = 0; at && row < n; row++) {
        char *end;
        rows[row] = strtoull(at, &end, 16) & low_bits_64(n);
        at = *end == ',' ? end + 1 : NULL;
    }
}

// It takes only the fixed spelling, and so does not depend on the names that users may type.
static bool decode_piece(const char *text, struct piece *piece) {
    *piece = QUEEN;
    const char *const leap = strchr(text, ':');
    if (strcmp(text, piece_name(SUPERQUEEN).text) == 0)
        *piece = SUPERQUEEN;
    else if (leap && strlen(leap) == strlen(":1,3"))
        *piece = (struct piece){leap[1] - '0', leap[3] - '0', starts_with(text, "queen+rider")};
    return (!leap ||
            (piece->near >= 1 && piece->near < piece->far && piece->far <= LONGEST_LEAP)) &&
           strcmp(text, piece_name(*piece).text) == 0;
}

bool decode_problem(const char *text, struct problem *problem) {
    *problem = (struct problem){.n = number_field(text, "n", MAX_N),
                                .pieces = number_field(text, "pieces", MAX_N * MAX_N),
                                .question = question_named(field_of(text, "question").text)};
    while (board_name(problem->board) &&
           strcmp(board_name(problem->board), field_of(text, "board").text) != 0)
        problem->board++;
    if (problem->n < 1 || problem->pieces < 0 || !problem->question ||
        !board_name(problem->board) || !decode_piece(field_of(text, "piece").text, &problem->piece))
        return false;
    const int most = number_field(text, "most_pieces", USUAL_MAX_N);
    problem->range_length = most >= problem->pieces ? most - problem->pieces + 1 : 0;
    decode_squares(find_field(text, "given"), problem->n, problem->given);
    decode_squares(find_field(text, "blocked"), problem->n, problem->blocked);
    for (int row = 0; row < problem->n; row++)
        if (bit_count(problem->given[row]) > 1)
            return false;
    const struct problem_text again = encode_problem(problem);
    const size_t length = strcspn(text, "\n");
    return length == strlen(again.text) && memcmp(text, again.text, length) == 0;
}

bool same_problem(const struct problem *a, const struct problem *b) {
    return strcmp(encode_problem(a).text, encode_problem(b).text) == 0;
}

struct phrase problem_stem(const struct problem *problem) {
    struct phrase stem = {0};
    APPEND(stem.text, "%s-%d", piece_name(problem->piece).text, problem->n);
    for (char *at = stem.text; (at = strpbrk(at, "+:,"));)
        *at = '-';
    if (problem->board != BOARD_FLAT)
        APPEND(stem.text, "-%s", board_name(problem->board));
    if (!has_n_pieces(problem))
        APPEND(stem.text, "-k%d", problem->pieces);
    if (has_range_of_k(problem))
        APPEND(stem.text, "to%d", most_pieces(problem));
    if (has_marked_squares(problem))
        APPEND(stem.text, "-squares-%012" PRIx64,
               scramble_text(encode_problem(problem).text) >> 16);
    if (!is_count(problem))
        APPEND(stem.text, "-%s", problem->question->name);
    return stem;
}
