// The text that holds no placement: titles, labels, and lines that declare the size.
#include "formation/read/grammar.h"

enum axis axis_named(struct span span, int place) {
    if (is_named(span, place, "row|rows|rank|r|i|y"))
        return AXIS_ROW;
    return is_named(span, place, "col|cols|column|columns|file|c|j|x") ? AXIS_COLUMN : AXIS_NONE;
}

bool has_name(struct span span, const char *names) {
    return span.count && (is_named(span, 0, names) || has_name(after(span, 1), names));
}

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
static bool holds_numbers(struct span span, int size) {
    bool after_number = false, after_word = false;
    for (int i = 0, fitting = 0; i < span.count; i++) {
        const struct token *const at = &span.at[i];
        const bool word = at->kind == WORD || is_one_letter(at);
        const bool fits = at->value <= (size ? size : MAX_N);
        const bool thousands =
            at->length == 3 && !at->gap && is_sign(span, i - 1, ",") && (!fits || *at->text == '0');
        after_word |= word;
        if (word || (after_word && (is_sign(span, i, ":=") || (is_sign(span, i, "(") && at->gap))))
            after_number = false; // also in `Run 5: 92` and `Run 5 (8 queens)`
        if ((at->kind != NUMBER && at->kind != NUMERAL) || thousands)
            continue;
        const int first = is_sign(span, i - 1, ",") ? i - 2 : i; // of the pair that it may be in
        const bool paired = is_sign(span, first - 1, OPENERS) && is_sign(span, first + 1, ",");
        if (paired || (fitting += fits) == 4 || (!is_sign(span, i + 1, ":") && is_shuffled(at)) ||
            (after_number && at->value <= LARGEST_BOARD))
            return true;
        after_number = at->value <= LARGEST_BOARD;
    }
    return false;
}

// Whether it has such numbers, FEN, the start of a diagram like `Q..`, or a chess square (not x86).
bool holds_data(struct span span, int size) {
    for (int i = 0, empties = -1; i < span.count; i++) {
        const bool square = is_kind(span, i, CHESS) && span.at[i].value <= MAX(size, MAX_N);
        if (square || is_kind(span, i, FEN) ||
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
    // `q1: (1,2)` has a label, but `c1: (1,2)` and `q1:q6` start with a square.
    const bool name = length == 2 && is_one_of(*span.at->text, "QqSs") && !is_kind(span, 2, CHESS);
    const struct span label = slice(span, 0, length); // `row 3:` is one, but not `row=1, col=2, x=`
    const bool assigns = find_sign(label, ":=") < length - 1 && names_coordinates(label);
    return name || !(assigns || holds_data(label, size)) ? length : 0;
}

// The number in `n = 6`, or NULL.
const struct token *declared_size(struct span span) {
    int at = is_named(span, 0, "letting|let|int|param|const|board");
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
