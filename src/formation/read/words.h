// The words around placements: titles, labels, and the names of rows and columns.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define DIGITS "0123456789"

static inline bool is_one_of(char c, const char *characters) { return c && strchr(characters, c); }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// The length of the word at `text`, in any alphabet.
size_t word_length(const char *text);

// `words` is like "a|b|c". Case does not matter.
bool is_among(const char *word, size_t length, const char *words);

enum axis { AXIS_NONE, AXIS_ROW, AXIS_COLUMN };

enum axis axis_named(const char *word, size_t length);

// Quotes, colours and // comments go, and typographic dashes, dots, queens and box drawing become
// their ASCII kin. Other symbols become question marks, so that they are no words. Spaces go from
// the ends, but tabs stay, since they may stand for empty cells.
char *simplify(char *text);

// What follows "Solution 1:", "x =" or "1.", or else the whole text. "n = 8" has no label.
const char *after_label(const char *text);

// Whether a line reads as words, and cannot be a placement or a part of one.
bool is_title(const char *text);
