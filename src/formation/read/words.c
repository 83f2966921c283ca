#include "formation/read/words.h"

#include "base/bits.h"

#include <ctype.h>
#include <strings.h>

size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || (unsigned char)text[length] >= 0x80)
        length++;
    return length;
}

bool is_among(const char *word, size_t length, const char *words) {
    for (const char *at = words; *at; at += *at == '|') {
        const size_t own = strcspn(at, "|");
        if (own == length && strncasecmp(word, at, length) == 0)
            return true;
        at += own;
    }
    return false;
}

enum axis axis_named(const char *word, size_t length) {
    if (is_among(word, length, "row|rows|rank|r|i|y"))
        return AXIS_ROW;
    return is_among(word, length, "col|cols|column|columns|file|c|j|x") ? AXIS_COLUMN : AXIS_NONE;
}

char *simplify(char *text) {
    static const char *const changes[][2] = {
        {"\"", ""},        {"'", ""},       {"`", ""},         {"\u2018", ""},    {"\u2019", ""},
        {"\u201C", ""},    {"\u201D", ""},  {"\u2010", "-"},   {"\u2011", "-"},   {"\u2013", "-"},
        {"\u2014", "-"},   {"\u2212", "-"}, {"\u00B7", "."},   {"\u2026", "..."}, {"\u2655", "Q"},
        {"\u265B", "Q"},   {"\u2502", "|"}, {"\u2503", "|"},   {"\u2551", "|"},   {"\f", " "},
        {"\v", " "},       {"\u25A1", "."}, {"\xE2\x94", "="}, {"\xE2\x95", "="}, {"\xE2", "?"},
        {"\xF0\x9F", "?"}, {"\uFE0F", ""}};
    const size_t count = sizeof changes / sizeof *changes;
    char *to = text;
    for (const char *from = text; *from;) {
        size_t i = is_digit(*from) || *from == ' ' || *from == '.' ? count : 0;
        while (i < count && (*from != changes[i][0][0] ||
                             strncmp(from, changes[i][0], strlen(changes[i][0])) != 0))
            i++;
        if (i < count) {
            from += strnlen(from, *from == '\xE2'   ? 3
                                  : *from == '\xF0' ? 4
                                                    : strlen(changes[i][0]));
            to = mempcpy(to, changes[i][1], strlen(changes[i][1]));
        } else if (from[0] == '\033' && from[1] == '[' &&
                   from[2 + strspn(from + 2, DIGITS ";")] == 'm') {
            from = strchr(from, 'm') + 1;
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    char *const comment = strstr(text, " // ");
    if (comment && is_title(comment))
        to = comment;
    while (to > text && to[-1] == ' ')
        to--;
    *to = '\0';
    return text + strspn(text, " ");
}

// The length of one number, however it is written: 92, 0.25, 14,200, 1.2.3, 2026-01-31, 12:30:00.
static size_t quantity_length(const char *text) {
    size_t length = strspn(text, DIGITS), longest = length, parts = 1;
    const size_t first = length;
    const char joint = text[length];
    while (is_one_of(joint, ",./:-") && text[length] == joint && is_digit(text[length + 1])) {
        const size_t digits = strspn(text + length + 1, DIGITS);
        if (joint == ',' && (digits != 3 || first > 3))
            return first;
        longest = digits > longest ? digits : longest;
        length += 1 + digits;
        parts++;
    }
    const size_t most_parts = joint == ',' ? 13 : joint == '-' && longest != 4 ? 2 : 3;
    return parts <= most_parts ? length : first;
}

// 2413 may be columns with no spaces between them.
static bool is_shuffled_digits(const char *text, size_t length) {
    uint32_t seen = 0;
    bool in_order = true;
    for (size_t i = 0; i < length; i++) {
        seen |= is_digit(text[i]) ? bit_at(text[i] - '0') : 1;
        in_order &= text[i] == '1' + (int)i;
    }
    return length >= 4 && length <= 9 && seen == 2 * low_bits((int)length) && !in_order;
}

// What a line holds, as far as it has been read.
struct prose {
    int words, numbers, numbers_in_a_row, chess_squares, coordinates;
    int pieces_in_a_row, empties_in_a_row;
    const char *numbered[2];    // the last two words that had a number after them
    int repeats;                // of those, as in "queen 1 at 2, queen 2 at 4"
    const char *second_of_pair; // where a number would make a pair with the last one
    bool names_piece;
    bool ends_in_square; // "e4", or "3,4"
    bool in_doubt;
};

static void note_number(struct prose *prose) {
    prose->numbers++;
    prose->in_doubt |= ++prose->numbers_in_a_row == 3;
}

static void note_numbered_word(struct prose *prose, const char *word, size_t length) {
    prose->coordinates += is_among(word, length, "row|col|column") ? 2 : 0;
    prose->coordinates += is_among(word, length, "queen");
    for (int i = 0; i < 2; i++)
        prose->repeats += prose->numbered[i] && strncmp(prose->numbered[i], word, length) == 0 &&
                          word_length(prose->numbered[i]) == length;
    prose->numbered[1] = prose->numbered[0];
    prose->numbered[0] = word;
}

static size_t note_word(struct prose *prose, const char *at, char before) {
    const size_t length = word_length(at);
    const char *const next = at + length + strspn(at + length, " ");
    const bool drawing = strspn(at, "QqOoXx") >= length;
    const bool spreadsheet_error = before == '#' && is_one_of(at[length], "!?/");
    if (spreadsheet_error || is_among(at, length, "nan|na|none|null|nil|inf|true|false")) {
        note_number(prose); // or what stands for one
        prose->words += !spreadsheet_error && prose->numbers == 1 && *next != ',';
        return length;
    }
    prose->words += (length > 1 && !drawing) || *next == '=' || (length == 1 && at[1] == '(') ||
                    (length == 1 && *next == ':' && is_one_of(*at, "nNkK"));
    prose->chess_squares += length == 1 && is_digit(at[1]) && !is_digit(before);
    prose->names_piece |= is_among(at, length, "queen|superqueen|amazon|piece|square");
    prose->ends_in_square = false;
    if (is_among(at, length, "at|on") && *next >= 'a' && *next <= 'h' && is_digit(next[1]))
        prose->in_doubt = true;
    if (is_digit(next[strspn(next, " =:[")]))
        note_numbered_word(prose, at, length);
    if (drawing || (length == 1 && *at == 'A')) {
        prose->pieces_in_a_row += strcspn(at, "QqAX") < length;
        prose->empties_in_a_row += (int)strspn(at, "Oo") + (int)length - 1;
    } else {
        prose->pieces_in_a_row = prose->empties_in_a_row = 0;
    }
    if (length > 1 || *at != 'Q') // FEN has it among its numbers
        prose->numbers_in_a_row = 0;
    return length;
}

static size_t note_quantity(struct prose *prose, const char *at, char before) {
    const size_t length = before == 'Q' ? strspn(at, DIGITS) : quantity_length(at);
    const bool dated = strcspn(at, "/:") < length || (strcspn(at, "-") < length && length >= 8);
    const char *const next = at + length + strspn(at + length, " ,;");
    prose->in_doubt |= is_shuffled_digits(at, length) ||
                       (is_one_of(before, "([{") &&
                        (at[strspn(at, DIGITS)] == ',' || (!dated && is_digit(*next))));
    if (dated)
        prose->words += length >= 8;
    else
        note_number(prose);
    const bool is_rank = before >= 'a' && before <= 'h' && prose->chess_squares;
    prose->ends_in_square = length <= 2 && (at == prose->second_of_pair || is_rank);
    prose->second_of_pair = length <= 2 ? next : NULL;
    return length;
}

static struct prose read_prose(const char *text, const char *end) {
    struct prose prose = {0};
    for (const char *at = text; at < end && !prose.in_doubt;) {
        const char before = (char)(at > text ? at[-1] : ' ');
        if (word_length(at)) {
            at += note_word(&prose, at, before);
        } else if (is_digit(*at)) {
            at += note_quantity(&prose, at, before);
        } else {
            prose.pieces_in_a_row += *at == '*' && is_one_of(before, " .") && at[1] != '*';
            prose.empties_in_a_row += is_one_of(*at, "._") ||
                                      (*at == '-' && (before != '-' || prose.pieces_in_a_row)) ||
                                      (*at == ',' && before == ',' && prose.pieces_in_a_row);
            at++;
        }
        prose.in_doubt |= prose.pieces_in_a_row && prose.empties_in_a_row >= 2;
    }
    prose.in_doubt |= prose.chess_squares >= 2 || prose.repeats >= 2;
    return prose;
}

bool is_title(const char *text) {
    const struct prose prose = read_prose(text, text + strlen(text));
    if ((prose.ends_in_square && (prose.words <= 2 || prose.names_piece)) ||
        (is_one_of(*text, "([{") && prose.words == 1 && prose.numbers && strchr(text, ',')))
        return false;
    return !prose.in_doubt && prose.words > 0 && prose.numbers <= 2 * prose.words &&
           prose.coordinates < (prose.words <= 2 ? 2 : 3);
}

const char *after_label(const char *text) {
    const size_t digits = strspn(text, DIGITS);
    if (digits && is_one_of(text[digits], ".)") && text[digits + 1] == ' ')
        return text + digits + 2;
    const char *mark = NULL;
    int depth = 0;
    for (const char *at = text; *at; at++) {
        depth += is_one_of(*at, "([{") - is_one_of(*at, ")]}");
        const bool in_time = at > text && is_digit(at[-1]) && strspn(at + 1, DIGITS) == 2;
        if (depth == 0 && (*at == '=' || (*at == ':' && !in_time)))
            mark = at;
    }
    if (!mark || read_prose(text, mark).in_doubt)
        return text;
    const char *const rest = mark + 1 + strspn(mark + 1, " ");
    const char *const value = rest + strspn(rest, " \t,;");
    const char *const past = value + (is_digit(*value) ? quantity_length(value) : 0);
    const bool many_thousands = past - value > 16 && strchr(value, ',');
    return past[strspn(past, " \t,;.")] || many_thousands ? rest : text;
}
