// The tokeniser. The rest of the reader sees tokens, and never quotes, colours or comments.
#pragma once

#include "base/buffer.h"
#include "base/characters.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

#define SEPARATORS ",;|\t"
#define OPENERS "([{"
#define CLOSERS ")]}"
#define PIECE_SIGNS "*QqASXx"
#define EMPTY_SIGNS ".-_Oo"

enum { LONGEST_STATEMENT = 4 << 20, HUGE_NUMBER = 1000000, TAB_WIDTH = 8 };

enum token_kind {
    NUMBER,      // 4, or 4.0
    NUMERAL,     // a value that no placement has: 2.5, 12:30, NaN, TRUE, or another script's digits
    CHESS,       // c1, whose value is its row
    NEAR_SQUARE, // the letters of Sc1, Qxc1, or c1 in Cyrillic, which no form reads
    FEN,         // 2Q1/Q3/3Q/1Q2 w - - 0 1
    WORD,        // or a date
    SIGN,        // any other character, and each letter of a word that is all signs, like OQOO
};

struct token {
    enum token_kind kind;
    int length, value;
    char sign; // in ASCII, or zero for the other kinds
    int gap;   // the spaces before it
    const char *text;
    long line;
};

static inline int letter_of(const struct token *token) { // that it starts with, from 1; or zero
    return isalpha((unsigned char)*token->text) ? tolower(*token->text) - 'a' + 1 : 0;
}
static inline bool is_one_letter(const struct token *t) { return t->length == 1 && letter_of(t); }

// A line, or several that brackets join.
struct statement {
    struct buffer tokens, text; // the text has all its room from the start, so it never moves
    int count, open_brackets;
    size_t length;
};

// Adds a line, for which there must be room. False when memory is short.
bool tokenise(struct statement *statement, const char *text, long line);

// Tokens in a row. Each test of a place is false if that is outside the span.
struct span {
    const struct token *at;
    int count;
};

static inline struct span slice(struct span s, int from, int to) {
    return (struct span){s.at + from, to - from};
}
static inline struct span after(struct span s, int n) { return slice(s, n, s.count); }
static inline bool is_kind(struct span s, int place, enum token_kind kind) {
    return place >= 0 && place < s.count && s.at[place].kind == kind;
}
static inline bool is_number(struct span s) { return s.count == 1 && is_kind(s, 0, NUMBER); }
static inline bool is_sign(struct span s, int place, const char *signs) {
    return is_kind(s, place, SIGN) && is_one_of(s.at[place].sign, signs);
}
bool is_named(struct span span, int place, const char *names); // like "row|col", in any case
static inline bool has_name(struct span s, const char *names) {
    return s.count && (is_named(s, 0, names) || has_name(after(s, 1), names));
}
int find_sign(struct span span, const char *signs); // outside all brackets; or the span's count
static inline bool is_enclosed(struct span s) {     // in one pair of brackets
    return is_sign(s, 0, OPENERS) && find_sign(after(s, 1), CLOSERS) == s.count - 2;
}
static inline bool take_sign(struct span *s, const char *signs) { // moves past it, if it is first
    const bool found = is_sign(*s, 0, signs);
    *s = after(*s, found);
    return found;
}
static inline struct span trimmed(struct span s, const char *signs) { // without those at its ends
    while (is_sign(s, s.count - 1, signs))
        s.count--;
    while (is_sign(s, 0, signs))
        s = after(s, 1);
    return s;
}
static inline struct span unpadded(struct span s) { return trimmed(s, SEPARATORS); }
