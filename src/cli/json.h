// Builds one JSON object on one line, of any length. Start from {0}, and end with json_finish.
#pragma once

#include "base/text.h"
#include "base/u128.h"
#include "formation/formation.h"

#include <stdint.h>
#include <stdio.h>

struct json {
    const char *only; // unless NULL, all that is written is this key's value, with text unquoted
    bool muted;       // the value in hand is another key's
    bool in_empty_array;
    FILE *stream; // into `text`
    char *text;
    size_t length;
    bool failed; // memory ran out
};

void json_text(struct json *json, const char *key, const char *text);
void json_texts(struct json *json, const char *key, const struct short_text *texts, size_t length);
void json_null(struct json *json, const char *key);
void json_integer(struct json *json, const char *key, uint64_t value);
void json_integers(struct json *json, const char *key, const uint32_t *values, int length);
void json_real(struct json *json, const char *key, double value);
void json_flag(struct json *json, const char *key, bool value);

// Counts are strings, since many readers round numbers beyond 2^53.
void json_count(struct json *json, const char *key, u128 count);
void json_estimate(struct json *json, const char *key, double count); // rounded; null if infinite
void json_counts(struct json *json, const char *key, const u128 *counts, int length);

// The keys n, k, piece, board and squares; and columns, if each row has one piece.
void json_formation(struct json *json, const struct problem *board,
                    const struct formation *formation);

// The squares of a bit mask for each row, as [row, column] from 1.
void json_squares(struct json *json, const char *key, const uint64_t rows[MAX_N]);

// Each pair of squares that attack each other.
void json_attacks(struct json *json, const char *key, const struct problem *board,
                  const struct formation *formation);

// Finishes `inner`, nests it under the key, and frees it.
void json_object(struct json *json, const char *key, struct json *inner);

// An array of objects. Each element is finished and freed.
void json_open_array(struct json *json, const char *key);
void json_element(struct json *json, struct json *element);
void json_close_array(struct json *json);

// The object, for free(). NULL when memory is short.
char *json_finish(struct json *json);

// Finishes the object, and writes it to stdout as a line of a stream: unflushed and unchecked.
bool print_json_line(struct json *json, struct error *error);
