#include "formation/read/tokens.h"

#include "base/text.h"

static struct token token_of(enum token_kind kind, size_t length, const char *digits) {
    const long value = digits ? strtol(digits, NULL, 10) : HUGE_NUMBER;
    return (struct token){kind, (int)length, .value = (int)MIN(value, HUGE_NUMBER)};
}

// A date is a word. A time or a version has no value, and a decimal has that of its whole part.
static struct token scan_number(const char *at) {
    static const struct {
        const char *shape;
        enum token_kind kind;
        bool has_value;
    } shapes[] = {{"9999-#-#", WORD, false}, {"9999/#/#", WORD, false},   {"#/#/9999", WORD, false},
                  {"#.#.9999", WORD, false}, {"#:99:99", NUMERAL, false}, {"#:99", NUMERAL, false},
                  {"#.#.#", NUMERAL, false}, {"#.0", NUMBER, true},       {"#.#", NUMERAL, true}};
    const size_t digits = strspn(at, DIGITS), count = sizeof shapes / sizeof *shapes;
    for (size_t i = 0, length; is_one_of(at[digits], "-/.:") && i < count; i++)
        if ((length = (size_t)match_shape(at, shapes[i].shape)))
            return token_of(shapes[i].kind, length, shapes[i].has_value ? at : NULL);
    return token_of(NUMBER, digits, at);
}

static bool is_chess_square(const char *at) {
    return isalpha((unsigned char)*at) && match_shape(at + 1, "#") && !match_shape(at + 1, "#.#");
}

// No square or FEN starts inside a run of letters and digits, like 8x8.
static struct token scan(const char *at, bool inside_run) {
    const size_t fen = inside_run ? 0 : strspn(at, DIGITS "/QqAa");
    if (fen > 2 && memchr(at, '/', fen) && strcspn(at, "QqAa") < fen && strcspn(at, DIGITS) < fen) {
        const bool fields = starts_with(at + fen, " w ") || starts_with(at + fen, " b ");
        const size_t rights = fields ? fen + 2 + strspn(at + fen + 2, " KQkq-") : fen;
        return token_of(FEN, rights + (size_t)match_shape(at + rights, "# #"), NULL);
    }
    if (is_one_of(*at, DIGITS))
        return scan_number(at);
    if (!inside_run && is_chess_square(at))
        return token_of(CHESS, 1 + strspn(at + 1, DIGITS), at + 1);
    wchar_t code;
    size_t next = decode_character(at, &code), length = 0;
    const struct token sign = {.kind = SIGN, .length = (int)next, .sign = ascii_sign(code)};
    bool (*const goes_on)(wchar_t) = is_foreign_digit(code) ? is_foreign_digit : is_letter;
    for (; goes_on(code) || (length && code == '_'); next = decode_character(at + length, &code))
        length += next;
    if (!length || (*at == 'Q' && is_chess_square(at + 1)) ||
        strspn(at, PIECE_SIGNS EMPTY_SIGNS) >= length)
        return sign;
    const bool two_bytes = (*at & 0xE0) == 0xC0; // to each letter, as in Cyrillic
    if (is_one_of(at[length], DIGITS) && length <= (two_bytes ? 4 : at[1] == 'x' ? 3 : 2))
        return token_of(NEAR_SQUARE, length, NULL);
    const struct token word = {WORD, (int)length, .text = at}; // As a numeral, it fits any board.
    const bool datum = is_named((struct span){&word, 1}, 0, "nan|na|none|null|nil|inf|true|false");
    return token_of(datum || goes_on == is_foreign_digit ? NUMERAL : WORD, length, "1");
}

// `// ` starts one before a word. # does, except in `Solution #1`, `#REF!` and a table's heading.
static bool starts_comment(const char *at, bool leads_line) {
    if (*at != '#')
        return *at == '/' && starts_with(at, "// ") && isalpha((unsigned char)at[3]) &&
               !is_chess_square(at + 3);
    const size_t capitals = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool heads = leads_line && is_one_of(at[1 + strspn(at + 1, " \"")], SEPARATORS);
    const bool numbers = match_shape(at + 1, "#") || (!leads_line && match_shape(at + 1, " #:"));
    return !heads && !numbers && !(capitals && is_one_of(at[1 + capitals], "!?/"));
}

bool tokenise(struct statement *statement, const char *text, long line) {
    const size_t length = strlen(text), most = (size_t)statement->count + length + 1;
    if (!buffer_reserve(&statement->text, LONGEST_STATEMENT) ||
        !buffer_reserve(&statement->tokens, most * sizeof(struct token)))
        return false;
    char *const start = memcpy((char *)statement->text.data + statement->length, text, length + 1);
    struct token token, *const tokens = (struct token *)statement->tokens.data + statement->count;
    int count = 0, gap = 1;
    bool quoted = false, inside_run = false; // Quotes hide a #, unless it starts the line.
    for (const char *at = start; *at; at += token.length) {
        token = scan(at, inside_run);
        inside_run = isalnum((unsigned char)at[token.length - 1]) && token.sign != 'Q';
        const bool leads_line = count == 0 || (count == 1 && tokens->sign == '|');
        if (*at == '\033' && at[1] == '[' && at[2 + strspn(at + 2, DIGITS ";")] == 'm') {
            token.length = (int)strcspn(at, "m") + 1; // a terminal's colour
        } else if ((!quoted || !count) && starts_comment(at, leads_line)) {
            token.length = (int)strcspn(at, "\n");
        } else if (is_one_of(token.sign, "\"'`")) {
            quoted ^= token.sign == '"';
        } else if (isspace(token.sign) && (token.sign != '\t' || statement->open_brackets)) {
            gap += count > 0;
        } else {
            tokens[count++] =
                (struct token){token.kind, token.length, token.value, token.sign, gap, at, line};
            gap = 0;
            statement->open_brackets += is_one_of(token.sign, OPENERS);
            statement->open_brackets -= statement->open_brackets && is_one_of(token.sign, CLOSERS);
        }
    }
    memcpy(start + length, " ", 2);
    statement->length += length + 1;
    statement->count += count;
    return true;
}

bool is_named(struct span span, int place, const char *names) {
    if (place < 0 || place >= span.count)
        return false;
    const size_t end = strcspn(names, "|");
    return (span.at[place].length == (int)end && !strncasecmp(span.at[place].text, names, end)) ||
           (names[end] && is_named(span, place, names + end + 1));
}

int find_sign(struct span span, const char *signs) {
    int place = 0;
    for (int depth = 0; place < span.count && (depth > 0 || !is_sign(span, place, signs)); place++)
        depth += is_sign(span, place, OPENERS) - is_sign(span, place, CLOSERS);
    return place;
}
