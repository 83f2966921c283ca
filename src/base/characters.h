// Kinds of character. The C library's depend on the locale, and know only ASCII's digits.
#pragma once

#include <stdbool.h>
#include <string.h>
#include <wchar.h>

#define DIGITS "0123456789"

static inline bool is_one_of(char c, const char *characters) { return c && strchr(characters, c); }

// The length of what has that shape, or zero. 9 is a digit, # a run of them, and 0 a run of zeros.
int match_shape(const char *text, const char *shape);

// Gives the length of the UTF-8 character at `text`. A byte that is not UTF-8 stands for itself.
size_t decode_character(const char *text, wchar_t *code);

// A digit of any script, other than 0 to 9.
bool is_foreign_digit(wchar_t code);

// Beyond ASCII, that is all but digits and the blocks of punctuation, symbols and pictures.
bool is_letter(wchar_t code);

// The ASCII kin of a quote, dash, dot, chess queen or box-drawing line. Other symbols are '?'.
char ascii_sign(wchar_t code);
