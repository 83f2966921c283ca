// The text that holds no placement: titles, labels, and lines that declare the size.
#include "formation/read/grammar.h"

bool has_digit(struct span span) {
    for (const struct token *at = span.at; at < span.at + span.count; at++)
        if (is_one_of(*at->text, DIGITS) || at->kind == CHESS || at->kind == NUMERAL)
            return true;
    return false;
}

// `row 3`, or `a=1, b=2`.
bool names_coordinates(struct span span) {
    for (int i = 0, letters = 0; i < span.count; i++)
        if (is_kind(span, i + 1 + is_sign(span, i + 1, ":="), NUMBER)) {
            letters += is_one_letter(&span.at[i]) && !is_named(span, i, "n|k");
            if (letters > 1 || is_named(span, i, "row|rows|col|cols|column|columns"))
                return true;
        }
    return false;
}

// 2413 may be columns with no spaces between them. 1234 is more likely a count or a seed.
static bool is_shuffled(const struct token *number) {
    bool shuffled = number->length >= 4 && number->length <= 9;
    for (int digit = 1; shuffled && digit <= number->length; digit++)
        shuffled = memchr(number->text, '0' + digit, (size_t)number->length);
    return shuffled && strncmp(number->text, "123456789", (size_t)number->length) != 0;
}

// Two numbers with no word between them, four that fit the board, or one in a pair's brackets.
// But after a word, `1/92`, `1-10` and `1, 0.02` need a third number, and `n=8` starts no list.
static bool holds_numbers(struct span span, int size) {
    bool after_word = false;
    for (int i = 0, run = 0, fitting = 0; i < span.count; i++) {
        const struct token *const at = &span.at[i];
        const bool word = at->kind == WORD || is_one_letter(at);
        const bool fits = at->value <= (size ? size : MAX_N);
        const bool thousands =
            at->length == 3 && !at->gap && is_sign(span, i - 1, ",") && (!fits || *at->text == '0');
        after_word |= word;
        if (word || (after_word && (is_sign(span, i, ":=") || (is_sign(span, i, "(") && at->gap))))
            run = 0; // also in `Run 5: 92` and `Run 5 (8 queens)`
        if ((at->kind != NUMBER && at->kind != NUMERAL) || thousands)
            continue;
        const int first = is_sign(span, i - 1, ",") ? i - 2 : i; // of the pair that it may be in
        const bool paired = is_sign(span, first - 1, OPENERS) && is_sign(span, first + 1, ",");
        const bool tied = is_sign(span, i - 1, "-/") && is_kind(span, i - 2, NUMBER);
        const bool loose = tied ? at[-1].gap == at->gap : at->kind == NUMERAL && isdigit(*at->text);
        const bool is_size = is_sign(span, i - 1, "=") && is_named(span, i - 2, "n");
        run = at->value <= LARGEST_BOARD && !is_size ? run + 1 : 0;
        if (paired || (fitting += fits) == 4 || (!is_sign(span, i + 1, ":") && is_shuffled(at)) ||
            run > (after_word && loose ? 2 : 1))
            return true;
    }
    return false;
}

// Whether it has such numbers, FEN, the start of a diagram like `Q..`, or a chess square (not x86).
bool holds_data(struct span span, int size) {
    for (int i = 0, empties = -1; i < span.count; i++) {
        const bool square = is_kind(span, i, CHESS) && span.at[i].value <= MAX(size, MAX_N);
        if (square || is_kind(span, i, NEAR_SQUARE) || is_kind(span, i, FEN) ||
            (is_sign(span, i, EMPTY_SIGNS) && empties >= 0 && ++empties == 2))
            return true;
        if (!is_sign(span, i, EMPTY_SIGNS SEPARATORS))
            empties = is_sign(span, i, PIECE_SIGNS) ? 0 : -1;
    }
    return holds_numbers(span, size);
}

bool is_title(struct span span, int size) {
    bool word = false; // one letter is a word only as in `k = 3` and `f(5)`
    for (int i = 0; i < span.count; i++)
        word |= is_one_letter(&span.at[i]) ? is_sign(span, i + 1, ":=(") : is_kind(span, i, WORD);
    return word && !holds_data(span, size) && !names_coordinates(span);
}

// The number of tokens in its `Solution 1:`, `x =` or `1.`, or zero.
int label_length(struct span span, int size) {
    if (is_kind(span, 0, NUMBER) && is_sign(span, 1, ".)") && span.count > 2 && span.at[2].gap)
        return span.at[1].gap ? 0 : 2;
    int length = 0;
    for (int next; (next = length + find_sign(after(span, length), ":=")) < span.count;)
        length = next + 1;
    const struct span label = slice(span, 0, length); // `row 3:` is one, but not `row=1, col=2, x=`
    const bool assigns = find_sign(label, ":=") < length - 1 && names_coordinates(label);
    const bool name = length == 2 && is_one_of(*span.at->text, "QqSs") && !is_kind(span, 2, CHESS);
    return !name && (assigns || holds_data(label, size)) ? 0 : length; // `q1:`, but not `q1:q6`
}

// The number in `n = 6`, `letting n be 6` or `int: n = 6`, if that is the whole span; or NULL.
const struct token *declared_size(struct span span) {
    const int start = is_named(span, 0, "letting|let|int|param|const|board");
    int at = start + is_sign(span, start, ":");
    if (!is_named(span, at++, "n|size"))
        return NULL;
    while (is_sign(span, at, ":=" SEPARATORS) || is_named(span, at, "be"))
        at++;
    return is_kind(span, at, NUMBER) && at + 1 == span.count ? &span.at[at] : NULL;
}

unsigned stem_of(struct span span) {
    unsigned stem = 0;
    for (const struct token *token = span.at; token < span.at + span.count; token++)
        for (const char *at = token->text; at < token->text + token->length; at++)
            stem = is_one_of(*at, DIGITS) ? stem : stem * 257 + (unsigned char)*at;
    return stem;
}
